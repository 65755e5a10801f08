"""The model-labelled lists that are kept with the source."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from jadwal.features.letters import fold
from jadwal.tagger.entity import EntityType

FOLDER = Path(__file__).parent / "data"


def listed_names() -> Iterator[tuple[str, EntityType]]:
    """Yield the names, nicknames and short forms that people type in posts."""
    for row in _rows("names"):
        yield row["name"], cast(EntityType, row["type"])


def word_classes() -> dict[str, int]:
    """Return a number for the class of each listed word: a given name, a title, and so on."""
    classes = {fold(row["word"]): row["class"] for row in _rows("word-classes")}
    numbers = {name: number for number, name in enumerate(sorted({*classes.values()}), 1)}
    return {word: numbers[name] for word, name in classes.items()}


def _rows(name: str) -> Iterator[dict[str, str]]:
    for path in sorted(FOLDER.glob(f"{name}*.tsv")):
        with path.open(encoding="utf-8", newline="") as file:
            yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
