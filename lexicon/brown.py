"""Brown clusters: the classes that keep most of the mutual information of neighbouring words.

The classes are found by exchange, which is far quicker than merging
one word at a time, and are then merged into a binary tree by the same measure.
"""

import math

import numpy as np
from scipy import sparse
from scipy.special import xlogy
from tqdm import trange

from jadwal.features.compiled import Array, kernel

_TABULATED = 1 << 16


def brown_clusters(numbers: Array, start: Array, rounds: int = 4) -> tuple[Array, list[str]]:
    """Return each word's class, improved from `start`, and each class's path in the tree.

    The words numbered past `start` share one further class, which never moves.
    """
    rare, count = len(start), int(start.max()) + 2
    numbers = np.minimum(numbers, rare)
    classes = np.append(start, count - 1).astype(np.int64)
    pairs = (np.ones(len(numbers) - 1, np.int64), (numbers[:-1], numbers[1:]))
    after = sparse.csr_array(pairs, shape=(rare + 1, rare + 1))
    after.setdiag(0)
    before = after.T.tocsr()
    members = sparse.csr_array((np.ones(rare + 1, np.int64), (np.arange(rare + 1), classes)))
    bigrams = (members.T @ after @ members).toarray(order="C")
    sides = [(m.indptr, m.indices, m.data) for m in (after, before)]
    totals = bigrams.sum(axis=1), bigrams.sum(axis=0)
    room = np.zeros((2, count), np.int64), np.zeros(count)
    entropy = xlogy(np.arange(_TABULATED), np.arange(_TABULATED))
    views = bigrams, bigrams.T.copy()
    for _ in trange(rounds, desc="Brown clusters", disable=None):
        _exchange(sides[0], sides[1], classes, views, totals, room, entropy)
    return classes[:-1], _paths(bigrams.astype(np.float64))


@kernel
def _exchange(
    after: tuple[Array, Array, Array],
    before: tuple[Array, Array, Array],
    classes: Array,
    bigrams: tuple[Array, Array],
    totals: tuple[Array, Array],
    room: tuple[Array, Array],
    entropy: Array,
) -> None:
    # Side 0 counts the classes that follow a word, side 1 those before it. `bigrams[1]` is the
    # transpose of `bigrams[0]`, kept so that both sides read along rows.
    neighbours, gains = room
    count = len(gains)
    for word in range(len(classes) - 1):
        for other in range(count):
            neighbours[0, other] = neighbours[1, other] = gains[other] = 0
        for side, (bounds, words, counts) in enumerate((after, before)):
            for entry in range(bounds[word], bounds[word + 1]):
                neighbours[side, classes[words[entry]]] += counts[entry]
        _move(classes[word], -1, neighbours, bigrams, totals)
        for side in range(2):
            size = 0
            for other in range(count):
                added = neighbours[side, other]
                if added:
                    size += added
                    for target in range(count):
                        gains[target] += _growth(bigrams[1 - side][other, target], added, entropy)
            for target in range(count):
                gains[target] -= _growth(totals[side][target], size, entropy)
        for target in range(count - 1):
            if gains[target] > gains[classes[word]]:
                classes[word] = target
        _move(classes[word], 1, neighbours, bigrams, totals)


@kernel
def _move(
    own: int,
    sign: int,
    neighbours: Array,
    bigrams: tuple[Array, Array],
    totals: tuple[Array, Array],
) -> None:
    for side in range(2):
        for other in range(neighbours.shape[1]):
            change = sign * neighbours[side, other]
            if change:
                bigrams[side][own, other] += change
                bigrams[1 - side][other, own] += change
                totals[side][own] += change
                totals[1 - side][other] += change


@kernel
def _growth(count: int, added: int, entropy: Array) -> float:
    total = count + added
    if total < len(entropy):
        return entropy[total] - entropy[count]  # type: ignore[no-any-return]
    return total * math.log(total) - count * math.log(max(count, 1))


def _paths(bigrams: Array) -> list[str]:
    """Merge the two classes that lose least by it until one is left; a merge adds a bit."""
    contexts = np.hstack([bigrams, bigrams.T])
    groups = {number: [number] for number in range(len(contexts))}
    paths = [""] * len(contexts)
    losses = np.array([_losses(contexts, row) for row in range(len(contexts))])
    while len(groups) > 1:
        kept, gone = divmod(int(losses.argmin()), len(losses))
        for bit, group in enumerate((groups[kept], groups[gone])):
            for number in group:
                paths[number] = str(bit) + paths[number]
        groups[kept] += groups.pop(gone)
        contexts[kept] += contexts[gone]
        losses[gone] = losses[:, gone] = np.inf
        alive = list(groups)
        losses[kept, alive] = losses[alive, kept] = _losses(contexts[alive], alive.index(kept))
    return paths


def _losses(contexts: Array, row: int) -> Array:
    def information(counts: Array) -> Array:
        sizes = counts.sum(axis=-1)
        return xlogy(counts, counts).sum(axis=-1) - xlogy(sizes, sizes)  # type: ignore[no-any-return]

    own = contexts[row]
    losses: Array = information(contexts) + information(own) - information(contexts + own)
    losses[row] = np.inf
    return losses
