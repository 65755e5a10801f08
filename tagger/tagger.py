"""The tagger that users call."""

import os
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from jadwal.features.dialect import DIALECTS
from jadwal.tagger.bundle import NAMES, SHIPPED, Bundle
from jadwal.tagger.decoder import Decoder
from jadwal.tagger.entity import Entity, Reading
from jadwal.tagger.manifest import MANIFEST
from jadwal.tagger.names.namer import Namer

_BATCH = 2048


class Tagger:
    """Finds people, places and organisations in Arabic text. Threads may share one."""

    def __init__(
        self, decoder: Decoder, namer: Namer, version: str, min_confidence: float = 0.0
    ) -> None:
        self.decoder = decoder
        self.namer = namer
        self.version = version
        self.min_confidence = min_confidence

    @classmethod
    def load(
        cls, directory: str | os.PathLike[str] | None = None, min_confidence: float = 0.0
    ) -> "Tagger":
        """Load the shipped model, or the one in `directory`, or the current one of a store."""
        if directory is not None and not Path(directory, MANIFEST).exists():
            from jadwal.tagger.adaptation.base import Base
            from jadwal.tagger.adaptation.store import Store

            if Store.is_at(Path(directory)):
                store = Store(Path(directory))
                current = store.pointer().current
                return Base.load().tagger(current, store.version(current), min_confidence)
        bundle = Bundle.load(SHIPPED if directory is None else Path(directory))
        namer = Namer.load(bundle.folder / NAMES)
        return cls(Decoder(bundle.tables, bundle.crf), namer, bundle.version, min_confidence)

    def tag(self, text: str) -> list[Entity]:
        """Return a text's entities, in order."""
        return self.read([text]).entities[0]

    def tag_many(self, texts: Iterable[str]) -> list[list[Entity]]:
        """Return each text's entities. This is several times faster than `tag` on each."""
        if isinstance(texts, str):
            raise TypeError("tag_many takes a list of texts; for one text, call tag")
        remaining = iter(texts)
        entities = []
        while batch := list(islice(remaining, _BATCH)):
            entities += self.read(batch).entities
        return entities

    def read(self, texts: list[str]) -> Reading:
        """Return the entities and dialects of one batch of texts."""
        decoded = self.decoder.decode(texts, self.min_confidence)
        return Reading(
            self.namer.entities(texts, decoded.spans, decoded.ends),
            [DIALECTS[dialect] for dialect in decoded.dialects],
            decoded.words,
            decoded.unknown_words,
        )
