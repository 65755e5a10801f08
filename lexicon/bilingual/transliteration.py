"""A character model that says whether an Arabic word and a Latin one spell the same name."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from jadwal.features.compiled import kernel
from jadwal.tagger.names.keys import name_key
from jadwal.tagger.textfile import read_lines

_LETTERS = 64
_LONGEST = 48
_ROUNDS = 6
#: Below this log-likelihood ratio, a pair is more likely to be two unrelated words.
THRESHOLD = 2.5
_PER_LETTER = 0.5

Floats = NDArray[np.float64]
Codes = NDArray[np.uint8]


@dataclass(frozen=True)
class Transliteration:
    """`odds[a, e, f]` weighs Arabic `a` written as Latin `ef` against chance; 0 is no letter."""

    odds: Floats

    @classmethod
    def train(cls, pairs: Sequence[tuple[str, str]]) -> "Transliteration":
        """Learn the letter mappings by expectation maximisation over every segmentation."""
        arabic, latin = _encode(a for a, _ in pairs), _encode(e for _, e in pairs)
        in_arabic, in_latin = _letter_shares(arabic), _letter_shares(latin)
        chance = np.einsum("a,e,f->aef", in_arabic, in_latin, in_latin)
        odds = np.full(chance.shape, 0.1)
        odds[1:, 1:, 0] = 1
        before, after = _lattice(), _lattice()
        for _ in range(_ROUNDS):
            counts = np.zeros_like(odds)
            _count_mappings(odds, arabic, latin, before, after, counts)
            odds = (counts / counts.sum() + 1e-4 * chance) / chance
        return cls(odds)

    @classmethod
    def from_bytes(cls, content: bytes) -> "Transliteration":
        return cls(np.frombuffer(content, "<f4").astype(np.float64).reshape((_LETTERS,) * 3))

    def to_bytes(self) -> bytes:
        return self.odds.astype("<f4").tobytes()

    def matches(self, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        """Whether each pair is one name, asking more of a long one than of a short one."""
        needed = [max(THRESHOLD, _PER_LETTER * len(latin)) for _, latin in pairs]
        return list(self.scores(pairs) > needed)

    def scores(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """The log-likelihood ratio of each (Arabic, Latin) pair; spaces and marks do not count."""
        arabic, latin = _encode(a for a, _ in pairs), _encode(e for _, e in pairs)
        ratios = np.empty(len(pairs))
        _write_ratios(self.odds, arabic, latin, _lattice(), ratios)
        return np.log(ratios + 1e-300)


def read_transliterations(path: Path) -> list[tuple[str, str]]:
    pairs = (line.partition("\t")[::2] for line in read_lines(path))
    return [(ar, en) for ar, en in pairs if ar.isalpha() and not ar.isascii() and en[:1].isalpha()]


def _encode(words: Iterable[str]) -> Codes:
    """A row for each word: its length, then its letters. The two scripts share the codes."""
    keys = list(map(cache(name_key), words))
    keys = [key if len(key) <= _LONGEST else "" for key in keys]
    points = np.array(keys, dtype=f"<U{_LONGEST}").view(np.uint32).reshape(len(keys), _LONGEST)
    letters = np.select(
        [(points >= ord("a")) & (points <= ord("z")), (points > 0x620) & (points <= 0x64A)],
        [points - 96, points - 0x620],
        _LETTERS - 1,
    )
    return np.column_stack([[len(key) for key in keys], letters]).astype(np.uint8)


def _letter_shares(words: Codes) -> Floats:
    written = words[:, 1:][np.arange(_LONGEST) < words[:, :1]]
    shares = (np.bincount(written, minlength=_LETTERS) + 1) / (len(written) + _LETTERS)
    shares[0] = 1
    return shares


def _lattice() -> Floats:
    return np.zeros((_LONGEST + 1, _LONGEST + 1))


# Each step writes this many Arabic letters as this many Latin ones.
_STEPS = ((1, 1), (1, 2), (1, 0), (0, 1))


@kernel
def _mapping(a: Codes, e: Codes, i: int, j: int, step: tuple[int, int]) -> tuple[int, int, int]:
    """The letters of the step that ends at Arabic position `i` and Latin position `j`."""
    return (
        int(a[i]) if step[0] else 0,
        int(e[j - step[1] + 1]) if step[1] else 0,
        int(e[j]) if step[1] == 2 else 0,
    )


@kernel
def _forward(odds: Floats, a: Codes, e: Codes, sums: Floats) -> float:
    for i in range(a[0] + 1):
        for j in range(e[0] + 1):
            sums[i, j] = i + j == 0
            for step in _STEPS:
                if i >= step[0] and j >= step[1]:
                    sums[i, j] += sums[i - step[0], j - step[1]] * odds[_mapping(a, e, i, j, step)]
    return float(sums[a[0], e[0]])


@kernel
def _write_ratios(odds: Floats, arabic: Codes, latin: Codes, sums: Floats, ratios: Floats) -> None:
    for pair in range(len(arabic)):
        ratios[pair] = _forward(odds, arabic[pair], latin[pair], sums)


@kernel
def _count_mappings(
    odds: Floats, arabic: Codes, latin: Codes, before: Floats, after: Floats, counts: Floats
) -> None:
    for pair in range(len(arabic)):
        a, e = arabic[pair], latin[pair]
        after.fill(0)
        after[a[0], e[0]] = 1 / (_forward(odds, a, e, before) + 1e-300)
        for i in range(a[0], -1, -1):
            for j in range(e[0], -1, -1):
                for step in _STEPS:
                    if i >= step[0] and j >= step[1]:
                        mapping = _mapping(a, e, i, j, step)
                        onward = after[i, j] * odds[mapping]
                        after[i - step[0], j - step[1]] += onward
                        counts[mapping] += before[i - step[0], j - step[1]] * onward
