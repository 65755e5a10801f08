"""Users' own names, aliases and translations, laid over the lexicon."""

import unicodedata
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from jadwal.tagger.entity import EntityType
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.names.entry import Entry
from jadwal.tagger.names.keys import name_key
from jadwal.tagger.names.lexicon import Lexicon

MAX_NAME_LENGTH = 200


class Override(Struct, frozen=True):
    """Adds to the entity that `name` already means, if any, and keeps what it does not set.

    An alias that is another entity's name takes that entity over, with all of its spellings.
    """

    name: str
    type: EntityType
    aliases: tuple[str, ...] = ()
    en: str | None = None
    fr: str | None = None


def checked(override: Override) -> Override:
    """The override with its spaces tidied, or an error for a text that cannot be a name."""
    en, fr = (_checked(text) if text else None for text in (override.en, override.fr))
    aliases = tuple(map(_checked, override.aliases))
    return Override(_checked(override.name), override.type, aliases, en, fr)


def _checked(text: str) -> str:
    name = " ".join(text.split())
    if len(name) > MAX_NAME_LENGTH:
        raise JadwalError(f"a name may have {MAX_NAME_LENGTH} characters; {name!r:.40} has more")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise JadwalError(f"{name!r} has a control character; type the name again")
    if not name_key(name):
        raise JadwalError(f"{name!r} has no letters, so it cannot be a name")
    return name


class Overridden:
    """A lexicon's entries as the overrides leave them; a later override wins."""

    def __init__(self, lexicon: Lexicon, overrides: Iterable[Override] = ()) -> None:
        self.lexicon = lexicon
        self._claimed: dict[str, dict[EntityType, str]] = {}
        self._own: dict[tuple[EntityType, str], Entry] = {}
        self._renamed: dict[tuple[EntityType, str], str] = {}
        for override in overrides:
            self._apply(override)

    def find(self, key: str) -> list[Entry]:
        entries = self.lexicon.find(key)
        if not self._own:
            return entries
        claimed = self._claimed.get(key, {})
        own = [replace(self._current(*claim), shared=()) for claim in claimed.items()]
        return own + [self._updated(entry) for entry in entries if entry.type not in claimed]

    def find_by_sound(self, key: str) -> list[Entry]:
        entries = self.lexicon.find_by_sound(key)
        return entries and list(map(self._updated, entries))

    def entries(self) -> list[Entry]:
        current = [entry for name, entry in self._own.items() if name not in self._renamed]
        return current + [e for e in self.lexicon.entries() if (e.type, e.name) not in self._own]

    def _current(self, type: EntityType, name: str) -> Entry:
        while (type, name) in self._renamed:
            name = self._renamed[type, name]
        return self._own[type, name]

    def _updated(self, entry: Entry) -> Entry:
        known = (entry.type, entry.name) in self._own
        return self._current(entry.type, entry.name) if known else entry

    def _meant(self, spelling: str, type: EntityType) -> Entry | None:
        key = name_key(spelling)
        typed = [entry for entry in self.find(key) if entry.type == type]
        meant = [entry for entry in typed if entry.name == spelling or not entry.shares(key)]
        return self._updated(meant[0]) if meant else None

    def _apply(self, override: Override) -> None:
        type = override.type
        known = self._meant(override.name, type)
        entry = known or Entry(override.name, type, None, None, "user")
        for alias in override.aliases:
            other = self._meant(alias, type)
            if other and other.name != entry.name and name_key(other.name) == name_key(alias):
                self._own[type, other.name] = other
                self._renamed[type, other.name] = entry.name
                entry = replace(
                    entry if entry.en else replace(other, name=entry.name),
                    aliases=(*entry.aliases, *other.aliases),
                    shared=(*entry.shared, *other.shared),
                    cues=(*entry.cues, *other.cues),
                )
        if override.en:
            copies = entry.fr_source == "copied" or (type == "PER" and not entry.fr)
            french = {"fr": override.en, "fr_source": "copied"} if copies else {}
            entry = replace(entry, en=override.en, **french)
        if override.fr:
            entry = replace(entry, fr=override.fr, fr_source="user")
        aliases = tuple(dict.fromkeys((*entry.aliases, *override.aliases)))
        self._own[type, entry.name] = replace(entry, source="user", aliases=aliases)
        self._renamed.pop((type, entry.name), None)
        latin = [
            text for text in (override.en, override.fr) if text and not self._meant(text, type)
        ]
        for spelling in (*([] if known else [override.name]), *override.aliases, *latin):
            self._claimed.setdefault(name_key(spelling), {})[type] = entry.name
