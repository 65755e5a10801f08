"""A text's label scores: the weights of its attributes, summed once for each distinct word."""

from typing import NamedTuple

import numpy as np

from jadwal.features import context
from jadwal.features.compiled import Array, Record, kernel
from jadwal.features.dialect import likeliest
from jadwal.features.keys import mix, slot_of
from jadwal.features.machine import WIDTH, add_row, prefetch
from jadwal.features.phrases import MATCH
from jadwal.features.tables import PhraseFact, Tables
from jadwal.features.templates import WINDOW
from jadwal.features.tokens import Page, split
from jadwal.features.weights import Weights, add_scores, fetch_lookups, fetch_values
from jadwal.features.words import WORD, Scratch, describe_word

# A word has a row of scores for each place in the window, then one for the dialects.
_ROWS = WINDOW + 1
CACHE_SLOTS = 1 << 17


class Scorer(NamedTuple):
    """The tables and weights, with a cache of what each word adds to the words around it.

    A word has two possible slots in the cache. The first word to come, most likely a frequent one,
    keeps the first, and later ones replace each other in the second: a flood of new words can
    neither grow the cache nor empty it.
    """

    tables: Tables
    weights: Weights
    dialect_weights: Weights
    cached_keys: Array
    cached_words: Array
    cached_scores: Array

    @classmethod
    def of(cls, tables: Tables, weights: Weights) -> "Scorer":
        dialect_weights = Weights.of(tables.dialect_attributes, tables.dialect_values)
        return cls(tables, weights, dialect_weights, *cls.empty_cache(CACHE_SLOTS))

    def with_own_cache(self) -> "Scorer":
        """Return a scorer that another thread can use at the same time."""
        cache = self.empty_cache(CACHE_SLOTS)
        return Scorer(self.tables, self.weights, self.dialect_weights, *cache)

    @staticmethod
    def empty_cache(slots: int) -> tuple[Array, Array, Array]:
        scores = np.empty((slots * _ROWS, WIDTH), np.float32)
        return np.zeros(slots, np.int64), np.empty(slots, WORD), scores


class Sheet(NamedTuple):
    """Room for one text. `scores` has REACH rows of margin above and below the tokens' rows."""

    page: Page
    words: Array
    context: Array
    scores: Array
    dialect_scores: Array
    matches: Array
    scratch: Scratch

    @classmethod
    def for_length(cls, length: int) -> "Sheet":
        return cls(
            Page.for_length(length),
            np.empty(length, WORD),
            np.empty((length, context.MOST_ATTRIBUTES + 1), np.int64),
            np.empty((length + WINDOW, WIDTH), np.float32),
            np.empty((1, WIDTH), np.float32),
            np.empty(len(PhraseFact), MATCH),
            Scratch.new(),
        )


@kernel
def score_text(codes: Array, scorer: Scorer, sheet: Sheet) -> tuple[int, int]:
    """Fill the sheet for a text; return its number of tokens and its dialect."""
    tables = scorer.tables
    count = split(codes, tables.alphabet, tables.word_index, tables.word_facts, sheet.page)
    tokens, scores, cached = sheet.page.tokens, sheet.scores, scorer.cached_scores
    _clear(scores[: count + WINDOW])
    _clear(sheet.dialect_scores)
    for position in range(count):
        slot = _first_slot(_cache_key(tokens[position]), scorer.cached_keys)
        prefetch(scorer.cached_keys, slot)
        prefetch(scorer.cached_words, slot)
        for row in range(0, _ROWS, 2):
            prefetch(cached, slot * _ROWS + row)
    for position in range(count):
        key = _cache_key(tokens[position])
        slot = _first_slot(key, scorer.cached_keys)
        slot += scorer.cached_keys[slot] not in (key, 0)
        if scorer.cached_keys[slot] != key:
            scorer.cached_keys[slot] = key
            _score_word(position, slot, scorer, sheet)
        sheet.words[position] = scorer.cached_words[slot]
        for place in range(WINDOW):
            add_row(scores, position + place, cached, slot * _ROWS + place)
        add_row(sheet.dialect_scores, 0, cached, slot * _ROWS + WINDOW)

    dialect = likeliest(sheet.dialect_scores[0])
    words = sheet.words[:count]
    context.describe_context(tokens, words, dialect, tables, sheet.matches, sheet.context)
    for position in range(count):
        fetch_lookups(scorer.weights, sheet.context[position])
    for position in range(count):
        add_scores(scorer.weights, sheet.context[position], scores, position)
    return count, dialect


@kernel
def _cache_key(token: Record) -> int:
    return mix(token["key"], token["kind"] << 8 | token["spelling"])


@kernel
def _first_slot(key: int, cached_keys: Array) -> int:
    return slot_of(key, len(cached_keys) // 2) * 2


@kernel
def _score_word(position: int, slot: int, scorer: Scorer, sheet: Sheet) -> None:
    token, word = sheet.page.tokens[position], scorer.cached_words[slot]
    weights, attributes = scorer.weights, sheet.scratch.attributes
    describe_word(token, sheet.page.letters, scorer.tables, weights.templates, word, sheet.scratch)
    fetch_lookups(weights, attributes)
    rows = scorer.cached_scores[slot * _ROWS : (slot + 1) * _ROWS]
    _clear(rows)
    add_scores(scorer.dialect_weights, attributes, rows, WINDOW)
    fetch_values(weights, attributes)
    add_scores(weights, attributes, rows, 0)


@kernel
def _clear(scores: Array) -> None:
    for row in range(len(scores)):
        for column in range(WIDTH):
            scores[row, column] = 0
