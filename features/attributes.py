"""A text's attributes as a list for each token, which is what training takes."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from jadwal.features import context, words
from jadwal.features.compiled import Array, kernel
from jadwal.features.scoring import Scorer, Sheet, score_text
from jadwal.features.tables import Tables
from jadwal.features.templates import REACH, REACHES, Template, is_among, template_of, template_set
from jadwal.features.tokens import code_points
from jadwal.features.weights import Weights

_REACHES = np.array([REACHES.get(template, 0) for template in Template])
_MOST_OWN = words.MOST_ATTRIBUTES + context.MOST_ATTRIBUTES


class Described(NamedTuple):
    """A text's tokens and words; token `i` has `attributes[bounds[i]:bounds[i + 1]]`."""

    tokens: Array
    words: Array
    bounds: Array
    attributes: Array


class Describer:
    """Lists the attributes of the given templates. Use one in each thread."""

    def __init__(self, tables: Tables, templates: Iterable[int]) -> None:
        self._templates = template_set(templates)
        nothing = Weights.of(np.empty(0, np.int64), np.empty((0, 0)))
        self._scorer = Scorer.of(tables, nothing)

    def describe(self, text: str) -> Described:
        sheet = Sheet.for_length(len(text))
        count, _ = score_text(code_points(text), self._scorer, sheet)
        own = np.empty((count, _MOST_OWN + 1), np.int64)
        total = _list_own(self._scorer.tables, self._templates, sheet, own)
        bounds, attributes = np.empty(count + 1, np.int64), np.empty(total, np.int64)
        _spread(own, bounds, attributes)
        tokens, found = sheet.page.tokens[:count].copy(), sheet.words[:count].copy()
        return Described(tokens, found, bounds, attributes[: bounds[-1]])


_template_of = kernel(template_of)


@kernel
def _list_own(tables: Tables, templates: int, sheet: Sheet, own: Array) -> int:
    total = 0
    for position in range(len(own)):
        token, word = sheet.page.tokens[position], sheet.words[position]
        words.describe_word(token, sheet.page.letters, tables, templates, word, sheet.scratch)
        count = 0
        for noted in (sheet.scratch.attributes, sheet.context[position]):
            for attribute in noted[1 : noted[0] + 1]:
                if is_among(attribute, templates):
                    count += 1
                    own[position, count] = attribute
                    total += 2 * _REACHES[_template_of(attribute)] + 1
        own[position, 0] = count
    return total


@kernel
def _spread(own: Array, bounds: Array, attributes: Array) -> None:
    bounds[0] = written = 0
    for position in range(len(own)):
        for source in range(max(position - REACH, 0), min(position + REACH + 1, len(own))):
            for attribute in own[source, 1 : own[source, 0] + 1]:
                if abs(position - source) <= _REACHES[_template_of(attribute)]:
                    attributes[written] = attribute | (position - source + REACH)
                    written += 1
        bounds[position + 1] = written
