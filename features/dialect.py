"""A text's dialect, from scores that each of its words adds."""

from typing import Final

from jadwal.features.compiled import Array, kernel

DIALECTS: Final = ("MSA", "EGY", "GLF", "LEV", "MGR")

#: Scores are whole numbers, this many to a unit of log probability.
SCALE = 16
_PRIORS = tuple(prior * SCALE for prior in (1.5, 1.4, 0.0, 0.0, -0.75))


@kernel
def likeliest(scores: Array) -> int:
    """Return the number of the likeliest dialect; a text without known words is MSA."""
    best = 0
    for dialect in range(1, len(DIALECTS)):
        if scores[dialect] + _PRIORS[dialect] > scores[best] + _PRIORS[best]:
            best = dialect
    return best
