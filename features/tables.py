"""What is known about words and phrases before any text is labelled."""

from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

import numpy as np

from jadwal.features.compiled import Array
from jadwal.features.templates import Template


class Fact(IntEnum):
    """The columns of `Tables.word_facts`. Zero always means that nothing is known."""

    WEIGHT = 0  # how readily the spelling is a word without proclitics
    PROCLITIC = 1  # one more than the proclitic's number, where labelled names settle it
    BROWN_PATH = 2  # the start of the cluster's path, after a leading one bit
    FREQUENCY = 3  # this and all later facts become attributes as they stand
    COARSE_CLUSTER = 4
    CLUSTER = 5
    FINE_CLUSTER = 6
    SECOND_CLUSTER = 7
    PART_OF_PERSON = 8
    PART_OF_PLACE = 9
    PART_OF_ORGANISATION = 10
    TRANSLITERATION = 11
    PART_OF_SPEECH = 12
    INFLECTION = 13
    WORD_CLASS = 14
    TYPE_PRIOR = 15
    USAGE = 16
    BROWN = 17


class PhraseFact(IntEnum):
    """The columns of `Tables.phrase_facts`, for phrases of one word or more."""

    CONTINUES = 0  # a longer phrase starts with this one
    GAZETTEER = 1
    LISTED = 2
    CAPITALS = 3
    TYPE_BY_PHRASE = 4
    TYPE_BY_TITLE = 5


#: Each fact becomes an attribute of the template with its name, or of the one named here.
_SHARED = {
    "SECOND_CLUSTER": "CLUSTER",
    "PART_OF_PERSON": "NAME_PART",
    "PART_OF_PLACE": "NAME_PART",
    "PART_OF_ORGANISATION": "NAME_PART",
}
FACT_TEMPLATES, PHRASE_TEMPLATES = (
    np.array([Template.__members__.get(_SHARED.get(fact.name, fact.name), 0) for fact in facts])
    for facts in (Fact, PhraseFact)
)


class Tables(NamedTuple):
    """Arrays, each stored as a file of its name. An index finds a key's row in the facts."""

    alphabet: Array
    word_index: Array
    word_facts: Array
    phrase_index: Array
    phrase_facts: Array
    name_trie: Array
    subword_scores: Array
    dialect_attributes: Array
    dialect_values: Array

    @classmethod
    def files(cls) -> list[str]:
        return [f"{name}.npy" for name in cls._fields]

    @classmethod
    def load(cls, folder: Path) -> "Tables":
        return cls(*(np.load(folder / name) for name in cls.files()))

    def save(self, folder: Path) -> None:
        for name, array in zip(self.files(), self, strict=True):
            np.save(folder / name, array)
