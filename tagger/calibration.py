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


def fit_calibration(probabilities: Array, right: Array) -> Array:
    """Return the slope and intercept of Platt's scaling, for `Crf.calibration`."""
    log_odds = logit(np.clip(probabilities, 0.0005, 0.9995))

    def loss(line: Array) -> float:
        scaled = line[0] * log_odds + line[1]
        return float(np.mean(np.logaddexp(0, scaled) - right * scaled))

    return np.round(minimize(loss, [1.0, 0.0]).x, 4)  # type: ignore[no-any-return]


def calibration_error(confidences: Array, right: Array) -> float:
    """Return the expected calibration error, over ten bins of equal width."""
    bins = np.minimum(confidences * _BINS, _BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, confidences - right)).sum() / len(right))
