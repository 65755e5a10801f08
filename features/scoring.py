"""A text's label scores: the weights of its attributes, summed once for each distinct word."""

from typing import NamedTuple

import numpy as np

from jadwal.features import context
from jadwal.features.alphabet import alphabet
from jadwal.features.compiled import Array, kernel
from jadwal.features.dialect import likeliest
from jadwal.features.keys import mix, slot_of
from jadwal.features.phrases import MATCH
from jadwal.features.tables import PhraseFact, Tables
from jadwal.features.templates import WINDOW
from jadwal.features.tokens import Page, split
from jadwal.features.weights import WIDTH, Weights, add_scores
from jadwal.features.words import WORD, Scratch, describe_word


class Scorer(NamedTuple):
    """The tables and weights, with a cache of what each word adds to the words around it.

    The cache has one slot for each hash, so a flood of new words replaces rows and never grows
    it. A row holds the scores at each place in the window, then the dialects' scores.
    """

    alphabet: Array
    tables: Tables
    weights: Weights
    dialect_weights: Weights
    cached_keys: Array
    cached_words: Array
    cached_scores: Array

    @classmethod
    def of(cls, tables: Tables, weights: Weights, slots: int = 1 << 17) -> "Scorer":
        return cls(
            alphabet(),
            tables,
            weights,
            Weights.of(tables.dialect_attributes, tables.dialect_values),
            np.zeros(slots, np.int64),
            np.empty(slots, WORD),
            np.empty((slots, WINDOW + 1, WIDTH), np.float32),
        )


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
            np.empty(WIDTH, np.float32),
            np.empty(len(PhraseFact), MATCH),
            Scratch.new(),
        )


@kernel
def score_text(codes: Array, scorer: Scorer, sheet: Sheet) -> tuple[int, int]:
    """Fill the sheet for a text; return its number of tokens and its dialect."""
    count = split(codes, scorer.alphabet, sheet.page)
    tokens, scores, cached = sheet.page.tokens, sheet.scores, scorer.cached_scores
    _clear(scores[: count + WINDOW])
    for column in range(WIDTH):
        sheet.dialect_scores[column] = 0
    for position in range(count):
        key = mix(tokens[position]["key"], tokens[position]["spelling"] + 1)
        slot = slot_of(key, len(cached))
        if scorer.cached_keys[slot] != key:
            scorer.cached_keys[slot] = key
            _score_word(position, slot, scorer, sheet)
        sheet.words[position] = scorer.cached_words[slot]
        for place in range(WINDOW):
            for column in range(WIDTH):
                scores[position + place, column] += cached[slot, place, column]
        for column in range(WIDTH):
            sheet.dialect_scores[column] += cached[slot, WINDOW, column]
    dialect = likeliest(sheet.dialect_scores)
    words = sheet.words[:count]
    context.describe_context(tokens, words, dialect, scorer.tables, sheet.matches, sheet.context)
    for position in range(count):
        add_scores(scorer.weights, sheet.context[position], scores, position)
    return count, dialect


@kernel
def _score_word(position: int, slot: int, scorer: Scorer, sheet: Sheet) -> None:
    token, word = sheet.page.tokens[position], scorer.cached_words[slot]
    templates = scorer.weights.templates
    describe_word(token, sheet.page.letters, scorer.tables, templates, word, sheet.scratch)
    row = scorer.cached_scores[slot]
    _clear(row)
    add_scores(scorer.weights, sheet.scratch.attributes, row, 0)
    add_scores(scorer.dialect_weights, sheet.scratch.attributes, row, WINDOW)


@kernel
def _clear(scores: Array) -> None:
    for row in range(len(scores)):
        for column in range(WIDTH):
            scores[row, column] = 0
