"""Reads a user's file as UTF-8, however it was compressed, encoded and split into lines."""

import codecs
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

from jadwal.tagger.errors import JadwalError

#: The largest line, row or JSON value. A page of 500 tweets takes about 2 MB.
MAX_RECORD_BYTES = 16 << 20
#: How many times its own size gzipped data may give, after its first 4 MB.
#: Text gives under 20, one line repeated about 300, and a bomb about 1,000.
MAX_EXPANSION = 600
CHUNK_BYTES = 256 << 10

TOO_LARGE = f"it is larger than the limit of {MAX_RECORD_BYTES >> 20} MB for one record"
NOT_TEXT = "it has bytes that are not UTF-8"

_WHOLE_LINE = re.compile(rb"[\x80-\xff][^\x80-\xff\r\n]*+[\r\n]")
_SAMPLE = re.compile(rb"[\x80-\xff][^\r\n]{0,2000}(?<![\x80-\xff])|[\x80-\xff]+")
_GZIP = b"\x1f\x8b"
_NOT_TEXT_FILES = {
    b"PK\x03\x04": "a zip archive or an Excel workbook",
    b"\xd0\xcf\x11\xe0": "an old Excel workbook",
    b"%PDF-": "a PDF",
    b"PAR1": "a Parquet file",
    b"BZh91AY": "compressed with bzip2",
    b"\xfd7zXZ": "compressed with xz",
    b"\x28\xb5\x2f\xfd": "compressed with zstd",
}


class UnreadableError(JadwalError):
    """The rest of a file cannot be read. The message leaves out the file's name."""


def read_text(path: Path) -> str:
    """The whole file, with a line feed after each line."""
    return "".join(f"{line}\n" for line in read_lines(path))


def read_lines(path: Path) -> Iterator[str]:
    """The file's lines without their ends."""
    with path.open("rb") as file:
        try:
            for number, line in enumerate(chain.from_iterable(split_lines(read_chunks(file))), 1):
                if len(line) > MAX_RECORD_BYTES:
                    raise JadwalError(f"{path}:{number}: {TOO_LARGE}")
                yield line.decode()
        except UnicodeDecodeError:
            raise JadwalError(f"{path}:{number}: {NOT_TEXT}") from None
        except UnreadableError as error:
            raise JadwalError(f"{path}: {error}") from None


def read_chunks(file: IO[bytes], legacy: str = "cp1256") -> Iterator[bytes]:
    """The file's text in UTF-8. From an unbuffered pipe, each piece comes as it is written."""
    chunks: Iterator[bytes] = iter(partial(file.read, CHUNK_BYTES), b"")
    head = next(chunks, b"")
    for magic, kind in _NOT_TEXT_FILES.items():
        if head.startswith(magic):
            raise UnreadableError(f"it is {kind}; save it as text, such as CSV, plain or gzipped")
    chunks = chain([head], chunks)
    yield from _in_utf8(_gunzip(chunks) if head.startswith(_GZIP) else chunks, legacy)


def split_lines(chunks: Iterable[bytes]) -> Iterator[list[bytes]]:
    """The lines that each chunk completes. One past MAX_RECORD_BYTES is cut a little beyond it."""
    unfinished = bytearray()
    after_return = False
    for chunk in filter(None, chunks):
        lines = chunk.removeprefix(b"\n" if after_return else b"").splitlines()
        after_return = chunk.endswith(b"\r")
        rest = b"" if after_return or chunk.endswith(b"\n") else lines.pop()
        if lines:
            lines[0] = bytes(unfinished) + lines[0]
            unfinished.clear()
            yield lines
        if len(unfinished) <= MAX_RECORD_BYTES:
            unfinished += rest
    if unfinished:
        yield [bytes(unfinished)]


def _gunzip(chunks: Iterable[bytes]) -> Iterator[bytes]:
    inflater = zlib.decompressobj(wbits=31)
    allowance = 4 << 20
    for chunk in chunks:
        while chunk := chunk.lstrip(b"\0") if inflater.eof else chunk:
            if inflater.eof:
                inflater = zlib.decompressobj(wbits=31)
            try:
                text = inflater.decompress(chunk, CHUNK_BYTES)
            except zlib.error as error:
                raise UnreadableError(f"its gzip data is damaged ({error})") from None
            rest = inflater.unused_data or inflater.unconsumed_tail
            allowance += (len(chunk) - len(rest)) * MAX_EXPANSION - len(text)
            if allowance < 0:
                raise UnreadableError(f"it expands over {MAX_EXPANSION} times; gunzip it first")
            yield text
            chunk = rest
    yield inflater.flush()
    if not inflater.eof:
        raise UnreadableError("its gzip data is cut short")


def _in_utf8(chunks: Iterator[bytes], legacy: str) -> Iterator[bytes]:
    head = next(filter(None, chunks), b"")
    encoding: str = json.detect_encoding(head)
    if encoding == "utf-8":
        if head.count(0, 0, 256) > 2:
            raise UnreadableError("it is not text, or is UTF-16 with no byte order mark")
        while head and head.isascii():
            yield head
            head = next(filter(None, chunks), b"")
        # A pipe may bring half a letter, so the encoding is judged on a whole line.
        while len(head) < 4096 and not _WHOLE_LINE.search(head) and (more := next(chunks, b"")):
            head += more
        encoding = _encoding_of(head, legacy)
    if encoding.startswith("utf-8"):
        yield head.removeprefix(codecs.BOM_UTF8)
        yield from chunks
    else:
        for text in codecs.iterdecode(chain([head], chunks), encoding, "replace"):
            yield text.encode()


def _encoding_of(head: bytes, legacy: str) -> str:
    from chardet import detect

    # Lines are judged apart: one damaged byte in a sample makes it pass for the legacy encoding.
    verdicts = [
        detect(line, include_encodings=["utf-8", legacy], no_match_encoding="utf-8")["encoding"]
        for line in _SAMPLE.findall(head)[:9]
    ]
    return max(("utf-8", *filter(None, verdicts)), key=verdicts.count)
