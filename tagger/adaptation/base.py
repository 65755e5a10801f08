"""The base model, and the taggers that corrections and versions make of it."""

import hashlib
import logging
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from jadwal.tagger.adaptation.correction import NO_CORRECTION, Correction, keys_of, with_words
from jadwal.tagger.adaptation.version import Names, Version
from jadwal.tagger.bundle import NAMES, SHIPPED, Bundle
from jadwal.tagger.decoder import Decoder
from jadwal.tagger.entity import EntityType
from jadwal.tagger.names.namer import Namer
from jadwal.tagger.tagger import Tagger
from jadwal.tagger.taught import Taught, words_of

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Base:
    bundle: Bundle
    namer: Namer

    @classmethod
    def load(cls, folder: Path = SHIPPED) -> "Base":
        return cls(Bundle.load(folder), Namer.load(folder / NAMES))

    @cached_property
    def plain(self) -> Tagger:
        return self.corrected(NO_CORRECTION)

    def corrected(self, correction: Correction) -> Tagger:
        """A tagger to judge a correction by, which users' names play no part in."""
        return Tagger(self._decoder(correction, Names()), self.namer, self.bundle.version)

    def tagger(self, id: str | None, version: Version, min_confidence: float = 0.0) -> Tagger:
        """The tagger of the version called `id`."""
        correction, name = NO_CORRECTION, id or self.bundle.version
        if version.lesson:
            correction = Correction.decode(version.lesson.correction)
            if version.lesson.base != self.bundle.version:
                correction = correction.carried_over()
                # It tags differently now, so its events name another model.
                name = hashlib.sha256(f"{id} {self.bundle.version}".encode()).hexdigest()[:8]
                log.info(
                    "Model %s was learned on another base model, and serves as %s on this one "
                    "until the next round of adaptation learns it anew",
                    *(id, name),
                )
        added = version.names.added
        namer = self.namer.with_overrides(added) if added else self.namer
        return Tagger(self._decoder(correction, version.names), namer, name, min_confidence)

    def _decoder(self, correction: Correction, names: Names) -> Decoder:
        types: dict[str, EntityType | None] = {
            spelling: name.type for name in names.added for spelling in (name.name, *name.aliases)
        }
        first_words = keys_of(word for spelling in types for word in words_of(spelling)[:1])
        tables = with_words(self.bundle.tables, np.union1d(first_words, correction.words))
        taught = Taught.of(types | dict.fromkeys(names.removed))
        return Decoder(tables, correction.added_to(self.bundle.crf), taught)
