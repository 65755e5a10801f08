"""Counts by time: a window is a row of buckets, and a bucket a list of cells."""

import msgspec
import numpy as np
from numpy.typing import NDArray

from jadwal.stream.trends.counts import TICK

#: A cell is a key, which packs a name, a source and a dialect, and a count.
CELL = np.dtype("<u4")
CELL_BYTES = 2 * CELL.itemsize
NAME_SHIFT = 12
SOURCE_SHIFT = 3
SOURCE_MASK = (1 << NAME_SHIFT - SOURCE_SHIFT) - 1
DIALECT_MASK = (1 << SOURCE_SHIFT) - 1

Cells = NDArray[np.uint32]


class Bucket(msgspec.Struct, gc=False):
    """Cells in order of arrival. Equal keys are summed whenever it has doubled in size."""

    data: bytearray = msgspec.field(default_factory=bytearray)
    merged: int = 0

    def add(self, cells: bytes) -> None:
        self.data += cells
        if len(self.data) > 2 * self.merged + 4096:
            self.merge()

    def cells(self) -> Cells:
        return _cells(bytes(self.data))

    def merge(self) -> None:
        if len(self.data) != self.merged:
            cells = self.cells()
            keys, places = np.unique(cells[:, 0], return_inverse=True)
            self.store(np.column_stack((keys, np.bincount(places, cells[:, 1]))))

    def store(self, merged: Cells) -> None:
        self.data = bytearray(merged.astype(CELL).tobytes())
        self.merged = len(self.data)


class Window(msgspec.Struct):
    """The latest `length` buckets of `step` ticks each; the last of them is still filling."""

    step: int
    length: int
    buckets: dict[int, Bucket] = {}

    def first(self, clock: int) -> int:
        """The number of the oldest bucket that is in the window at `clock`."""
        return clock // self.step - self.length + 1

    def add(self, tick: int, cells: bytes, clock: int) -> None:
        number = tick // self.step
        bucket = self.buckets.get(number)
        if bucket is None:
            if number < self.first(clock):
                return
            bucket = self.buckets[number] = Bucket()
        bucket.add(cells)

    def expire(self, clock: int) -> bool:
        """Forget what has left the window, and say whether anything had."""
        first = self.first(clock)
        old = [number for number in self.buckets if number < first]
        for number in old:
            del self.buckets[number]
        return bool(old)

    def merge(self) -> None:
        for bucket in self.buckets.values():
            bucket.merge()

    def gather(self, tick: int) -> None:
        """Move every count to one tick."""
        data = bytearray().join(bucket.data for bucket in self.buckets.values())
        self.buckets = {tick // self.step: Bucket(data)}

    def read(self, clock: int) -> tuple[Cells, NDArray[np.int16]]:
        """A copy of the cells at `clock`, and the place in the window of each one's bucket."""
        first = self.first(clock)
        found = (self.buckets.get(first + place) for place in range(self.length))
        parts = [bucket.data if bucket else b"" for bucket in found]
        sizes = [len(part) // CELL_BYTES for part in parts]
        return _cells(b"".join(parts)), np.repeat(np.arange(self.length, dtype=np.int16), sizes)

    @property
    def size(self) -> int:
        return sum(len(bucket.data) for bucket in self.buckets.values()) // CELL_BYTES


#: Each window that is shown, and the longer one whose remainder is its baseline.
BASELINES = {"5m": "1h", "1h": "24h", "24h": "7d"}


def empty_windows() -> dict[str, Window]:
    return {
        "5m": Window(10 // TICK, 30),
        "1h": Window(60 // TICK, 60),
        "24h": Window(900 // TICK, 96),
        "7d": Window(6 * 3600 // TICK, 28),
    }


def _cells(data: bytes) -> Cells:
    return np.frombuffer(data, CELL).reshape(-1, 2)
