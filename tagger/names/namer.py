"""Turning decoded spans into entities with their canonical, English and French names."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from jadwal.features.clitics import PROCLITICS
from jadwal.features.compiled import Array
from jadwal.tagger.entity import TYPES, Entity, EntityType
from jadwal.tagger.names.entry import WELL_KNOWN
from jadwal.tagger.names.keys import name_key
from jadwal.tagger.names.lexicon import Lexicon
from jadwal.tagger.names.meaning import Meaning, meaning_of
from jadwal.tagger.names.overrides import MAX_NAME_LENGTH, Overridden, Override
from jadwal.tagger.names.people import is_surname

#: The most spellings that are remembered for each type.
CACHE_SIZE = 10_000

# After the preposition ل, a name that opens with ل may or may not have lost letters.
_AFTER_LAM = ("", "ا", "ال")
_OPENINGS: list[tuple[str, ...]] = [
    (p.elided, *(o for o in _AFTER_LAM if o != p.elided and p.letters.endswith("ل")))
    for p in PROCLITICS
]
_KINDS = [(type, openings) for openings in dict.fromkeys(_OPENINGS) for type in TYPES]
_FIRST_KIND = np.array([_KINDS.index((TYPES[0], openings)) for openings in _OPENINGS])


class Namer:
    """Safe to share between threads: its caches hold only what any of them would work out."""

    def __init__(self, lexicon: Lexicon, overrides: Iterable[Override] = ()) -> None:
        self._overrides = tuple(overrides)
        self.names = Overridden(lexicon, self._overrides)
        self._caches: list[dict[str, Meaning]] = [{} for _ in _KINDS]

    @classmethod
    def load(cls, folder: Path) -> "Namer":
        return cls(Lexicon.load(folder))

    def with_overrides(self, overrides: Iterable[Override]) -> "Namer":
        """A namer with the same lexicon, and these names on top of any that this one has."""
        return Namer(self.names.lexicon, (*self._overrides, *overrides))

    def entities(self, texts: Sequence[str], spans: Array, ends: list[int]) -> list[list[Entity]]:
        """Return each text's entities. Text `i` has the decoder's `spans[ends[i - 1]:ends[i]]`."""
        caches = self._caches
        kinds = (_FIRST_KIND[spans["proclitic"]] + spans["type"]).tolist()
        rows = zip(spans.tolist(), kinds, strict=True)
        found: list[list[Entity]] = []
        for text, (first, last) in zip(texts, pairwise([0, *ends]), strict=True):
            entities: list[Entity] = []
            found.append(entities)
            if first == last:
                continue
            people: list[tuple[int, tuple[str, ...]]] = []
            for index in range(last - first):
                (start, end, type, _, confidence), kind = next(rows)
                surface = text[start:end]
                meaning = caches[kind].get(surface) or self._learn(surface, kind)
                name, en, fr = meaning.near(text, start, end) if meaning.bearers else meaning.names
                entities.append(Entity(start, end, TYPES[type], surface, name, confidence, en, fr))
                if meaning.units:
                    people.append((index, meaning.units))
            if len(people) > 1:
                _join_surnames(entities, people)
        return found

    def _learn(self, surface: str, kind: int) -> Meaning:
        type, openings = _KINDS[kind]
        opening = openings[0]
        if len(openings) > 1 and surface.startswith("ل"):
            opening = next((o for o in openings if self._is_well_known(o + surface, type)), opening)
        meaning = meaning_of(opening + surface, type, self.names)
        if len(surface) <= MAX_NAME_LENGTH:
            cache = self._caches[kind]
            if len(cache) >= (CACHE_SIZE if kind < len(TYPES) else CACHE_SIZE // 10):
                cache.clear()
            cache[surface] = meaning
        return meaning

    def _is_well_known(self, spelling: str, type: EntityType) -> bool:
        entries = self.names.find(name_key(spelling))
        return any(entry.type == type and entry.source in WELL_KNOWN for entry in entries)


def _join_surnames(entities: list[Entity], people: list[tuple[int, tuple[str, ...]]]) -> None:
    """Give a lone surname the names of the one full name in the text that ends with it."""
    lone = [(index, units[0]) for index, units in people if len(units) == 1]
    if not 0 < len(lone) < len(people):
        return
    bearers: dict[str, dict[str, Entity]] = {}
    for index, units in people:
        if len(units) > 1:
            bearers.setdefault(units[-1], {})[entities[index].name] = entities[index]
    given = {units[0] for _, units in people if len(units) > 1 and units[0] != units[-1]}
    for index, unit in lone:
        if len(bearers.get(unit, ())) == 1 and is_surname(unit) and unit not in given:
            (full,) = bearers[unit].values()
            entities[index] = replace(entities[index], name=full.name, en=full.en, fr=full.fr)
