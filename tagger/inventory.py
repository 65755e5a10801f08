"""The attributes that a training set has, in the form that CRFsuite takes."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from jadwal.features.attributes import Described
from jadwal.features.compiled import Array, kernel
from jadwal.features.keys import MISSING, build_index, find, mix

# In a set with more distinct attributes than this, those seen once only slow training down.
_MANY = 500_000


class Inventory:
    """Numbers attributes, and gives frequent ones a smaller value.

    Gradient descent takes one step size for all weights. With values that fall as the fourth root
    of the count, rare and frequent attributes settle together, in a tenth of the passes.
    """

    def __init__(self, attributes: Sequence[Array]) -> None:
        distinct, counts = np.unique(np.concatenate(attributes), return_counts=True)
        kept = counts > (len(distinct) > _MANY)
        self.attributes = distinct[kept]
        self.scales = (1 + counts[kept] / 20) ** -0.25
        self._names = np.array([b"%d" % row for row in range(len(self.attributes))], object)
        keys = np.array([mix(attribute, 0) for attribute in self.attributes.tolist()], np.int64)
        self._index = build_index(keys, np.arange(len(keys)))

    def items(self, described: Described) -> list[dict[bytes, float]]:
        """Return the known attributes of each of a text's tokens, with their values."""
        rows = np.empty_like(described.attributes)
        _find_rows(self._index, described.attributes, rows)
        known = np.flatnonzero(rows != MISSING)
        names, values = self._names[rows[known]].tolist(), self.scales[rows[known]].tolist()
        bounds = pairwise(known.searchsorted(described.bounds).tolist())
        return [dict(zip(names[a:b], values[a:b], strict=True)) for a, b in bounds]


@kernel
def _find_rows(index: Array, attributes: Array, rows: Array) -> None:
    # An index tells keys apart by their high bits, and an attribute has its place in the lowest.
    for number in range(len(attributes)):
        rows[number] = find(index, mix(attributes[number], 0))
