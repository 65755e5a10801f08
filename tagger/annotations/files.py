"""Reads annotation files, plain, gzipped or in the zip archive that doccano exports."""

import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from jadwal.tagger.annotations.corpus import Corpus
from jadwal.tagger.annotations.documents import parse
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.textfile import UnreadableError, read_chunks

#: The most that is read from one file, after unpacking: some hundreds of thousands of posts.
MAX_FILE_BYTES = 256 << 20


def read(*paths: Path) -> Corpus:
    """Read the files in order. A file with nothing usable is an error; see `Corpus.report`."""
    corpus = Corpus()
    for path in paths:
        try:
            found = _merge([parse(document, name) for name, document in _documents(path)])
        except UnreadableError as error:
            raise JadwalError(f"{path}: {error}") from None
        except (EOFError, zlib.error, zipfile.BadZipFile, RuntimeError) as error:
            raise JadwalError(f"{path} cannot be unpacked ({error}); export it again") from None
        _require_examples(found, path)
        corpus.extend(found)
    return corpus


def _documents(path: Path) -> Iterator[tuple[str, str]]:
    room = MAX_FILE_BYTES
    for name, file in _members(path):
        content = bytearray()
        for chunk in read_chunks(file):
            content += chunk
            if (room := room - len(chunk)) < 0:
                raise UnreadableError(f"it holds more than {MAX_FILE_BYTES >> 20} MB; split it")
        # Bytes that are not text cost only the annotation that holds them.
        yield name, content.decode(errors="surrogateescape")


def _members(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    if path.suffix.lower() != ".zip":
        with path.open("rb") as file:
            yield str(path), file
        return
    with zipfile.ZipFile(path) as archive:
        for name in sorted(archive.namelist()):
            if name.lower().endswith((".json", ".jsonl", ".conll")) and "__MACOSX" not in name:
                yield f"{path}/{name}", archive.open(name)


def _merge(members: list[Corpus]) -> Corpus:
    """doccano's archive has a file for each member, in which others' texts have no spans."""
    merged = Corpus()
    for member in members:
        merged.extend(member)
    if len(members) > 1:
        labelled = {example.text for example in merged.examples if example.spans}
        merged.examples = [it for it in merged.examples if it.spans or it.text not in labelled]
    return merged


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
