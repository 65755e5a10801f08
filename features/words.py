"""The attributes that depend on one word alone, and so can be scored once for each word."""

from typing import NamedTuple

import numpy as np

from jadwal.features import near, subwords
from jadwal.features.clitics import ELIDES, LENGTHS, bare_key, choose_proclitic
from jadwal.features.compiled import Array, Record, as_int, kernel
from jadwal.features.keys import EMPTY_KEY, MISSING, find, mix, spell
from jadwal.features.letters import ARABIC, LATIN
from jadwal.features.tables import FACT_TEMPLATES, PHRASE_TEMPLATES, Fact, PhraseFact, Tables
from jadwal.features.templates import Template, note

#: What the attributes of several words need to know about each of them.
WORD = np.dtype(
    [
        ("whole", np.int64),
        ("bare", np.int64),
        ("cluster", np.uint16),
        ("word_class", np.uint16),
        ("proclitic", np.uint8),
        ("known", np.bool_),
        ("whole_opens_phrase", np.bool_),
        ("bare_opens_phrase", np.bool_),
    ],
    align=True,
)

MOST_ATTRIBUTES = 63
_LONGEST_AFFIX = 4
BROWN_PREFIXES = (4, 5, 6, 7, 10, 13)
_ALEF, _LAM = map(ord, "ال")


class Scratch(NamedTuple):
    """Room for describing one word. `attributes` receives the result, as a `note`d list."""

    attributes: Array
    runs: Array
    distances: Array

    @classmethod
    def new(cls) -> "Scratch":
        attributes = np.empty(MOST_ATTRIBUTES + 1, np.int64)
        return cls(attributes, np.empty(subwords.MOST_RUNS, np.int64), near.distance_rows())


@kernel
def describe_word(
    token: Record, letters: Array, tables: Tables, templates: int, word: Record, scratch: Scratch
) -> None:
    """Fill in `word`, and list its attributes. Costly ones are made only if among `templates`."""
    attributes = scratch.attributes
    attributes[0] = 0
    letters = letters[token["first"] : token["last"]]
    # Folding shortens a run of three letters; an unknown word that ends in two is stretched too.
    doubled = token["kind"] == ARABIC and len(letters) > 3 and letters[-1] == letters[-2]
    if doubled and find(tables.word_index, token["key"]) == MISSING:
        letters = letters[:-1]
    whole = spell(EMPTY_KEY, letters, 0, len(letters)) if len(letters) else token["key"]
    proclitic = choose_proclitic(letters, tables.word_index, tables.word_facts)
    bare = bare_key(letters, proclitic) if proclitic else whole
    word["whole"], word["bare"], word["proclitic"] = whole, bare, proclitic

    note(attributes, Template.BIAS, 0)
    note(attributes, Template.WORD, whole)
    note(attributes, Template.BARE, bare)
    note(attributes, Template.PROCLITIC, spell(EMPTY_KEY, letters, 0, LENGTHS[proclitic]))
    _note_facts(tables, word, attributes)
    if token["spelling"]:
        note(attributes, Template.SPELLING, mix(bare, token["spelling"]))
        note(attributes, Template.SPELLING, token["spelling"])

    letters = letters[LENGTHS[proclitic] :]
    article = _article_length(letters, ELIDES[proclitic])
    length = min(len(letters) - article, 9)
    note(attributes, Template.SHAPE, token["kind"] << 8 | (article > 0) << 4 | length)
    if token["kind"] not in (ARABIC, LATIN):
        return
    stem = letters[article:]
    note(attributes, Template.STEM, spell(EMPTY_KEY, stem, 0, len(stem)))
    for length in range(1, min(_LONGEST_AFFIX, len(stem)) + 1):
        note(attributes, Template.PREFIX, spell(mix(EMPTY_KEY, article > 0), stem, 0, length))
        note(attributes, Template.SUFFIX, spell(EMPTY_KEY, stem, len(stem) - length, len(stem)))
    likeness = subwords.name_likeness(letters, tables.subword_scores, scratch.runs)
    note(attributes, Template.SUBWORD, likeness << 1 | word["known"])
    if not word["known"] and templates >> Template.NEAR_NAME.value & 1:
        one_edit, two_edits = near.near_names(letters, tables.name_trie, scratch.distances)
        note(attributes, Template.NEAR_NAME, 1 << 8 | one_edit)
        note(attributes, Template.NEAR_NAME, 2 << 8 | two_edits)


@kernel
def _article_length(letters: Array, elided: bool) -> int:
    if elided and letters[0] == _LAM:
        return 1
    return 2 if len(letters) > 3 and letters[0] == _ALEF and letters[1] == _LAM else 0


@kernel
def _note_facts(tables: Tables, word: Record, attributes: Array) -> None:
    row = find(tables.word_index, word["bare"])
    facts = tables.word_facts[max(row, 0)]  # the first row is all zeros
    word["known"] = facts[Fact.FREQUENCY] != 0
    word["cluster"], word["word_class"] = facts[Fact.COARSE_CLUSTER], facts[Fact.WORD_CLASS]
    for fact in range(Fact.FREQUENCY.value, len(facts)):
        if facts[fact] or fact == Fact.FREQUENCY:
            note(attributes, FACT_TEMPLATES[fact], fact << 16 | facts[fact])
    path = as_int(facts[Fact.BROWN_PATH])
    if path:
        depth = 0
        while path >> (depth + 1):
            depth += 1
        for length in BROWN_PREFIXES:
            if length <= depth:
                note(attributes, Template.BROWN_PREFIX, path >> (depth - length))

    phrase = tables.phrase_facts[max(find(tables.phrase_index, word["whole"]), 0)]
    word["whole_opens_phrase"] = word["proclitic"] and phrase[PhraseFact.CONTINUES]
    phrase = tables.phrase_facts[max(find(tables.phrase_index, word["bare"]), 0)]
    word["bare_opens_phrase"] = phrase[PhraseFact.CONTINUES]
    for fact in range(1, len(phrase)):
        if phrase[fact]:
            note(attributes, PHRASE_TEMPLATES[fact], phrase[fact])
