"""The model-labelled lists and spans that are kept with the source."""

import csv
import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import cast

from jadwal.features.letters import fold
from jadwal.tagger.entity import EntityType
from jadwal.tagger.example import Example, Span

FOLDER = Path(__file__).parent / "data"

_ALSO_COMMON = re.compile("title|head of|(name|place) or word")


def listed_names() -> Iterator[tuple[str, EntityType]]:
    """Yield the names, nicknames and short forms that people type in posts."""
    for row in _rows("names.tsv"):
        yield row["name"], cast(EntityType, row["type"])


def word_classes() -> dict[str, int]:
    """Return a number for the class of each listed word: a given name, a title, and so on."""
    classes = {fold(row["word"]): row["class"] for row in _rows("word-classes.tsv")}
    numbers = {name: number for number, name in enumerate(sorted({*classes.values()}), 1)}
    return {word: numbers[name] for word, name in classes.items()}


def proper_words() -> set[str]:
    """Return the words that say what a text is about, and nothing of how it is written."""
    rows = _rows("word-classes.tsv")
    return {fold(row["word"]) for row in rows if not _ALSO_COMMON.search(row["class"])}


def dialect_markers() -> dict[str, str]:
    """Return the words that give a dialect away."""
    return {fold(row["word"]): row["dialect"] for row in _rows("dialect-markers.tsv")}


def relabelled(texts: Iterable[str]) -> Iterator[Example]:
    """Yield those of the texts that we have spans for. They are stored under the text's hash."""
    labels = {row["text"]: row["spans"] for row in _rows("labels.tsv")}
    for text in texts:
        spans = labels.pop(hashlib.sha256(text.encode()).hexdigest()[:16], None)
        if spans is not None:
            yield Example(text, tuple(map(_span, spans.split())))


def _span(written: str) -> Span:
    start, end, type = written.split(":")
    return Span(int(start), int(end), cast(EntityType, type))


def _rows(name: str) -> Iterator[dict[str, str]]:
    with (FOLDER / name).open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
