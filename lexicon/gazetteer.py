"""Name lists as tables: whole phrases, the words that are parts of names, and their trie."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import reduce

import numpy as np

from jadwal.features.compiled import Array
from jadwal.features.keys import build_index, pair
from jadwal.features.letters import ARABIC, DIGIT, LATIN
from jadwal.features.phrases import BOUND_WORDS, word_key
from jadwal.features.tables import Fact, PhraseFact
from jadwal.features.tokens import tokenise
from jadwal.tagger.entity import TYPES, EntityType

Phrase = tuple[str, ...]
#: Names, each with a bit for each of its TYPES.
Gazetteer = dict[Phrase, int]

LONGEST_NAME = 7
_SHORTEST_RUN_ON = 7
_PARTS = (Fact.PART_OF_PERSON, Fact.PART_OF_PLACE, Fact.PART_OF_ORGANISATION)


def as_phrase(text: str) -> Phrase:
    """Return a name's folded words, or none if it has more than words in it."""
    tokens = tokenise(text)
    if len(tokens) > LONGEST_NAME or any(t.kind not in (ARABIC, LATIN, DIGIT) for t in tokens):
        return ()
    return tuple(token.word for token in tokens)


def gazetteer(names: Iterable[tuple[str, EntityType]]) -> Gazetteer:
    """Return the names as phrases."""
    types: Gazetteer = defaultdict(int)
    for name, type in names:
        phrase = as_phrase(name)
        if len("".join(phrase)) > 1 and not "".join(phrase).isdigit():
            types[phrase] |= 1 << TYPES.index(type)
    return dict(types)


def with_variants(names: Gazetteer) -> Gazetteer:
    """Add each name's other spacings, among them the one that a hashtag without `_` has."""
    variants = dict(names)
    for phrase, types in names.items():
        apart = joined = " " + " ".join(phrase)
        for word in BOUND_WORDS:
            apart = apart.replace(f" {word}ال", f" {word} ال")
            joined = joined.replace(f" {word} ", f" {word}")
        spellings = [apart, joined]
        if len(phrase) <= 3 and len(run_on := "".join(phrase)) >= _SHORTEST_RUN_ON:
            spellings.append(run_on)
        for spelling in spellings:
            variant = tuple(spelling.split())
            variants[variant] = variants.get(variant, 0) | types
    return variants


def name_parts(names: Gazetteer) -> dict[Fact, dict[str, int]]:
    """Return, by type, how often each word opens a longer name and how often it follows in one."""
    columns = {}
    for bit, fact in enumerate(_PARTS):
        phrases = [phrase for phrase, types in names.items() if types >> bit & 1 and phrase[1:]]
        opening = Counter(phrase[0] for phrase in phrases)
        following = Counter(word for phrase in phrases for word in phrase[1:])
        columns[fact] = {
            word: _binned(opening[word]) * 4 + _binned(following[word])
            for word in opening | following
        }
    return columns


def name_words(names: Gazetteer) -> dict[str, int]:
    """Return the words that are a name, or part of a person's, with their type bits."""
    words: dict[str, int] = defaultdict(int)
    for phrase, types in names.items():
        for word in phrase:
            words[word] |= types if len(phrase) == 1 else types & 1
    return {word: types for word, types in words.items() if types}


def phrase_table(columns: Mapping[PhraseFact, Mapping[Phrase, int]]) -> tuple[Array, Array]:
    """Return the index of the phrases and of their openings, and the distinct rows of facts."""
    facts: dict[Phrase, list[int]] = defaultdict(lambda: [0] * len(PhraseFact))
    for fact, column in columns.items():
        for phrase, value in column.items():
            if phrase:
                facts[phrase][fact] = value
            for length in range(1, len(phrase)):
                facts[phrase[:length]][PhraseFact.CONTINUES] = 1
    phrases = sorted(facts)
    every_row = np.array([[0] * len(PhraseFact), *map(facts.get, phrases)], np.uint16)
    distinct, rows = np.unique(every_row, axis=0, return_inverse=True)
    keys = np.array([reduce(pair, map(word_key, phrase)) for phrase in phrases], np.int64)
    return build_index(keys, rows[1:]), distinct


def _binned(count: int) -> int:
    return min(1 + int(math.log(count, 4)), 3) if count else 0
