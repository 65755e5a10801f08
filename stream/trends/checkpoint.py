"""A board with the offset that it has counted up to, in pieces that fit a table's changelog."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import cramjam
import msgspec

from jadwal.stream.trends.state import State
from jadwal.tagger.errors import JadwalError

FORMAT = 1
PIECE_BYTES = 500_000


class Piece(NamedTuple):
    """A table's key. The digest keeps apart what two processes saved at one offset."""

    format: int
    offset: int
    digest: str
    total: int
    number: int

    @classmethod
    def of(cls, key: bytes) -> "Piece":
        return msgspec.json.decode(key, type=cls)


class Checkpoint(NamedTuple):
    """The packed state after every counts message before `offset`."""

    offset: int
    packed: bytes

    @classmethod
    def of(cls, state: State, offset: int) -> "Checkpoint":
        return cls(offset, msgspec.msgpack.encode(state))

    def state(self) -> State:
        return msgspec.msgpack.decode(self.packed, type=State)

    def pieces(self) -> dict[bytes, bytes]:
        data = bytes(cramjam.zstd.compress(self.packed, level=1))
        starts = range(0, len(data), PIECE_BYTES)
        whole = (FORMAT, self.offset, _digest(data), len(starts))
        return {
            msgspec.json.encode(Piece(*whole, number)): data[start : start + PIECE_BYTES]
            for number, start in enumerate(starts)
        }


def newest(table: Mapping[bytes, bytes]) -> Checkpoint | None:
    """The whole checkpoint with the highest offset. One that a crash cut short is passed over."""
    saved: defaultdict[tuple[int, str], list[tuple[int, bytes]]] = defaultdict(list)
    for key, value in table.items():
        piece = Piece.of(key)
        if piece.format > FORMAT:
            raise JadwalError(
                f"the saved trends have format {piece.format}, and this Jadwal reads format "
                f"{FORMAT}; upgrade Jadwal"
            )
        saved[piece.offset, piece.digest].append((piece.number, value))
    for (offset, digest), pieces in sorted(saved.items(), reverse=True):
        data = b"".join(value for _, value in sorted(pieces))
        if _digest(data) == digest:
            return Checkpoint(offset, bytes(cramjam.zstd.decompress(data)))
    return None


def older(keys: Iterable[bytes], offset: int) -> list[bytes]:
    """The keys that a whole checkpoint at `offset` makes needless."""
    return [key for key in keys if Piece.of(key).offset < offset]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
