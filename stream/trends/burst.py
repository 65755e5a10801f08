"""How surprising a name's count is, given its own past."""

import math

import numpy as np
from numpy.typing import NDArray

#: A name is rising with at least this many mentions, times what was expected, and this score.
MIN_MENTIONS = 3
MIN_RATIO = 1.5
MIN_SCORE = 3.0

Numbers = NDArray[np.float64]


def burst(now: Numbers, posts: float, before: Numbers, posts_before: float) -> tuple[Numbers, ...]:
    """The expected count and the score of names in `now` of `posts`, and `before` of the earlier.

    The score is the signed root of Dunning's log-likelihood ratio, which reads as standard
    deviations and, unlike a z-score, is not fooled by small counts. Comparing shares of posts
    keeps a busy evening from lifting every name.
    """
    if not posts or not posts_before:
        return np.zeros_like(now), np.zeros_like(now)
    share = (now + before) / (posts + posts_before)
    ratio = 2 * (
        _term(now, posts * share)
        + _term(posts - now, posts * (1 - share))
        + _term(before, posts_before * share)
        + _term(posts_before - before, posts_before * (1 - share))
    )
    expected = before * posts / posts_before
    return expected, np.sign(now - expected) * np.sqrt(np.maximum(ratio, 0))


def is_rising(now: Numbers, expected: Numbers, score: Numbers, names: int) -> NDArray[np.bool_]:
    """The more `names` a window has, the higher the best of their scores is by chance alone."""
    threshold = max(MIN_SCORE, math.sqrt(2 * math.log(1 + names)))
    return (now >= MIN_MENTIONS) & (now >= MIN_RATIO * expected) & (score >= threshold)


def _term(seen: Numbers, expected: Numbers) -> Numbers:
    return seen * np.log(np.maximum(seen, 1e-9) / np.maximum(expected, 1e-9))
