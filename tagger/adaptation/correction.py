"""What a user's labels change in a base model."""

import io
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from jadwal.features.compiled import Array
from jadwal.features.keys import MISSING, find, insert
from jadwal.features.phrases import word_key
from jadwal.features.tables import Fact, Tables
from jadwal.features.templates import Template, template_of
from jadwal.tagger.crf import Crf
from jadwal.tagger.labels import LABELS

#: The templates whose keys come from spelling alone, and so mean the same in every base model.
SPELLED = (
    Template.WORD,
    Template.BARE,
    Template.STEM,
    Template.PREFIX,
    Template.SUFFIX,
    Template.WORD_PAIR,
)
# The `Fact.WEIGHT` of a new name: enough to be found behind any common proclitic.
_NEW_WORD_WEIGHT = 18


class Correction(NamedTuple):
    """Weights to add to those of `attributes`, and the keys of `words` that open new names."""

    attributes: Array
    values: Array
    words: Array

    def encode(self) -> bytes:
        file = io.BytesIO()
        np.savez(file, **self._asdict())
        return file.getvalue()

    @classmethod
    def decode(cls, content: bytes) -> "Correction":
        with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
            return cls(*(arrays[name] for name in cls._fields))

    def carried_over(self) -> "Correction":
        """The part that holds on another base model than the one it was learned on."""
        spelled = np.isin(template_of(self.attributes), SPELLED)
        return Correction(self.attributes[spelled], self.values[spelled], self.words)

    def added_to(self, crf: Crf) -> Crf:
        """Weights are added into the CRF's own rows where it has them, which tags faster."""
        rows = np.minimum(crf.attributes.searchsorted(self.attributes), len(crf.attributes) - 1)
        new = crf.attributes[rows] != self.attributes
        values = np.concatenate([crf.values, self.values[new]], dtype=np.float32)
        np.add.at(values, rows[~new], self.values[~new])
        return crf._replace(
            attributes=np.append(crf.attributes, self.attributes[new]), values=values
        )


NO_CORRECTION = Correction(
    np.empty(0, np.int64), np.empty((0, len(LABELS)), np.float16), np.empty(0, np.int64)
)


def keys_of(words: Iterable[str]) -> Array:
    return np.unique(np.array([*map(word_key, words)], np.int64))


def with_words(tables: Tables, keys: Array) -> Tables:
    """Tables that know these words too, so that a proclitic can be told from them."""
    new = [key for key in keys.tolist() if find(tables.word_index, key) == MISSING]
    # The index needs free slots to stay quick.
    new = new[: np.count_nonzero(tables.word_index == 0) // 2]
    if not new:
        return tables
    index, facts = tables.word_index.copy(), np.zeros_like(tables.word_facts[:1])
    facts[0, Fact.WEIGHT] = _NEW_WORD_WEIGHT
    insert(index, np.array(new), np.full(len(new), len(tables.word_facts)))
    return tables._replace(word_index=index, word_facts=np.concatenate([tables.word_facts, facts]))
