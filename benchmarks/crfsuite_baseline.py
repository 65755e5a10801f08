"""The plain way to tag: python-crfsuite, given every token's attributes as strings.

It has the shipped model's features, made by the same compiled code, so it is quicker than a
pipeline that makes them in Python would be. Its weights are learned once from the shipped model's
own labels on a few thousand posts, and kept in the cache folder.
Fewer weights only make it quicker.
"""

from itertools import pairwise
from pathlib import Path

import platformdirs
import pycrfsuite

from benchmarks.posts import distinct_posts
from jadwal import Tagger
from jadwal.features.attributes import Describer
from jadwal.tagger.bundle import Bundle
from jadwal.tagger.example import Example, Span
from jadwal.tagger.labels import LABELS, labels_of
from jadwal.tagger.recipe import Recipe


class Baseline:
    """The first one made on a machine needs the data folder, to train on."""

    def __init__(self, data: Path | None = None) -> None:
        bundle = Bundle.load()
        self._describer = Describer(bundle.tables, Recipe().templates)
        path = platformdirs.user_cache_path("jadwal") / f"baseline-{bundle.version}.crfsuite"
        if not path.exists():
            fit(self._sequences(data), path)
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open(str(path))

    def tag(self, text: str) -> list[tuple[int, int, str]]:
        described = self._describer.describe(text)
        labels = self._tagger.tag(_items(described))
        spans = []
        for token, label in zip(described.tokens.tolist(), labels, strict=True):
            if label[0] == "I" and spans:
                spans[-1] = (spans[-1][0], token[2], label[2:])
            elif label != "O":
                spans.append((token[1], token[2], label[2:]))
        return spans

    def _sequences(self, data):
        for example in self_labelled(data):
            described = self._describer.describe(example.text)
            yield _items(described), [LABELS[n] for n in labels_of(example, described.tokens)]


def self_labelled(data: Path) -> list[Example]:
    """Some posts, with the shipped model's names."""
    texts = distinct_posts(data, 6000)
    return [
        Example(text, tuple(Span(entity.start, entity.end, entity.type) for entity in entities))
        for text, entities in zip(texts, Tagger.load().tag_many(texts), strict=True)
    ]


def fit(sequences, path: Path) -> None:
    trainer = pycrfsuite.Trainer(verbose=False)
    for items, labels in sequences:
        trainer.append(items, labels)
    trainer.set_params({"c1": 0.1, "c2": 0.1, "max_iterations": 40})
    trainer.train(str(path))


def _items(described):
    names = [*map(hex, described.attributes.tolist())]
    return [names[first:last] for first, last in pairwise(described.bounds.tolist())]
