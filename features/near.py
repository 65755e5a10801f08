"""Gazetteer words within one or two edits of a word, found by walking a trie."""

from collections.abc import Mapping
from os.path import commonprefix

import numpy as np

from jadwal.features.compiled import Array, as_int, kernel

#: The trie's nodes lie in depth-first order; `skip` is the first node after a node's subtree.
NODE = np.dtype([("skip", "i4"), ("letter", "u2"), ("depth", "u1"), ("types", "u1")])

SHORTEST, LONGEST = 4, 20
# Two edits turn any short word into some name.
_SHORTEST_FOR_TWO_EDITS = 6


def build_trie(types_of_words: Mapping[str, int]) -> Array:
    """Return the trie of words, each with the bits of its types."""
    nodes: list[list[int]] = []
    path: list[list[int]] = []
    previous = ""
    for word in [*sorted(w for w in types_of_words if SHORTEST <= len(w) <= LONGEST), ""]:
        shared = len(commonprefix([previous, word]))  # noqa: RUF071
        while len(path) > shared:
            path.pop()[0] = len(nodes)
        for depth in range(shared, len(word)):
            types = types_of_words[word] if depth == len(word) - 1 else 0
            path.append([0, ord(word[depth]), depth + 1, types])
            nodes.append(path[-1])
        previous = word
    return np.array([tuple(node) for node in nodes], NODE)


def distance_rows() -> Array:
    """Return the room that `near_names` works in."""
    return np.empty((LONGEST + 1, LONGEST + 1), np.int64)


@kernel
def near_names(letters: Array, trie: Array, rows: Array) -> tuple[int, int]:
    """Return the type bits of the words at a Levenshtein distance of one, and of two."""
    length = len(letters)
    one = two = node = 0
    if not SHORTEST <= length <= LONGEST:
        return one, two
    limit = 2 if length >= _SHORTEST_FOR_TWO_EDITS else 1
    for column in range(length + 1):
        rows[0, column] = column
    while node < len(trie):
        depth = as_int(trie[node]["depth"])
        rows[depth, 0] = least = depth
        for column in range(1, length + 1):
            change = rows[depth - 1, column - 1] + (letters[column - 1] != trie[node]["letter"])
            gap = min(rows[depth - 1, column], rows[depth, column - 1]) + 1
            rows[depth, column] = min(change, gap)
            least = min(least, rows[depth, column])
        if rows[depth, length] == 1:
            one |= trie[node]["types"]
        elif rows[depth, length] == limit:
            two |= trie[node]["types"]
        node = node + 1 if least <= limit else trie[node]["skip"]
    return one, two
