"""Counting a corpus's words, and parting them from their proclitics."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from jadwal.features.clitics import PROCLITICS, choose_proclitic
from jadwal.features.compiled import Array
from jadwal.features.keys import build_index
from jadwal.features.letters import ARABIC, DIGIT, fold
from jadwal.features.phrases import as_letters, word_key
from jadwal.features.tables import Fact
from jadwal.features.tokens import tokenise
from jadwal.tagger.example import Example

END = "<end>"
_USES_TO_A_LABEL = 300


class Text(NamedTuple):
    """A corpus as numbers into `words`, which go from most to least frequent. END parts texts."""

    words: list[str]
    numbers: Array

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Text":
        numbers: dict[str, int] = defaultdict(lambda: len(numbers))
        stream = []
        for text in texts:
            for _, _, kind, word in tokenise(text):
                stream.append(
                    numbers["0" * min(len(word), 5) if kind == DIGIT else word or f"<{kind}>"]
                )
            stream.append(numbers[END])
        return cls(list(numbers), np.array(stream, np.int32))._by_frequency()

    @property
    def counts(self) -> Array:
        return np.bincount(self.numbers, minlength=len(self.words))

    def parted(self, splitter: "Splitter") -> "Text":
        """Return the corpus with each proclitic as a word of its own."""
        numbers: dict[str, int] = defaultdict(lambda: len(numbers))
        parts = np.full((len(self.words), 2), -1, np.int32)
        for number, word in enumerate(self.words):
            proclitic, bare = splitter.split(word)
            parts[number] = numbers[f"<{proclitic}+>"] if proclitic else -1, numbers[bare]
        stream = parts[self.numbers].ravel()
        return Text(list(numbers), stream[stream >= 0])._by_frequency()

    def _by_frequency(self) -> "Text":
        order = np.argsort(-self.counts, kind="stable")
        ranks = np.argsort(order).astype(np.int32)
        return Text([self.words[number] for number in order], ranks[self.numbers])


class Splitter:
    """Parts words as the tagger will, given each spelling's weight and the settled proclitics."""

    def __init__(self, weights: Mapping[str, int], settled: Mapping[str, int]) -> None:
        self.weights, self.settled = weights, settled
        self._index, self._facts = word_table(
            {Fact.WEIGHT: weights, Fact.PROCLITIC: {w: n + 1 for w, n in settled.items()}}
        )

    def split(self, word: str) -> tuple[str, str]:
        """Return a word's proclitic, and the bare word."""
        proclitic = PROCLITICS[choose_proclitic(as_letters(word), self._index, self._facts)]
        return proclitic.letters, proclitic.elided + word[len(proclitic.letters) :]


def word_table(columns: Mapping[Fact, Mapping[str, int]]) -> tuple[Array, Array]:
    """Return the index and the facts of all the words that the columns know."""
    words = sorted({word for column in columns.values() for word in column if is_spelled(word)})
    rows = {word: row for row, word in enumerate(words, 1)}
    facts = np.zeros((len(words) + 1, len(Fact)), np.uint16)
    for fact, column in columns.items():
        known = [word for word in column if word in rows]
        facts[[rows[word] for word in known], fact] = [column[word] for word in known]
    keys = np.array([*map(word_key, words)], np.int64)
    return build_index(keys, np.arange(1, len(words) + 1)), facts


def is_spelled(word: str) -> bool:
    """Tell a word from the stand-ins for proclitics, URLs and the like."""
    return len(word) == 1 or not word.startswith("<")


def weights_of(text: Text) -> dict[str, int]:
    """Return `Fact.WEIGHT` for the words seen more than once."""
    counts = zip(text.words, text.counts.tolist(), strict=True)
    return {word: _weight(count) for word, count in counts if count > 1}


def _weight(count: int) -> int:
    return round(4 * math.log(count)) + 8


def settle_proclitics(examples: Iterable[Example], weights: Mapping[str, int]) -> dict[str, int]:
    """Return the proclitic that each word most often has where it opens a labelled name."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        tokens = tokenise(example.text) if example.spans and not example.whole_words else []
        for token in tokens:
            for span in example.spans:
                if token.kind == ARABIC and token.start <= span.start < token.end:
                    votes[token.word][fold(example.text[token.start : span.start])] += 1
    settled = {}
    for word, counts in votes.items():
        letters, count = counts.most_common(1)[0]
        # One name that looks like a common word with a proclitic must not split that word.
        if letters and weights.get(word, 0) > _weight(count * _USES_TO_A_LABEL):
            continue
        rest = word[len(letters) :]
        fitting = {
            number: weights.get(proclitic.elided + rest, 0) - proclitic.cost
            for number, proclitic in enumerate(PROCLITICS)
            if proclitic.letters == letters and rest.startswith(proclitic.before) and len(rest) > 1
        }
        if fitting:
            settled[word] = max(fitting, key=fitting.__getitem__)
    return settled
