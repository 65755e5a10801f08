"""How likely each word is to be a name, by its spelling, its vector and its use."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold
from sklearn.neural_network import MLPClassifier

from jadwal.features import subwords
from jadwal.features.compiled import Array
from jadwal.features.phrases import as_letters
from jadwal.features.tokens import tokenise, write_page
from jadwal.lexicon.vocabulary import Splitter
from jadwal.tagger.entity import TYPES
from jadwal.tagger.example import Example
from jadwal.tagger.labels import LABELS, labels_of

#: For each bare word, how often it has each of the LABELS.
Uses = dict[str, Array]


def count_uses(examples: Iterable[Example], splitter: Splitter) -> Uses:
    """Count the labels of each word."""
    counts: Counter[tuple[str, int]] = Counter()
    for example in examples:
        labels = labels_of(example, write_page(example.text).tokens).tolist()
        counts.update(zip((token.word for token in tokenise(example.text)), labels, strict=True))
    uses: Uses = defaultdict(lambda: np.zeros(len(LABELS)))
    for (word, label), count in counts.items():
        if word:
            uses[splitter.split(word)[1]][label] += count
    return dict(uses)


def usage(uses: Uses) -> dict[str, int]:
    """Return each word's commonest label in a name, with its binned share and count."""
    column = {}
    for word, counts in uses.items():
        label, total = 1 + int(counts[1:].argmax()), counts.sum()
        share = int(np.digitize(counts[1:].sum() / total, (0.02, 0.15, 0.45, 0.8)))
        column[word] = 1 + (label * (share > 0) * 8 + share) * 4 + min(int(math.log(total, 3)), 2)
    return column


def type_priors(words: Sequence[str], vectors: Array, uses: Uses, seed: int) -> dict[str, int]:
    """Return the type that each word's vector suggests, with its binned probability.

    No word's own labels go into its prior, or the CRF would trust the prior too far.
    """
    counts = np.array([uses.get(word, np.zeros(len(LABELS))) for word in words])
    by_type = np.column_stack([counts[:, 0], counts[:, 1::2] + counts[:, 2::2]])
    labelled = by_type.sum(axis=1) > 0
    probabilities = np.zeros_like(by_type)
    for rest, fold in KFold(4, shuffle=True, random_state=seed).split(vectors):
        rest = rest[labelled[rest]]
        network = MLPClassifier((128,), alpha=0.03, batch_size=256, random_state=seed)
        for _ in range(8):
            network.partial_fit(
                vectors[rest], by_type[rest].argmax(axis=1), classes=range(len(TYPES) + 1)
            )
        probabilities[fold] = network.predict_proba(vectors[fold])
    odds = np.digitize(1 - probabilities[:, 0], (0.01, 0.04, 0.12, 0.3, 0.5, 0.7, 0.85, 0.94))
    types = (1 + probabilities[:, 1:].argmax(axis=1)) * (odds > 1)
    return dict(zip(words, 1 + odds * 4 + types, strict=True))


def subword_scores(name_words: Mapping[str, int], common_words: Iterable[str]) -> Array:
    """Return the scores by which runs of letters tell each type's words from common ones."""
    words = sorted({*name_words, *common_words})
    room = np.empty(subwords.MOST_RUNS, np.int64)
    runs = [room[: subwords.find_runs(as_letters(word), room)].copy() for word in words]
    slots, bounds = np.concatenate(runs), np.cumsum([0, *map(len, runs)])
    evidence = sparse.csr_matrix((np.ones(len(slots)), slots, bounds), (len(words), subwords.SLOTS))
    types = np.array([name_words.get(word, 0) for word in words])
    scores = np.zeros((subwords.SLOTS, len(TYPES)))
    for bit in range(len(TYPES)):
        rows = (types == 0) | (types >> bit & 1 == 1)
        # The strong penalty keeps the scores from learning the listed words by heart.
        model = LogisticRegression(C=0.05, fit_intercept=False, max_iter=40, tol=1e-3)
        scores[:, bit] = model.fit(evidence[rows], types[rows] > 0).coef_[0]
    return np.clip(np.rint(scores * subwords.SCALE), -127, 127).astype(np.int8)
