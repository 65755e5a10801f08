"""Merge entries from many sources, so that a spelling of one type means one entity."""

from msgspec.structs import replace

from jadwal.tagger.entity import EntityType
from jadwal.tagger.names.entry import WELL_KNOWN, Entry
from jadwal.tagger.names.keys import name_key

_FRENCH_RANK = {"": 0, "copied": 1, "text": 2, "model": 3, "list": 3, "user": 4}
_CLUB = "نادي "


class Merged:
    """Entries are added from the most trusted to the least; the first keeps a spelling."""

    def __init__(self, entries: list[Entry]) -> None:
        """Start from entries that may share spellings, as the well-known ones do."""
        self.entries: list[Entry] = []
        self._owners: dict[tuple[EntityType, str], int] = {}
        self._by_english: dict[tuple[EntityType, str], int] = {}
        self._by_name: dict[tuple[EntityType, str], int] = {}
        for entry in entries:
            self._append(entry)

    def add(self, entry: Entry) -> None:
        key, english = name_key(entry.name), (entry.type, name_key(entry.en or ""))
        if (owner := self._owners.get((entry.type, key))) is not None:
            if name_key(self.entries[owner].en or "") == english[1]:
                self._confirm(owner, entry)
        elif english in self._by_english and self._is_variant(entry, self._by_english[english]):
            self._confirm(self._by_english[english], replace(entry, aliases=(entry.name,)))
        elif entry.type == "ORG" and ("LOC", key) in self._owners:
            # A club or a company must not count under its city's name.
            if entry.source != "mined":
                self.add(replace(entry, name=_CLUB + entry.name, aliases=(entry.name,)))
        else:
            self._append(replace(entry, aliases=self._free(entry.type, entry.aliases)))

    def add_headed(self, type: EntityType, name: str, spelling: str) -> None:
        number = self._by_name[type, name]
        if self._free(type, (spelling,)):
            self._owners[type, name_key(spelling)] = number
            entry = self.entries[number]
            self.entries[number] = replace(entry, headed=(*entry.headed, spelling))

    def reserve(self, country: str) -> None:
        """Keep a country's name from the club that bears it: it is far more often the country."""
        key = name_key(country)
        if ("LOC", key) in self._owners:
            self._owners.setdefault(("ORG", key), self._owners["LOC", key])

    def _is_variant(self, entry: Entry, number: int) -> bool:
        """Two places or surnames may be one in English; two full names or countries are not."""
        known = self.entries[number]
        if entry.type == "PER":
            return len(entry.name.split()) == len(known.name.split()) > 1
        return entry.source == "cldr" and known.source in WELL_KNOWN

    def _confirm(self, number: int, other: Entry) -> None:
        entry = self.entries[number]
        same = name_key(other.fr or "") == name_key(entry.fr or "")
        attested = same and other.fr_source in ("list", "text") and entry.fr_source != "list"
        if attested or _FRENCH_RANK[other.fr_source] > _FRENCH_RANK[entry.fr_source]:
            french = entry.fr if same and entry.fr_source == "model" else other.fr
            entry = replace(entry, fr=french, fr_source=other.fr_source)
        aliases = self._free(entry.type, other.aliases)
        self._owners.update({(entry.type, name_key(alias)): number for alias in aliases})
        self.entries[number] = replace(
            entry, aliases=entry.aliases + aliases, count=entry.count + other.count
        )

    def _free(self, type: EntityType, aliases: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(alias for alias in aliases if (type, name_key(alias)) not in self._owners)

    def _append(self, entry: Entry) -> None:
        for name in (entry.name, *entry.aliases, *entry.shared, *entry.headed):
            self._owners.setdefault((entry.type, name_key(name)), len(self.entries))
        self._by_english.setdefault((entry.type, name_key(entry.en or "")), len(self.entries))
        self._by_name[entry.type, entry.name] = len(self.entries)
        self.entries.append(entry)
