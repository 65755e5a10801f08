"""Turning decoded spans into entities with their canonical, English and French names."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import itemgetter
from pathlib import Path

import numpy as np

from jadwal.features.clitics import PROCLITICS
from jadwal.features.compiled import Array
from jadwal.tagger.entity import TYPES, Entity, EntityType
from jadwal.tagger.names.entry import WELL_KNOWN
from jadwal.tagger.names.keys import name_key
from jadwal.tagger.names.lexicon import Lexicon
from jadwal.tagger.names.meaning import Meaning, Names, meaning_of
from jadwal.tagger.names.overrides import MAX_NAME_LENGTH, Overridden, Override
from jadwal.tagger.names.people import is_surname

#: The most spellings that are remembered for each type.
CACHE_SIZE = 20_000

# After the preposition ل, a name that opens with ل may or may not have lost letters.
_AFTER_LAM = ("", "ا", "ال")
_OPENINGS: list[tuple[str, ...]] = [
    (p.elided, *(o for o in _AFTER_LAM if o != p.elided and p.letters.endswith("ل")))
    for p in PROCLITICS
]
_KINDS = [(type, openings) for openings in dict.fromkeys(_OPENINGS) for type in TYPES]
_FIRST_KIND = np.array([_KINDS.index((TYPES[0], openings)) for openings in _OPENINGS])
_TYPES, _PERSON = np.array(TYPES, object), TYPES.index("PER")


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
        if not len(spans):
            return [[] for _ in texts]
        # A column at a time, so that the loops over every span run in C.
        owners = np.searchsorted(ends, np.arange(len(spans)), "right")
        starts, stops, sources = spans["start"].tolist(), spans["end"].tolist(), owners.tolist()
        surfaces = [texts[n][a:b] for n, a, b in zip(sources, starts, stops, strict=True)]
        kinds = (_FIRST_KIND[spans["proclitic"]] + spans["type"]).tolist()
        caches = self._caches
        meanings = [
            caches[kind].get(surface) or self._learn(surface, kind)
            for surface, kind in zip(surfaces, kinds, strict=True)
        ]
        named = [
            meaning.near(texts[sources[n]], starts[n], stops[n])
            if meaning.bearers
            else meaning.names
            for n, meaning in enumerate(meanings)
        ]
        is_person = spans["type"] == _PERSON
        for text in np.flatnonzero(np.bincount(owners[is_person]) > 1).tolist():
            _join_surnames(range(ends[text - 1] if text else 0, ends[text]), meanings, named)
        names, english, french = (map(itemgetter(n), named) for n in range(3))
        types, confidences = _TYPES[spans["type"]].tolist(), spans["confidence"].tolist()
        flat = list(
            map(Entity, starts, stops, types, surfaces, names, confidences, english, french)
        )
        return [flat[first:last] for first, last in pairwise([0, *ends])]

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


def _join_surnames(places: range, meanings: list[Meaning], named: list[Names]) -> None:
    """Give a text's lone surname the names of the one full name in it that ends so."""
    lone, given = [], set()
    bearers: dict[str, set[Names]] = {}
    for place in places:
        units = meanings[place].units
        if len(units) == 1:
            lone.append((place, units[0]))
        elif units:
            bearers.setdefault(units[-1], set()).add(named[place])
            given.add(units[0] if units[0] != units[-1] else "")
    for place, unit in lone if bearers else ():
        if len(bearers.get(unit, ())) == 1 and is_surname(unit) and unit not in given:
            (named[place],) = bearers[unit]
