"""Making an entity's confidence the chance that it is right."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import logit

from jadwal.features.compiled import Array
from jadwal.tagger.entity import Entity
from jadwal.tagger.evaluation import comparable
from jadwal.tagger.example import Example

_BINS = 10


def outcomes(
    examples: Sequence[Example], predictions: Sequence[Sequence[Entity]]
) -> tuple[Array, Array]:
    """Return each entity's confidence, and whether it is right."""
    confidences, right = [], []
    for example, entities in zip(examples, predictions, strict=True):
        for entity in entities:
            confidences.append(entity.confidence)
            right.append(any(span in example.spans for span in comparable(example, [entity])))
    return np.array(confidences), np.array(right, bool)


def fit_calibration(*sets: tuple[Array, Array]) -> Array:
    """Return Platt's slope and intercept from the `outcomes` of sets, which count alike."""

    def loss(line: Array) -> float:
        total = 0.0
        for probabilities, right in sets:
            scaled = line[0] * logit(np.clip(probabilities, 0.0005, 0.9995)) + line[1]
            total += np.mean(np.logaddexp(0, scaled) - right * scaled)
        return total

    return np.round(minimize(loss, [1.0, 0.0]).x, 4)  # type: ignore[no-any-return]


def calibration_error(confidences: Array, right: Array) -> float:
    """Return the expected calibration error, over ten bins of equal width."""
    bins = np.minimum(confidences * _BINS, _BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, confidences - right)).sum() / len(right))
