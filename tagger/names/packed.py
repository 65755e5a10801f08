"""A table of strings that loads as one block of bytes, with no Python object for each row."""

import zlib
from collections.abc import Iterator, Mapping
from itertools import accumulate

import numpy as np

_ROWS_IN_BUCKET = 4
_NUMBER = np.dtype("<u4")


def pack(rows: Mapping[str, str]) -> bytes:
    """The number of buckets, their bounds, then each bucket's lines of key, tab and value."""
    buckets = [b""] * (len(rows) // _ROWS_IN_BUCKET + 1)
    for key, value in sorted(rows.items()):
        line = f"\n{key}\t".encode()
        buckets[zlib.crc32(line) % len(buckets)] += line + value.encode()
    bounds = accumulate(map(len, buckets), initial=(len(buckets) + 2) * _NUMBER.itemsize)
    return np.array([len(buckets), *bounds], _NUMBER).tobytes() + b"".join(buckets) + b"\n"


class Packed:
    def __init__(self, content: bytes) -> None:
        self._content = content
        self._buckets = int(np.frombuffer(content, _NUMBER, 1)[0])
        bounds = np.frombuffer(content, _NUMBER, self._buckets + 1, _NUMBER.itemsize)
        self._bounds = bounds.astype(np.uint32).data

    def get(self, key: str) -> str | None:
        line, content = f"\n{key}\t".encode(), self._content
        bucket = zlib.crc32(line) % self._buckets
        start = content.find(line, self._bounds[bucket], self._bounds[bucket + 1])
        if start < 0:
            return None
        start += len(line)
        return content[start : content.find(b"\n", start)].decode()

    def items(self) -> Iterator[tuple[str, str]]:
        for line in self._content[self._bounds[0] :].decode().split("\n")[1:-1]:
            key, _, value = line.partition("\t")
            yield key, value
