"""What unlabelled text says about words: counts, vectors and clusters."""

import random
from typing import NamedTuple

import numpy as np

from jadwal.features.compiled import Array
from jadwal.features.tables import Fact
from jadwal.features.words import BROWN_PREFIXES
from jadwal.lexicon.brown import brown_clusters
from jadwal.lexicon.vectors import clusters, word_vectors
from jadwal.lexicon.vocabulary import Splitter, Text, settle_proclitics, weights_of
from jadwal.tagger.example import Example

_BROWN_CLUSTERS = 400


class Distribution(NamedTuple):
    """`words` are the bare words that have `vectors`; `facts` has a column for each clustering."""

    splitter: Splitter
    words: list[str]
    vectors: Array
    facts: dict[Fact, dict[str, int]]


def learn_distribution(texts: list[str], examples: list[Example], seed: int) -> Distribution:
    """Learn from texts, with the proclitics that the examples' spans leave out."""
    texts = list(dict.fromkeys(texts))
    random.Random(seed).shuffle(texts)
    written = Text.of(texts)
    weights = weights_of(written)
    splitter = Splitter(weights, settle_proclitics(examples, weights))
    text = written.parted(splitter)
    # A narrow window groups words by their role, and a wide one by their subject.
    roles, subjects = word_vectors(text, 2, 6, seed), word_vectors(text, 6, 4, seed)
    return group_words(text, splitter, roles, subjects, seed)


def group_words(
    text: Text, splitter: Splitter, roles: Array, subjects: Array, seed: int
) -> Distribution:
    """Cluster the words that have vectors."""
    vectors = np.hstack([roles, subjects])
    brown, paths = brown_clusters(text.numbers, clusters(roles, _BROWN_CLUSTERS, seed) - 1)
    path_numbers = np.array([int("1" + path[: max(BROWN_PREFIXES)], 2) for path in paths])
    columns = {
        Fact.FREQUENCY: np.log(text.counts[: len(vectors)]) // np.log(5) + 1,
        Fact.COARSE_CLUSTER: clusters(roles, 100, seed),
        Fact.CLUSTER: clusters(vectors, 500, seed),
        Fact.FINE_CLUSTER: clusters(vectors, 2000, seed),
        Fact.SECOND_CLUSTER: clusters(subjects, 1000, seed),
        Fact.BROWN: brown + 1,
        Fact.BROWN_PATH: path_numbers[brown],
    }
    words = text.words[: len(vectors)]
    facts = {
        fact: dict(zip(words, column.astype(int).tolist(), strict=True))
        for fact, column in columns.items()
    }
    return Distribution(splitter, words, vectors, facts)
