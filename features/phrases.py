"""Matching the tables' phrases of several words against a text, longest first."""

import numpy as np

from jadwal.features.compiled import Array, kernel
from jadwal.features.keys import EMPTY_KEY, MISSING, find, pair, spell
from jadwal.features.tables import PHRASE_TEMPLATES, PhraseFact, Tables
from jadwal.features.templates import note

#: People write these apart from the next word of a name, or run them into it.
BOUND_WORDS = ("عبد", "ابو")

#: For each fact: how far its matches have covered the text, and the longest match here.
MATCH = np.dtype([("covered", np.int64), ("end", np.int64), ("value", np.int64)])

_FIRST, _MIDDLE, _LAST = (place << 16 for place in (1, 2, 3))


def as_letters(word: str) -> Array:
    """Return a folded word in the form that the tokeniser writes."""
    return np.frombuffer(bytearray(word.encode("utf-16-le")), np.uint16)


def word_key(word: str) -> int:
    """Return the key of a folded word."""
    return spell(EMPTY_KEY, as_letters(word), 0, len(word))


@kernel
def note_phrases(words: Array, tables: Tables, matches: Array, attributes: Array) -> None:
    """Note on each word its place in the phrases that cover it.

    The index holds every opening of a phrase, so it is walked like a trie, a word at a step.
    """
    for fact in range(len(matches)):
        matches[fact]["covered"] = matches[fact]["end"] = 0
    for start in range(len(words) - 1):
        word = words[start]
        found = word["bare_opens_phrase"] and _walk(word["bare"], start, words, tables, matches)
        if word["whole_opens_phrase"]:
            found |= _walk(word["whole"], start, words, tables, matches)
        if not found:
            continue
        for fact in range(1, len(matches)):
            match, template = matches[fact], PHRASE_TEMPLATES[fact]
            if match["end"] > match["covered"]:
                match["covered"] = end = match["end"]
                for position in range(start, end):
                    place = (
                        _FIRST if position == start else _LAST if position == end - 1 else _MIDDLE
                    )
                    note(attributes[position], template, place | match["value"])


@kernel
def _walk(key: int, start: int, words: Array, tables: Tables, matches: Array) -> bool:
    found = False
    for position in range(start + 1, len(words)):
        key = pair(key, words[position]["whole"])
        row = find(tables.phrase_index, key)
        if row == MISSING:
            break
        for fact in range(1, len(matches)):
            match, value = matches[fact], tables.phrase_facts[row, fact]
            if value and match["covered"] <= start and position >= match["end"]:
                match["end"], match["value"], found = position + 1, value, True
        if not tables.phrase_facts[row, PhraseFact.CONTINUES]:
            break
    return found
