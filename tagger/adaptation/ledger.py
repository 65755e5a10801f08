"""A store's annotations: the latest for each text."""

import hashlib
from collections.abc import Iterable

import msgspec

from jadwal.tagger.adaptation.atomic import write_atomically
from jadwal.tagger.adaptation.store import Store
from jadwal.tagger.annotations.stored import FORMAT, Stored
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.example import Example

FILE = "annotations.jsonl"

#: Annotations by their text.
Ledger = dict[str, Stored]


class Export(msgspec.Struct):
    """Annotations that arrived together, at `time` in seconds since 1970."""

    name: str
    time: float
    examples: list[Example]


def read(store: Store) -> Ledger:
    path = store.folder / FILE
    ledger = {}
    for number, line in enumerate(path.read_bytes().splitlines() if path.exists() else [], 1):
        try:
            annotation = msgspec.json.decode(line, type=Stored)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise JadwalError(f"{path}:{number} is damaged ({error}); mend or delete it") from None
        if annotation.jadwal_format > FORMAT:
            raise JadwalError(f"{path} was written by a later release; upgrade Jadwal")
        ledger[annotation.text] = annotation
    return ledger


def news(ledger: Ledger, export: Export) -> list[Stored]:
    """The export's annotations that change the ledger: those that differ and are not older."""
    latest = {example.text: Stored.of(example, export.time) for example in export.examples}
    return [
        new
        for text, new in latest.items()
        if (old := ledger.get(text)) is None
        or (old.example != new.example and old.time <= new.time)
    ]


def write(store: Store, ledger: Ledger) -> None:
    with store.locked():
        write_atomically(store.folder / FILE, msgspec.json.Encoder().encode_lines(ledger.values()))


def digest(examples: Iterable[Example]) -> str:
    """A name for a set of annotations, whatever order they came in."""
    return hashlib.sha256(b"".join(sorted(map(msgspec.json.encode, examples)))).hexdigest()[:16]
