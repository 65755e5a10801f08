"""Darwish and Gao's second pass: learn from the names that are tagged consistently in new posts.

A new name is found where its context is clear and missed elsewhere. So a rare word that often
opens a name in unlabelled posts is favoured to open one wherever it stands.
"""

from collections.abc import Sequence

import numpy as np

from jadwal.features.attributes import Describer
from jadwal.features.templates import PLACE_MASK, REACH, Template
from jadwal.tagger.adaptation.base import Base
from jadwal.tagger.adaptation.correction import Correction, with_words
from jadwal.tagger.adaptation.learning import frequencies
from jadwal.tagger.labels import LABELS

#: A word is favoured if it opens a name of one type so many times, and in this share of its uses,
#: and has at most this `Fact.FREQUENCY`.
LEAST_MENTIONS, LEAST_SHARE, COMMONEST = 2, 0.4, 3
#: The weight that it gains.
FAVOUR = 3.0


class SecondPass:
    """The posts, read with the new words of `correction`, which decide where proclitics end."""

    def __init__(self, base: Base, posts: Sequence[str], correction: Correction) -> None:
        tables = with_words(base.bundle.tables, correction.words)
        describer = Describer(tables, [Template.BARE])
        described = [describer.describe(post) for post in posts]
        self._base, self._posts = base, posts
        # Places are counted through all the posts in a row.
        self._offsets = np.cumsum([0, *map(len, posts[:-1])])
        self._ends = np.concatenate(
            [it.tokens["end"] + offset for it, offset in zip(described, self._offsets, strict=True)]
        )
        attributes = np.concatenate([it.attributes for it in described])
        own = attributes[attributes & PLACE_MASK == REACH]
        self._attributes, first, self._words, self._uses = np.unique(own, True, True, True)
        keys = np.concatenate([it.words["bare"] for it in described])[first]
        self._rare = frequencies(tables, keys) <= COMMONEST

    def after(self, correction: Correction) -> Correction:
        """The correction, with what it tags consistently added to it."""
        decoded = self._base.corrected(correction).decoder.decode(self._posts)
        starts = decoded.spans["start"] + self._offsets.repeat(np.diff([0, *decoded.ends]))
        opened = np.zeros((len(self._attributes), len(LABELS)))
        words = self._words[self._ends.searchsorted(starts, "right")]
        np.add.at(opened, (words, 2 * decoded.spans["type"] + 1), 1)
        consistent = opened >= np.maximum(LEAST_MENTIONS, LEAST_SHARE * self._uses)[:, None]
        favoured = self._rare & consistent.any(axis=1)
        values = (FAVOUR * consistent[favoured]).astype(correction.values.dtype)
        return correction._replace(
            attributes=np.concatenate([correction.attributes, self._attributes[favoured]]),
            values=np.concatenate([correction.values, values]),
        )
