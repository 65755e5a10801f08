"""64-bit keys for words, phrases and attributes, and an index that finds a key's row.

Stored tables and weights are addressed by these keys, so the hash is part of the model format.
"""

import numpy as np

from jadwal.features.compiled import Array, as_int, kernel

EMPTY_KEY = 0x243F6A8885A308D3
MISSING = -1

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
# A slot of an index holds the high bits of a key and, in the rest, its row plus one.
_ROW_MASK = (1 << 24) - 1


@kernel
def mix(key: int, value: int) -> int:
    """Return the key of what `key` stands for, followed by `value`."""
    product = (np.uint64(key) ^ np.uint64(value)) * _MULTIPLIER
    return as_int(product ^ (product >> _HALF))


@kernel
def pair(first: int, second: int) -> int:
    """Return the key of two keys in order."""
    return mix(mix(first, 1), second)


@kernel
def spell(key: int, letters: Array, first: int, last: int) -> int:
    """Return the key of what `key` stands for, followed by `letters[first:last]`."""
    for position in range(first, last):
        key = mix(key, letters[position])
    return key


@kernel
def slot_of(key: int, slots: int) -> int:
    """Return where a key belongs among so many slots."""
    return ((key & 0xFFFFFFFF) * slots) >> 32


@kernel
def find(index: Array, key: int) -> int:
    """Return a key's row, or MISSING."""
    slot = slot_of(key, len(index))
    while index[slot] != 0:
        if (index[slot] ^ key) & ~_ROW_MASK == 0:
            row: int = (index[slot] & _ROW_MASK) - 1
            return row
        slot = slot + 1 if slot + 1 < len(index) else 0
    return MISSING


def build_index(keys: Array, rows: Array) -> Array:
    """Return an index from distinct keys to their rows."""
    index = np.zeros(len(keys) * 8 // 5 + 1, np.int64)
    insert(index, keys.astype(np.int64), rows.astype(np.int64))
    return index


@kernel
def insert(index: Array, keys: Array, rows: Array) -> None:
    """Add new keys to an index that has room for them."""
    for number in range(len(keys)):
        slot = slot_of(keys[number], len(index))
        while index[slot] != 0:
            slot = slot + 1 if slot + 1 < len(index) else 0
        index[slot] = (keys[number] & ~_ROW_MASK) | (rows[number] + 1)
