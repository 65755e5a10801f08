"""The attributes that depend on a word's neighbours, or on the whole text."""

from jadwal.features.compiled import Array, kernel
from jadwal.features.keys import pair
from jadwal.features.phrases import note_phrases
from jadwal.features.tables import Tables
from jadwal.features.templates import Template, note

MOST_ATTRIBUTES = 15


@kernel
def describe_context(
    tokens: Array, words: Array, dialect: int, tables: Tables, matches: Array, attributes: Array
) -> None:
    """Write a `note`d list of attributes for each of a text's words."""
    last = len(words) - 1
    for position in range(len(words)):
        word, own = words[position], attributes[position]
        own[0] = 0
        note(own, Template.DIALECT, word["word_class"] << 8 | dialect << 1 | word["known"])
        if position < 2 or position == last:
            note(own, Template.EDGE, min(position, 2) << 1 | (position == last))
        if tokens[position]["hashtag"]:
            note(own, Template.HASHTAG, tokens[position]["hashtag"] << 8 | tokens[position]["kind"])
        if position > 0:
            before = words[position - 1]
            note(own, Template.WORD_PAIR, pair(before["bare"], word["whole"]))
            joined = word["proclitic"] > 0
            note(
                own, Template.CLUSTER_PAIR, before["cluster"] << 17 | word["cluster"] << 1 | joined
            )
            classes = before["word_class"] << 17 | word["word_class"] << 1
            if classes:
                note(own, Template.CLASS_PAIR, classes | joined)
    note_phrases(words, tables, matches, attributes)
