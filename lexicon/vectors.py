"""Word vectors from word2vec, and their k-means clusters."""

from collections.abc import Callable, Iterator

import numpy as np
from gensim.models import Word2Vec
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize
from tqdm import tqdm

from jadwal.features.compiled import Array
from jadwal.lexicon.vocabulary import END, Text

LEAST_COUNT = 3
_WORDS_TO_FIT = 40_000


def word_vectors(text: Text, window: int, epochs: int, seed: int) -> Array:
    """Return a unit vector for each word seen LEAST_COUNT times, in the order of `text.words`."""
    counts = text.counts
    words = text.words[: (counts >= LEAST_COUNT).sum()]
    # More than one worker would make the result depend on the threads' timing.
    model = Word2Vec(
        vector_size=96, window=window, sg=1, sample=1e-4, min_count=1, workers=1, seed=seed
    )
    model.build_vocab_from_freq(dict(zip(words, counts.tolist(), strict=False)))
    with tqdm(
        desc="word2vec", total=epochs * len(text.numbers), unit_scale=True, disable=None
    ) as bar:
        model.train(_Sentences(text, bar.update), total_words=len(text.numbers), epochs=epochs)
    vectors = model.wv[words]
    unit: Array = normalize(vectors - vectors.mean(axis=0))
    return unit


def clusters(vectors: Array, count: int, seed: int) -> Array:
    """Return each word's cluster, counted from one. The frequent words place the centres."""
    means = KMeans(
        min(count, len(vectors)), init="random", n_init=1, max_iter=25, random_state=seed
    )
    nearest: Array = means.fit(vectors[:_WORDS_TO_FIT]).predict(vectors)
    return nearest + 1


class _Sentences:
    def __init__(self, text: Text, advance: Callable[[int], object]) -> None:
        self._words = np.array(text.words, object)
        self._texts = np.split(text.numbers, np.flatnonzero(text.numbers == text.words.index(END)))
        self._advance = advance

    def __iter__(self) -> Iterator[list[str]]:
        for numbers in self._texts:
            self._advance(len(numbers))
            yield self._words[numbers].tolist()
