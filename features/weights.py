"""Weights of attributes, found by key and summed into scores."""

from typing import NamedTuple

import numpy as np

from jadwal.features.compiled import Array, kernel
from jadwal.features.keys import MISSING, build_index, find
from jadwal.features.templates import PLACE_MASK, is_among, template_of, template_set

#: Scores come in rows of eight, the width of a vector register; unused columns stay zero.
WIDTH = 8


class Weights(NamedTuple):
    """A row of `values` for each of the sorted `attributes`; the index finds a key's first."""

    lookup: Array
    attributes: Array
    values: Array
    templates: int

    @classmethod
    def of(cls, attributes: Array, values: Array) -> "Weights":
        """Index attributes, in any order. The weights of a repeated attribute add up."""
        order = np.argsort(attributes, kind="stable")
        attributes = attributes[order].astype(np.int64)
        rows = np.zeros((len(order), WIDTH), np.float32)
        rows[:, : values.shape[1]] = values[order]
        keys = attributes & ~PLACE_MASK
        firsts = np.flatnonzero(np.diff(keys, prepend=keys[:1] - 1))
        templates = np.flatnonzero(np.bincount(template_of(keys)))
        return cls(build_index(keys[firsts], firsts), attributes, rows, template_set(templates))


@kernel
def add_scores(weights: Weights, attributes: Array, scores: Array, first_row: int) -> None:
    """Add the weights of a `note`d list of attributes, each to the row of its place."""
    for key in attributes[1 : attributes[0] + 1]:
        row = find(weights.lookup, key) if is_among(key, weights.templates) else MISSING
        while 0 <= row < len(weights.attributes) and weights.attributes[row] & ~PLACE_MASK == key:
            target = first_row + (weights.attributes[row] & PLACE_MASK)
            for column in range(WIDTH):
                scores[target, column] += weights.values[row, column]
            row += 1
