"""The kinds of CRF attribute, their windows, and the groups that are switched on together.

An attribute is one 64-bit key: a hash of its value, its template, and in the lowest bits its
place in the window. The numbering of templates is part of the model format: only append.
"""

from collections.abc import Iterable
from enum import IntEnum

from jadwal.features.compiled import Array, kernel
from jadwal.features.keys import pair


class Template(IntEnum):
    BIAS = 0
    WORD = 1
    BARE = 2
    STEM = 3
    PREFIX = 4
    SUFFIX = 5
    SHAPE = 6
    SPELLING = 7
    PROCLITIC = 8
    EDGE = 9
    HASHTAG = 10
    WORD_PAIR = 11
    COARSE_CLUSTER = 12
    CLUSTER = 13
    FINE_CLUSTER = 14
    CLUSTER_PAIR = 15
    BROWN = 16
    BROWN_PREFIX = 17
    GAZETTEER = 18
    NAME_PART = 19
    NEAR_NAME = 20
    CAPITALS = 21
    TRANSLITERATION = 22
    TYPE_BY_PHRASE = 23
    TYPE_BY_TITLE = 24
    PART_OF_SPEECH = 25
    INFLECTION = 26
    DIALECT = 27
    LISTED = 28
    WORD_CLASS = 29
    TYPE_PRIOR = 30
    SUBWORD = 31
    FREQUENCY = 32
    USAGE = 33
    CLASS_PAIR = 34


#: A word's attributes reach this many words to each side.
REACH = 2
WINDOW = 2 * REACH + 1

#: How far each template reaches; the rest describe their own word alone.
REACHES = {
    Template.WORD: 1,
    Template.BARE: 2,
    Template.STEM: 1,
    Template.SHAPE: 1,
    Template.PROCLITIC: 1,
    Template.HASHTAG: 1,
    Template.COARSE_CLUSTER: 2,
    Template.CLUSTER: 1,
    Template.FINE_CLUSTER: 1,
    Template.BROWN: 1,
    Template.GAZETTEER: 1,
    Template.NAME_PART: 1,
    Template.PART_OF_SPEECH: 1,
    Template.LISTED: 1,
    Template.WORD_CLASS: 2,
    Template.TYPE_PRIOR: 1,
    Template.USAGE: 1,
}

GROUPS = {
    "words": (
        Template.BIAS,
        Template.WORD,
        Template.BARE,
        Template.STEM,
        Template.PREFIX,
        Template.SUFFIX,
        Template.SHAPE,
        Template.SPELLING,
        Template.EDGE,
        Template.HASHTAG,
        Template.WORD_PAIR,
        Template.FREQUENCY,
    ),
    "morphology": (Template.PROCLITIC, Template.PART_OF_SPEECH, Template.INFLECTION),
    "word2vec": (
        Template.COARSE_CLUSTER,
        Template.CLUSTER,
        Template.FINE_CLUSTER,
        Template.CLUSTER_PAIR,
    ),
    "brown": (Template.BROWN, Template.BROWN_PREFIX),
    "gazetteer": (Template.GAZETTEER, Template.NAME_PART),
    "levenshtein": (Template.NEAR_NAME,),
    "capitalisation": (Template.CAPITALS,),
    "transliteration": (Template.TRANSLITERATION,),
    "knowledge-base": (Template.TYPE_BY_PHRASE, Template.TYPE_BY_TITLE),
    "dialect": (Template.DIALECT,),
    "lists": (Template.LISTED, Template.WORD_CLASS, Template.CLASS_PAIR),
    "priors": (Template.TYPE_PRIOR, Template.SUBWORD, Template.USAGE),
}

PLACE_MASK = 0b111
_TEMPLATE_SHIFT, _TEMPLATE_MASK, _VALUE_SHIFT = 3, 0b111111, 9


def template_of(attributes: Array) -> Array:
    """Return the template of each attribute."""
    return (attributes >> _TEMPLATE_SHIFT) & _TEMPLATE_MASK


def template_set(templates: Iterable[int]) -> int:
    """Return templates as the bits of one number, the form in which kernels take them."""
    return sum(1 << int(template) for template in set(templates))


@kernel
def is_among(key: int, templates: int) -> bool:
    """Tell whether an attribute's template is in a `template_set`."""
    return (templates >> ((key >> _TEMPLATE_SHIFT) & _TEMPLATE_MASK)) & 1 == 1


@kernel
def attribute(template: int, value: int) -> int:
    """Return the key of a template's value, with no place in the window yet."""
    number = template + 0  # Numba shifts an enum only once it is a plain number
    return pair(value, number) << _VALUE_SHIFT | number << _TEMPLATE_SHIFT


@kernel
def note(attributes: Array, template: int, value: int) -> None:
    """Append an attribute to a list whose first item is its length."""
    attributes[0] += 1
    attributes[attributes[0]] = attribute(template, value)
