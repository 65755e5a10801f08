"""A trained CRF's weights."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from jadwal.features.compiled import Array

#: The score of a transition to a label that training never saw.
IMPOSSIBLE = -1000.0


class Crf(NamedTuple):
    """A row of `values` by label for each attribute, and the transitions that `lattice` describes.

    `calibration` is the slope and intercept that turn the log odds of a span under the CRF into
    the log odds that it is right.
    """

    attributes: Array
    values: Array
    transitions: Array
    calibration: Array

    @classmethod
    def files(cls) -> list[str]:
        return [f"crf_{name}.npy" for name in cls._fields]

    @classmethod
    def load(cls, folder: Path) -> "Crf":
        return cls(*(np.load(folder / name) for name in cls.files()))

    def save(self, folder: Path) -> None:
        for name, array in zip(self.files(), self, strict=True):
            np.save(folder / name, array)
