"""Editex (Zobel and Dart, 1996): an edit distance in which letters that sound alike cost less."""

from itertools import accumulate, pairwise

_GROUPS = ("aeiouy", "bp", "ckq", "dt", "lr", "mn", "gj", "fpv", "sxz", "csz")
_ALIKE = {(a, b) for group in _GROUPS for a in group for b in group}


def editex(a: str, b: str) -> int:
    dropping_a, dropping_b = _dropping(a), _dropping(b)
    row = list(accumulate(dropping_b, initial=0))
    for letter, dropped in zip(a, dropping_a, strict=True):
        previous, row = row, [row[0] + dropped]
        for j, other in enumerate(b):
            replaced = previous[j] + _replacing(letter, other)
            row.append(min(replaced, previous[j + 1] + dropped, row[j] + dropping_b[j]))
    return row[-1]


def similarity(a: str, b: str) -> float:
    """1 for the same lower-case word, and 0 for two with nothing alike."""
    return 1 - editex(a, b) / (2 * max(len(a), len(b), 1))


def _replacing(a: str, b: str) -> int:
    return 0 if a == b else 1 if (a, b) in _ALIKE else 2


def _dropping(word: str) -> list[int]:
    """Each letter's cost to drop, which is low after a like letter or an often silent h or w."""
    return [1 if a != b and a in "hw" else _replacing(a, b) for a, b in pairwise(" " + word)]
