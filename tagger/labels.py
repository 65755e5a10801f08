"""The CRF's labels, and how a labelled text's tokens get them."""

import numpy as np

from jadwal.features.compiled import Array
from jadwal.features.letters import ARABIC, DIGIT, LATIN
from jadwal.tagger.entity import TYPES
from jadwal.tagger.example import Example

#: A type's B label is odd, and its I label follows it.
LABELS = ("O", *(f"{place}-{type}" for type in TYPES for place in "BI"))
OUTSIDE = 0


def labels_of(example: Example, tokens: Array) -> Array:
    """Return each token's label. A span takes the tokens that it touches, less edge punctuation."""
    labels = np.zeros(len(tokens), np.uint8)
    is_word = np.isin(tokens["kind"], (ARABIC, LATIN, DIGIT))
    for start, end, type in example.spans:
        first, last = tokens["end"].searchsorted(start, "right"), tokens["start"].searchsorted(end)
        free = first + np.flatnonzero(is_word[first:last] & (labels[first:last] == OUTSIDE))
        if len(free):
            labels[free[0] : free[-1] + 1] = LABELS.index(f"I-{type}")
            labels[free[0]] -= 1
    return labels
