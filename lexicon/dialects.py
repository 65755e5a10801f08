"""Each word's vote for a dialect, by naive Bayes.

The corpora's dialect labels follow where a post was collected, so a model of them learns sources
and subjects. Posts are therefore labelled by their marker words first, whatever their source, and
names have no vote.
"""

from collections import defaultdict
from collections.abc import Container, Sequence

import numpy as np
from scipy import sparse

from jadwal.features.compiled import Array
from jadwal.features.dialect import DIALECTS, SCALE
from jadwal.features.letters import ARABIC
from jadwal.features.phrases import word_key
from jadwal.features.templates import Template, attribute
from jadwal.features.tokens import tokenise
from jadwal.lexicon.corpus import RawPost
from jadwal.lexicon.lists import dialect_markers
from jadwal.lexicon.vocabulary import Splitter

#: The source whose posts are kept for validation.
HELD_OUT = "isarcasm"

_MSA, _UNLABELLED = 0, -1
_LEAST_COUNT = 3
# Each dialect's counts are scaled to this many words, so that all are smoothed alike.
_WORDS_EACH = 200_000


def dialect_weights(
    posts: Sequence[RawPost], splitter: Splitter, names: Container[str]
) -> tuple[Array, Array]:
    """Return the attributes of the words that vote, and their scores by dialect."""
    posts = [post for post in posts if post.source != HELD_OUT]
    words, counts = _count_words(posts)
    markers = dialect_markers()
    marks = [markers.get(word, markers.get(word.removeprefix("و"), "")) for word in words]
    labels = _label(posts, counts @ (np.array(marks)[:, None] == DIALECTS).astype(np.float32))
    voting = (counts.sum(axis=0) >= _LEAST_COUNT) & [
        splitter.split(w)[1] not in names for w in words
    ]
    uses = counts[:, voting].T @ (labels[:, None] == np.arange(len(DIALECTS))).astype(np.float32)
    uses *= _WORDS_EACH / uses.sum(axis=0).clip(1)
    scores = np.log(uses + 0.5 + 0.03 * uses.mean(axis=1, keepdims=True))
    scores -= scores.mean(axis=1, keepdims=True)
    keys = [attribute(Template.WORD, word_key(words[number])) for number in np.flatnonzero(voting)]
    return np.array(keys, np.int64), np.rint(scores * SCALE).astype(np.int8, order="C")


def _count_words(posts: Sequence[RawPost]) -> tuple[list[str], sparse.csr_array]:
    numbers: dict[str, int] = defaultdict(lambda: len(numbers))
    columns, bounds = [], [0]
    for post in posts:
        columns += [numbers[token.word] for token in tokenise(post.text) if token.kind == ARABIC]
        bounds.append(len(columns))
    return list(numbers), sparse.csr_array((np.ones(len(columns), np.float32), columns, bounds))


def _label(posts: Sequence[RawPost], marks: Array) -> Array:
    given = np.array([DIALECTS.index(p.dialect) if p.dialect else _UNLABELLED for p in posts])
    colloquial = marks[:, _MSA + 1 :]
    marked, most = colloquial.argmax(axis=1) + 1, colloquial.max(axis=1)
    clear = most > 2 * (colloquial.sum(axis=1) - most)
    return np.select(
        [
            clear & ((given == _UNLABELLED) | (given == marked) | (most > 1)),
            (most == 0) & (given == _UNLABELLED) & (marks[:, _MSA] > 0),
            most == 0,
        ],
        [marked, _MSA, given],
        _UNLABELLED,
    )
