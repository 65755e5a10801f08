"""Names that a user has added or removed, laid over the names that the CRF finds."""

from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from jadwal.features.clitics import LENGTHS
from jadwal.features.compiled import Array, Record, kernel
from jadwal.features.keys import MISSING, find, insert, spell
from jadwal.features.phrases import BOUND_WORDS, word_key
from jadwal.features.scoring import Sheet
from jadwal.features.tokens import tokenise
from jadwal.tagger.entity import TYPES, EntityType

#: An added name gives way to a longer one around it that has this much confidence.
LONGER_NAME_WINS = 0.7

# What a key stands for, if not for a name of one of TYPES.
_REMOVED, _OPENING = len(TYPES), len(TYPES) + 1


class Taught(NamedTuple):
    """A key is that of a name's words run together, or of its opening words."""

    lookup: Array
    meanings: Array

    @classmethod
    def of(cls, names: Mapping[str, EntityType | None]) -> "Taught":
        """Take each spelling's type, or None for one that is no name."""
        meanings: dict[str, int] = {}
        for name, type in names.items():
            if not (words := words_of(name)):
                continue
            for opening in *accumulate(words), *filter(words[0].startswith, BOUND_WORDS):
                meanings.setdefault(opening, _OPENING)
            meanings["".join(words)] = TYPES.index(type) if type else _REMOVED
        keys = np.array([*map(word_key, meanings)], np.int64)
        # Nearly every look-up is of a word that is not there, which a sparse index tells at once.
        lookup = np.zeros(32 * len(keys) + 1, np.int64)
        insert(lookup, keys, np.arange(len(keys)))
        return cls(lookup, np.array([*meanings.values()], np.int64))


def words_of(name: str) -> list[str]:
    """A name's folded words, with the punctuation between them."""
    words = [token.word for token in tokenise(name) if token.word]
    inner = [at for at, word in enumerate(words) if word.isalnum()]
    return words[inner[0] : inner[-1] + 1] if inner else []


@kernel
def overlay(taught: Taught, count: int, sheet: Sheet, spans: Array, found: int, room: Array) -> int:
    """Change a text's `found` spans as the user has taught, and return their new number."""
    tokens = sheet.page.tokens
    for number in range(found):
        room[number] = spans[number]
    written = read = free = 0
    for first in range(count):
        word = sheet.words[first]
        rows = find(taught.lookup, word["whole"]), find(taught.lookup, word["bare"])
        if first < free or rows == (MISSING, MISSING):
            continue
        last, meaning, proclitic = _longest_match(taught, first, count, sheet)
        if meaning == _OPENING:
            continue
        start, end = tokens[first]["start"], tokens[last]["end"]
        while read < found and room[read]["end"] <= start:
            spans[written] = room[read]
            written, read = written + 1, read + 1
        if read < found and _outweighs(room[read], tokens[first], end, meaning):
            continue
        while read < found and room[read]["start"] < end:
            read += 1
        if meaning != _REMOVED:
            span = spans[written]
            span["start"] = sheet.page.origins[tokens[first]["first"] + LENGTHS[proclitic]]
            span["end"], span["type"], span["proclitic"] = end, meaning, proclitic
            span["confidence"] = 1
            written += 1
        free = last + 1
    for number in range(read, found):
        spans[written + number - read] = room[number]
    return written + found - read


@kernel
def _longest_match(taught: Taught, first: int, count: int, sheet: Sheet) -> tuple[int, int, int]:
    word, tokens = sheet.words[first], sheet.page.tokens
    last, meaning, proclitic = -1, _OPENING, 0
    for bare in range(1 + (word["proclitic"] > 0)):
        key = word["bare"] if bare else word["whole"]
        for position in range(first, count):
            token = tokens[position]
            if position > first:
                key = spell(key, sheet.page.letters, token["first"], token["last"])
            row = find(taught.lookup, key)
            if row == MISSING or token["first"] == token["last"]:
                break
            if taught.meanings[row] != _OPENING and position > last:
                last, meaning, proclitic = position, taught.meanings[row], bare * word["proclitic"]
    return last, meaning, proclitic


@kernel
def _outweighs(span: Record, first: Record, end: int, meaning: int) -> bool:
    around = span["start"] < first["end"] and span["end"] >= end
    longer = span["start"] < first["start"] or span["end"] > end
    sure = meaning == _REMOVED or span["confidence"] >= LONGER_NAME_WINS
    return bool(around and longer and sure)
