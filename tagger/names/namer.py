"""Turning decoded spans into entities with names."""

from collections.abc import Sequence
from pathlib import Path

from jadwal.features.clitics import PROCLITICS
from jadwal.features.compiled import Array
from jadwal.features.letters import plain
from jadwal.tagger.entity import TYPES, Entity


class Namer:
    """Names an entity as it is spelled, without clitics, marks or stretching."""

    @classmethod
    def load(cls, folder: Path) -> "Namer":
        return cls()

    def entities(self, texts: Sequence[str], spans: Array, ends: list[int]) -> list[list[Entity]]:
        """Return each text's entities. Text `i` has the decoder's `spans[ends[i - 1]:ends[i]]`."""
        rows = spans.tolist()
        found: list[list[Entity]] = []
        first = 0
        for text, last in zip(texts, ends, strict=True):
            entities = []
            for start, end, type, proclitic, confidence in rows[first:last]:
                surface = text[start:end]
                name = PROCLITICS[proclitic].elided + plain(surface.replace("_", " "))
                entities.append(Entity(start, end, TYPES[type], surface, name, confidence))
            found.append(entities)
            first = last
        return found
