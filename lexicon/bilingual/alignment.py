"""Word alignment by IBM Model 2 with a prior that favours the diagonal, run in both directions."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Links = set[tuple[int, int]]
Integers = NDArray[np.int64]

_ROUNDS = 6
_TENSION = 3.0
_UNALIGNED = 1e-4
_SMOOTHING = 0.01
_NEIGHBOURS = ((-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))


def align(sources: Sequence[Sequence[str]], targets: Sequence[Sequence[str]]) -> list[Links]:
    """For each pair of sentences, the (source position, target position) of its linked words."""
    source_words, source_lengths = _numbered(sources)
    target_words, target_lengths = _numbered(targets)
    # A cell is one source word beside one target word of the same sentence pair.
    sizes = source_lengths * target_lengths
    sentence = np.repeat(np.arange(len(sizes)), sizes)
    i, j = np.divmod(np.arange(sizes.sum()) - _starts(sizes)[sentence], target_lengths[sentence])
    source, target = _starts(source_lengths)[sentence] + i, _starts(target_lengths)[sentence] + j
    distance = (i + 0.5) / source_lengths[sentence] - (j + 0.5) / target_lengths[sentence]
    prior = np.exp(-_TENSION * np.abs(distance))
    width = len(target_words) + 1
    pairs, pair = np.unique(
        source_words[source] * width + target_words[target], return_inverse=True
    )

    def posterior(
        table: NDArray[np.float64], given: Integers, token: Integers
    ) -> NDArray[np.float64]:
        totals = np.bincount(given, table) + _SMOOTHING * len(np.bincount(given))
        weights = (table / totals[given])[pair] * prior
        return np.asarray(weights / (np.bincount(token, weights) + _UNALIGNED)[token])

    counts: NDArray[Any] = np.ones(len(pairs))
    forward = backward = prior
    for _ in range(_ROUNDS):
        forward = posterior(counts, pairs // width, target)
        backward = posterior(counts, pairs % width, source)
        # Counting only what the two directions agree on keeps rare words from collecting links.
        counts = np.bincount(pair, np.sqrt(forward * backward))

    sure: list[Links] = [set() for _ in sizes]
    possible: list[Links] = [set() for _ in sizes]
    for links, cells in (
        (sure, forward * backward > 0.2),
        (possible, np.maximum(forward, backward) > 0.4),
    ):
        for number, *link in np.column_stack([sentence[cells], i[cells], j[cells]]).tolist():
            links[number].add((link[0], link[1]))
    return [_grown(*links) for links in zip(sure, possible, strict=True)]


def _numbered(sentences: Sequence[Sequence[str]]) -> tuple[Integers, Integers]:
    numbers: dict[str, int] = {}
    words = [numbers.setdefault(word, len(numbers)) for words in sentences for word in words]
    return np.array(words, np.int64), np.array([len(words) for words in sentences], np.int64)


def _starts(lengths: Integers) -> Integers:
    return np.cumsum(lengths) - lengths


def _grown(sure: Links, possible: Links) -> Links:
    """Add the links that one direction found next to a sure one, for words that have none."""
    links = set(sure)
    for i, j in sorted(possible - sure):
        free = all(i != a for a, _ in links) or all(j != b for _, b in links)
        if free and any((i + di, j + dj) in sure for di, dj in _NEIGHBOURS):
            links.add((i, j))
    return links
