"""Reads annotation files, plain, gzipped or in the zip archive that doccano exports."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes

from jadwal.tagger.annotations.corpus import Corpus
from jadwal.tagger.annotations.documents import parse
from jadwal.tagger.errors import JadwalError

#: The most that is read from one file, after unpacking: some hundreds of thousands of posts.
MAX_FILE_BYTES = 256 * 2**20


def read(*paths: Path) -> Corpus:
    """Read the files in order. A file with nothing usable is an error; see `Corpus.report`."""
    corpus = Corpus()
    for path in paths:
        try:
            found = _merge([parse(_decode(content, name), name) for name, content in _unpack(path)])
        except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile, RuntimeError) as error:
            raise JadwalError(f"{path} cannot be unpacked ({error}); export it again") from None
        _require_examples(found, path)
        corpus.extend(found)
    return corpus


def _merge(members: list[Corpus]) -> Corpus:
    """doccano's archive has a file for each member, in which others' texts have no spans."""
    merged = Corpus()
    for member in members:
        merged.extend(member)
    if len(members) > 1:
        labelled = {example.text for example in merged.examples if example.spans}
        merged.examples = [it for it in merged.examples if it.spans or it.text not in labelled]
    return merged


def _unpack(path: Path) -> Iterator[tuple[str, bytes]]:
    with path.open("rb") as file:
        content = _limited(file, MAX_FILE_BYTES, path)
    if content.startswith(b"\x1f\x8b"):
        yield str(path), _limited(gzip.GzipFile(fileobj=io.BytesIO(content)), MAX_FILE_BYTES, path)
    elif content.startswith(b"PK\x03\x04"):
        archive, room = zipfile.ZipFile(io.BytesIO(content)), MAX_FILE_BYTES
        for name in sorted(archive.namelist()):
            if name.lower().endswith((".json", ".jsonl", ".conll")) and "__MACOSX" not in name:
                content = _limited(archive.open(name), room, path)
                room -= len(content)
                yield f"{path}/{name}", content
    else:
        yield str(path), content


def _limited(file: IO[bytes] | gzip.GzipFile, room: int, path: Path) -> bytes:
    content = file.read(room + 1)
    if len(content) > room:
        raise JadwalError(f"{path} holds more than {MAX_FILE_BYTES // 2**20} MB; split it")
    return content


def _decode(content: bytes, name: str) -> str:
    # A file that was cut within a letter would otherwise not count as UTF-8.
    content = content.rstrip(bytes(range(128, 256)))
    match = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1256"], threshold=1).best()
    if match is None or (match.encoding == "cp1256" and "ا".encode() in content):
        raise JadwalError(f"{name} is not text in one encoding; export it again as UTF-8")
    return str(match)


def _require_examples(corpus: Corpus, path: Path) -> None:
    if not corpus.examples:
        causes = [*map(str, corpus.problems[:1]), *(f"it has only {it}" for it in +corpus.left_out)]
        cause = causes[0] if causes else "it holds no JSON, JSON lines or CoNLL"
        raise JadwalError(f"{path} has no usable annotation: {cause}")
    if corpus.unknown_labels and not any(example.spans for example in corpus.examples):
        raise JadwalError(
            f"{path} has no name labelled PER, LOC or ORG; rename its labels: "
            + corpus.named_unknown_labels()
        )
