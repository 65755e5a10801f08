"""The texts in a data folder, without those that are kept for scoring."""

import gzip
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from jadwal.features.letters import fold
from jadwal.lexicon.bilingual.articles import read_articles
from jadwal.tagger.annotations import read
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.example import Example

_NOT_ARABIC = re.compile("[^ء-ي]+")


class RawPost(NamedTuple):
    source: str
    dialect: str
    text: str


class DataFolder:
    """A folder laid out as docs/training.md describes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not (path / "ner").is_dir():
            raise JadwalError(f"{path} is not a data folder: it has no ner/ (see docs/training.md)")

    def scoring_set(self, name: str) -> list[Example]:
        """Return a labelled set as it stands."""
        files = sorted((self.path / "ner").glob(f"{name}.*"))
        if not files:
            raise JadwalError(f"{self.path / 'ner'} has no set called {name}")
        return read(*files).examples

    def training_set(self, name: str) -> list[Example]:
        """Return a labelled set, less any text that a validation or test set also has."""
        return [example for example in self.scoring_set(name) if not self.is_held_out(example.text)]

    def is_held_out(self, text: str) -> bool:
        return _essence(text) in self._held_out

    @cached_property
    def _held_out(self) -> set[str]:
        files = [*self.path.glob("ner/*-test.*"), *self.path.glob("ner/*-valid.*")]
        return {_essence(example.text) for file in files for example in read(file).examples}

    def all_posts(self) -> Iterator[RawPost]:
        with gzip.open(
            self.path / "text/posts.tsv.gz", "rt", encoding="utf-8", newline="\n"
        ) as file:
            next(file)
            yield from (RawPost(*line.rstrip("\n").split("\t", 2)) for line in file)

    @cached_property
    def posts(self) -> list[RawPost]:
        """The unlabelled posts that may be learned from."""
        return [post for post in self.all_posts() if not self.is_held_out(post.text)]

    def articles(self) -> Iterator[str]:
        """Yield the paragraphs of the Wikipedia articles."""
        for article in read_articles(self.path):
            yield from article.paragraphs


def _essence(text: str) -> str:
    """What two copies of a post share: its Arabic letters."""
    return _NOT_ARABIC.sub("", fold(text)) or text
