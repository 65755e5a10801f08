"""Weights of attributes, found by key and summed into scores."""

from typing import NamedTuple

import numpy as np

from jadwal.features.compiled import Array, as_int, kernel
from jadwal.features.keys import MISSING, build_index, find, slot_of
from jadwal.features.machine import WIDTH, add_row, prefetch
from jadwal.features.templates import PLACE_MASK, is_among, template_of, template_set

_MORE = PLACE_MASK + 1


class Weights(NamedTuple):
    """`lookup` finds a key's first row of `values`.

    A row's last column holds not a score but its place in the window, plus _MORE if the next row
    has the same key: one read from memory then brings all that is needed.
    """

    lookup: Array
    values: Array
    templates: int

    @classmethod
    def of(cls, attributes: Array, values: Array) -> "Weights":
        """Index attributes, in any order. The weights of a repeated attribute add up."""
        order = np.argsort(attributes, kind="stable")
        attributes = attributes[order].astype(np.int64)
        keys = attributes & ~PLACE_MASK
        is_first = np.diff(keys, prepend=keys[:1] - 1) != 0
        rows = np.zeros((len(order), WIDTH), np.float32)
        rows[:, : values.shape[1]] = values[order]
        rows[:, -1] = attributes & PLACE_MASK
        rows[:-1, -1] += _MORE * ~is_first[1:]
        templates = template_set(np.flatnonzero(np.bincount(template_of(keys))))
        return cls(build_index(keys[is_first], np.flatnonzero(is_first)), rows, templates)


@kernel
def fetch_lookups(weights: Weights, attributes: Array) -> None:
    """Ask memory for the index's slots of all the attributes at once, ahead of their use."""
    for number in range(1, attributes[0] + 1):
        prefetch(weights.lookup, slot_of(attributes[number], len(weights.lookup)))


@kernel
def fetch_values(weights: Weights, attributes: Array) -> None:
    """Ask memory for the weights of all the attributes at once, ahead of their use."""
    for number in range(1, attributes[0] + 1):
        prefetch(weights.values, find(weights.lookup, attributes[number]))


@kernel
def add_scores(weights: Weights, attributes: Array, scores: Array, first_row: int) -> None:
    """Add the weights of a `note`d list of attributes, each to the row of its place."""
    for number in range(1, attributes[0] + 1):
        key = attributes[number]
        row = find(weights.lookup, key) if is_among(key, weights.templates) else MISSING
        while row != MISSING:
            place = as_int(weights.values[row, WIDTH - 1])
            add_row(scores, first_row + (place & PLACE_MASK), weights.values, row)
            row = row + 1 if place & _MORE else MISSING
