"""A text's dialect, from scores that each of its words adds."""

from typing import Final

from jadwal.features.compiled import Array, kernel

DIALECTS: Final = ("MSA", "EGY", "GLF", "LEV", "MGR")


@kernel
def likeliest(scores: Array) -> int:
    """Return the number of the dialect with the highest score; a text without words is MSA."""
    best = 0
    for dialect in range(1, len(DIALECTS)):
        if scores[dialect] > scores[best]:
            best = dialect
    return best
