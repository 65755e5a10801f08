"""Viterbi and forward-backward over one text's label scores.

`transitions[a, b]` scores label b after label a, and its row START scores a text's first label.
"""

from typing import NamedTuple

import numpy as np

from jadwal.features.compiled import Array, kernel
from jadwal.features.machine import WIDTH
from jadwal.tagger.labels import LABELS

LABEL_COUNT = START = len(LABELS)


class Lattice(NamedTuple):
    """Room for one text. After `forward_backward`, `forward * backward` are the marginals.

    `emissions` are then the exponentials of the scores, scaled so that rows of `forward` sum to 1.
    """

    labels: Array
    pointers: Array
    best: Array
    emissions: Array
    forward: Array
    backward: Array

    @classmethod
    def for_length(cls, length: int) -> "Lattice":
        return cls(
            np.empty(length, np.uint8),
            np.empty((length, WIDTH), np.uint8),
            np.empty((2, WIDTH)),
            *(np.empty((length, WIDTH)) for _ in range(3)),
        )


@kernel
def viterbi(scores: Array, transitions: Array, lattice: Lattice) -> bool:
    """Write the best labels of at least one token; tell whether any of them is in a name."""
    best, pointers = lattice.best, lattice.pointers
    for label in range(LABEL_COUNT):
        best[0, label] = transitions[START, label] + scores[0, label]
    for position in range(1, len(scores)):
        now = position & 1
        for label in range(LABEL_COUNT):
            top, pointer = best[1 - now, 0] + transitions[0, label], 0
            for before in range(1, LABEL_COUNT):
                score = best[1 - now, before] + transitions[before, label]
                if score > top:
                    top, pointer = score, before
            best[now, label], pointers[position, label] = top + scores[position, label], pointer
    label, now = 0, (len(scores) - 1) & 1
    for other in range(1, LABEL_COUNT):
        if best[now, other] > best[now, label]:
            label = other
    named = False
    for position in range(len(scores) - 1, -1, -1):
        lattice.labels[position] = label
        named |= label != 0
        label = pointers[position, label]
    return named


@kernel
def forward_backward(scores: Array, odds: Array, lattice: Lattice) -> float:
    """Fill the lattice and return the log partition; `odds` are `exp(transitions)`."""
    emissions, forward, backward = lattice.emissions, lattice.forward, lattice.backward
    log_partition = 0.0
    for position in range(len(scores)):
        top = scores[position, 0]
        for label in range(1, LABEL_COUNT):
            top = max(top, scores[position, label])
        total = 0.0
        for label in range(LABEL_COUNT):
            arriving = odds[START, label]
            if position > 0:
                arriving = 0.0
                for before in range(LABEL_COUNT):
                    arriving += forward[position - 1, before] * odds[before, label]
            emissions[position, label] = np.exp(max(scores[position, label] - top, -80))
            forward[position, label] = arriving * emissions[position, label]
            total += forward[position, label]
        for label in range(LABEL_COUNT):
            emissions[position, label] /= total
            forward[position, label] /= total
        log_partition += top + np.log(total)
    for label in range(LABEL_COUNT):
        backward[len(scores) - 1, label] = 1
    for position in range(len(scores) - 1, 0, -1):
        for label in range(LABEL_COUNT):
            total = 0.0
            for after in range(LABEL_COUNT):
                total += odds[label, after] * emissions[position, after] * backward[position, after]
            backward[position - 1, label] = total
    return log_partition


@kernel
def span_probability(first: int, last: int, count: int, odds: Array, lattice: Lattice) -> float:
    """Return the probability that tokens `first` to `last` have their labels and end a name."""
    labels, emissions, backward = lattice.labels, lattice.emissions, lattice.backward
    probability: float = lattice.forward[first, labels[first]]
    for position in range(first + 1, last + 1):
        step = odds[labels[position - 1], labels[position]]
        probability *= step * emissions[position, labels[position]]
    onward = backward[last, labels[last]]
    if last + 1 < count:
        inside = labels[last] + (labels[last] & 1)
        onward -= (
            odds[labels[last], inside] * emissions[last + 1, inside] * backward[last + 1, inside]
        )
    return probability * onward  # type: ignore[no-any-return]
