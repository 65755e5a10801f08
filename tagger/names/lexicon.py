"""The name lexicon as it is stored: a sealed folder inside a model."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec
from cramjam import zstd

from jadwal.tagger import manifest
from jadwal.tagger.names.entry import WELL_KNOWN, Entry
from jadwal.tagger.names.keys import sound_key
from jadwal.tagger.names.packed import Packed, pack

KIND, FORMAT = "name lexicon", 1
_SOUND = "~"
_DECODER = msgspec.json.Decoder(Entry)


@dataclass(frozen=True)
class Lexicon:
    """`parts` spell the words of people's names in Latin letters; `spellings` undo folding."""

    lines: bytes
    index: Packed
    parts: Packed
    spellings: Packed

    @classmethod
    def load(cls, folder: Path) -> "Lexicon":
        """Read a lexicon. A model without the folder has an empty one."""
        if not folder.exists():
            return cls(b"", *[Packed(pack({}))] * 3)
        manifest.verify(folder, KIND, FORMAT)
        tables = (Packed(read_part(folder, name)) for name in ("index", "parts", "spellings"))
        return cls(read_part(folder, "entries"), *tables)

    def find(self, key: str) -> list[Entry]:
        """The entries of any type that have a spelling with this key."""
        starts = self.index.get(key)
        if starts is None:
            return []
        lines = self.lines
        return [
            _DECODER.decode(lines[at : lines.find(b"\n", at)]) for at in map(int, starts.split())
        ]

    def find_by_sound(self, key: str) -> list[Entry]:
        """The well-known entries that have a spelling which sounds like this key."""
        return self.find(_SOUND + sound_key(key))

    def entries(self) -> list[Entry]:
        return _DECODER.decode_lines(self.lines)


def save_lexicon(
    folder: Path,
    entries: Iterable[Entry],
    parts: Mapping[str, str],
    spellings: Mapping[str, str],
    **others: bytes,
) -> None:
    """Write and seal a lexicon, with any `others` that `read_part` is to give back."""
    lines = bytearray()
    starts: dict[str, list[str]] = defaultdict(list)
    for entry in entries:
        keys = entry.keys()
        if entry.source in WELL_KNOWN:
            keys |= {_SOUND + sound_key(k) for k in keys if not (k.isascii() or entry.shares(k))}
        for key in keys:
            starts[key].append(str(len(lines)))
        lines += msgspec.json.encode(entry) + b"\n"
    index = {key: " ".join(offsets) for key, offsets in starts.items()}
    tables = {"index": pack(index), "parts": pack(parts), "spellings": pack(spellings)}
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in {"entries": bytes(lines), **tables, **others}.items():
        (folder / f"{name}.zst").write_bytes(bytes(zstd.compress(content, level=15)))
    manifest.seal(folder, KIND, FORMAT)


def read_part(folder: Path, name: str) -> bytes:
    return bytes(zstd.decompress((folder / f"{name}.zst").read_bytes()))
