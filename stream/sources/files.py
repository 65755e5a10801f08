"""Reads a file or standard input as batches of posts."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import IO

from jadwal.stream.records import Post
from jadwal.stream.sources.batch import Batch
from jadwal.stream.sources.origin import STANDARD_INPUT, Origin
from jadwal.stream.sources.record import read_records
from jadwal.stream.sources.settings import EXTENSIONS
from jadwal.stream.sources.tables import is_tsv_header, read_rows
from jadwal.stream.sources.values import split_values
from jadwal.tagger.entity import MAX_TEXT_LENGTH
from jadwal.tagger.textfile import (
    CHUNK_BYTES,
    MAX_RECORD_BYTES,
    NOT_TEXT,
    TOO_LARGE,
    UnreadableError,
    read_chunks,
    split_lines,
)

# "[عاجل] ..." and a verse between braces are text.
_OPENS_JSON = re.compile(
    rb"""[\s\[]* \{ \s* (?: "[^"\n]*" \s* : | \} \s* (?:[,\]]|$) )
       | \s* \[ \s* (?: \] \s* $ | "[^"\n]*" \s* (?: , | \] \s* $ ) )""",
    re.VERBOSE | re.MULTILINE,
)
_SPANS_LINES = re.compile(rb'\s*+(?:\[|\{\s*\n|[^\n]*[\[{,] *\r?\n[ \t]+[{"])')


def read_file(name: str, format: str | None = None) -> Iterator[Batch]:
    """The posts in a file, or in standard input for `-`. Any fault comes as a rejection."""
    origin = Origin(name)
    try:
        with _open(name) as file:
            chunks = read_chunks(file)
            head = _beginning(chunks)
            yield from _read(head, chunks, origin, format or _format_of(name, head))
    except (OSError, UnreadableError) as error:
        batch = Batch()
        batch.reject(origin.name, "unreadable", getattr(error, "strerror", None) or str(error))
        yield batch


def _open(name: str) -> IO[bytes]:
    # Unbuffered, a read of a pipe returns what has arrived and does not wait for more.
    if name == STANDARD_INPUT:
        return open(0, "rb", buffering=0, closefd=False)
    return Path(name).open("rb", buffering=0)


def _format_of(name: str, head: bytes) -> str:
    format = EXTENSIONS.get(Path(name.lower().removesuffix(".gz")).suffix)
    # Excel saves a table as "Unicode Text" under .txt.
    if format == "lines" and is_tsv_header(head.partition(b"\n")[0]):
        return "tsv"
    return format or ("json" if _OPENS_JSON.match(head) else "lines")


def _read(head: bytes, chunks: Iterator[bytes], origin: Origin, format: str) -> Iterator[Batch]:
    chunks = chain([head], chunks)
    if format == "json":
        read = _read_values if _SPANS_LINES.match(head) else _read_json_lines
        return read(chunks, origin)
    if format == "lines":
        return _read_lines(chunks, origin)
    if format == "feed":
        from jadwal.stream.sources.items import read_saved_feed

        return read_saved_feed(chunks, origin.name)
    return read_rows(split_lines(chunks), origin, "\t" if format == "tsv" else ",")


def _beginning(chunks: Iterator[bytes]) -> bytes:
    """Enough to tell the format by: a whole line with more in it than opening brackets."""
    head = b""
    for chunk in chunks:
        head += chunk
        if b"\n" in head.lstrip(b" \t\r\n[{") or len(head) >= CHUNK_BYTES:
            break
    return head


def _read_json_lines(chunks: Iterator[bytes], origin: Origin) -> Iterator[Batch]:
    first = 1
    for lines in split_lines(chunks):
        yield read_records(lines, *origin.numbering(range(first, first + len(lines))))
        first += len(lines)


def _read_values(chunks: Iterator[bytes], origin: Origin) -> Iterator[Batch]:
    first = 1
    for values, lines in split_values(chunks):
        # An array may lie all on one line, so the ids count its items.
        yield read_records(values, *origin.numbering(lines, range(first, first + len(values))))
        first += len(values)


def _read_lines(chunks: Iterator[bytes], origin: Origin) -> Iterator[Batch]:
    number = 0
    for lines in split_lines(chunks):
        batch = Batch()
        for line in lines:
            number += 1
            if len(line) > MAX_RECORD_BYTES:
                batch.reject(origin.place(number), "too_long", TOO_LARGE)
                continue
            try:
                text = line.decode()
            except UnicodeDecodeError:
                batch.reject(origin.place(number), "encoding", NOT_TEXT, line)
                continue
            if not text or text.isspace():
                batch.skipped["blank"] += 1
            elif len(text) <= MAX_TEXT_LENGTH:
                batch.posts.append(Post(origin.id(number), text))
            else:
                batch.add(Post(origin.id(number), text), origin.place(number))
        yield batch
