"""Learns a correction: the CRF's loss on the user's labels, with a penalty on the change.

What keeps the base model from forgetting is how unevenly the penalty falls. The weights of a rare
word may move far, since little other text depends on them. Those of a common word, and those that
many words share, hardly may.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from jadwal.features.attributes import Describer
from jadwal.features.compiled import Array, kernel
from jadwal.features.keys import find
from jadwal.features.tables import Fact, Tables
from jadwal.features.templates import PLACE_MASK, REACH, Template, template_of
from jadwal.tagger.adaptation.correction import NO_CORRECTION, Correction, keys_of, with_words
from jadwal.tagger.bundle import Bundle
from jadwal.tagger.decoder import Decoder
from jadwal.tagger.example import Example
from jadwal.tagger.labels import LABELS, labels_of
from jadwal.tagger.lattice import Lattice, forward_backward
from jadwal.tagger.taught import words_of

#: The standard deviation of the prior on any weight's change, and what a rare word's own adds.
SHARED_FREEDOM, RARE_WORD_FREEDOM = 0.07, 2.0
#: The highest `Fact.FREQUENCY` of a rare word. Each step above it is five times as common.
RARE = 1
ITERATIONS = 20
#: Smaller changes are not worth their room, nor an attribute that cannot change by more than this.
LEAST_CHANGE, LEAST_REACH = 0.005, 0.045

_OWN = (Template.WORD, Template.BARE, Template.STEM)


class _Tokens(NamedTuple):
    """All the texts' tokens in a row. `matrix` has a one where a token has one of `attributes`."""

    attributes: Array
    matrix: csr_array
    base_scores: Array
    labels: Array
    frequencies: Array
    text_bounds: Array


def learn(bundle: Bundle, examples: Sequence[Example], boldness: float = 1.0) -> Correction:
    """A `boldness` below one lets every weight move less."""
    if not examples:
        return NO_CORRECTION
    words = _new_words(examples, bundle.tables)
    tables = with_words(bundle.tables, words)
    decoder = Decoder(tables, bundle.crf)
    tokens = _describe(examples, tables, decoder)
    freedom = boldness * _freedom(tokens)
    # Most attributes are too rare to gather a change worth keeping, and would only slow the fit.
    free = tokens.matrix.sum(axis=0) * freedom**2 >= LEAST_REACH
    tokens = tokens._replace(attributes=tokens.attributes[free], matrix=tokens.matrix[:, free])
    values = _fit(tokens, freedom[free], decoder.chain.odds)
    kept = np.abs(values).max(axis=1) >= LEAST_CHANGE
    return Correction(tokens.attributes[kept], values[kept].astype(np.float16), words)


def frequencies(tables: Tables, keys: Array) -> Array:
    """The `Fact.FREQUENCY` of each word; an unknown word has the first row, which is all zeros."""
    rows = np.array([find(tables.word_index, key) for key in keys.tolist()], np.int64)
    return np.asarray(tables.word_facts[np.maximum(rows, 0), Fact.FREQUENCY])


def _new_words(examples: Sequence[Example], tables: Tables) -> Array:
    """The words that open labelled names, but for those that are a proclitic on a known word."""
    names = {example.text[start:end] for example in examples for start, end, _ in example.spans}
    words = {word for name in names for word in words_of(name)[:1]}
    describer = Describer(tables, ())
    return keys_of(word for word in words if not describer.describe(word).words["proclitic"].any())


def _describe(examples: Sequence[Example], tables: Tables, decoder: Decoder) -> _Tokens:
    # A template that the base model does without would slow down the tagging of every word.
    used = [it for it in Template if decoder.scorer.weights.templates >> it & 1]
    describer = Describer(tables, [*used, *_OWN])
    texts = [describer.describe(example.text) for example in examples]
    every = np.concatenate([text.attributes for text in texts])
    attributes, columns = np.unique(every, return_inverse=True)
    rows = np.cumsum(np.concatenate([[0], *(np.diff(text.bounds) for text in texts)]))
    return _Tokens(
        attributes,
        csr_array((np.ones(len(columns)), columns, rows), (len(rows) - 1, len(attributes))),
        np.concatenate([decoder.label_scores(it.text)[:, : len(LABELS)] for it in examples]),
        np.concatenate(
            [labels_of(it, text.tokens) for it, text in zip(examples, texts, strict=True)]
        ),
        frequencies(tables, np.concatenate([text.words["bare"] for text in texts])),
        np.unique(np.cumsum([0, *(len(text.tokens) for text in texts)])),
    )


def _freedom(tokens: _Tokens) -> Array:
    """How far each attribute's weights may move."""
    attributes, matrix = tokens.attributes, tokens.matrix
    frequency = np.full(len(attributes), RARE, tokens.frequencies.dtype)
    np.maximum.at(frequency, matrix.indices, tokens.frequencies.repeat(np.diff(matrix.indptr)))
    own = np.isin(template_of(attributes), _OWN) & (attributes & PLACE_MASK == REACH)
    freedom: Array = SHARED_FREEDOM + own * RARE_WORD_FREEDOM / (1 + frequency - RARE)
    return freedom


def _fit(tokens: _Tokens, freedom: Array, odds: Array) -> Array:
    """Solve in units of each attribute's freedom, in which the penalty is even."""
    scale, gold = freedom[:, None], np.eye(len(LABELS))[tokens.labels]
    lattice = Lattice.for_length(np.diff(tokens.text_bounds).max(initial=1))
    marginals = np.empty_like(gold)

    def loss(flat: Array) -> tuple[float, Array]:
        change = flat.reshape(-1, len(LABELS))
        scores = tokens.base_scores + tokens.matrix @ (scale * change)
        partition = _marginals(scores, tokens.text_bounds, odds, lattice, marginals)
        gradient = scale * (tokens.matrix.T @ (marginals - gold)) + change
        return partition - (scores * gold).sum() + (change**2).sum() / 2, gradient.ravel()

    start, options = np.zeros(len(freedom) * len(LABELS)), {"maxiter": ITERATIONS, "maxcor": 5}
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options=options)
    values: Array = scale * best.x.reshape(-1, len(LABELS))
    return values


@kernel
def _marginals(scores: Array, bounds: Array, odds: Array, lattice: Lattice, out: Array) -> float:
    partition = 0.0
    for text in range(len(bounds) - 1):
        first, last = bounds[text], bounds[text + 1]
        partition += forward_backward(scores[first:last], odds, lattice)
        for token in range(last - first):
            for label in range(out.shape[1]):
                marginal = lattice.forward[token, label] * lattice.backward[token, label]
                out[first + token, label] = marginal
    return partition
