"""What a spelling means: one entity, or a choice that the text around it must settle."""

import re
from functools import lru_cache

from msgspec import Struct

from jadwal.features.letters import fold
from jadwal.tagger.entity import EntityType
from jadwal.tagger.names.entry import WELL_KNOWN, Entry
from jadwal.tagger.names.facilities import HEADS, translated
from jadwal.tagger.names.keys import SHORTEST_BY_SOUND, likely_spelling, name_key, name_words
from jadwal.tagger.names.overrides import Overridden
from jadwal.tagger.names.people import compose, spaced, units

#: A canonical name, its English and its French.
Names = tuple[str, str | None, str | None]

#: How many characters on each side of a name are searched for cues.
_REACH = 300
# What a tagger may leave in a span before the name itself.
_LEFTOVER = re.compile(
    "(?:الرءيس|الملك|الامير|الشيخ|الدكتور|السيد|الكابتن|د|يا)(?=...)|[وف]?[بلك](?=...)|[وف](?=...)"
)


class Bearer(Struct, frozen=True, gc=False):
    """One of the entities that share a spelling. A mark, as in `عُمان`, settles it alone."""

    names: Names
    cues: tuple[str, ...]
    marks: str


class Meaning(Struct, frozen=True, gc=False):
    """`names` hold unless a bearer's cues win. `units` are the parts of a person's name."""

    names: Names
    units: tuple[str, ...]
    bearers: tuple[Bearer, ...] = ()

    def near(self, text: str, start: int, end: int) -> Names:
        """The names of the bearer that has the most cues around `text[start:end]`."""
        has_cue = text[max(0, start - _REACH) : end + _REACH].__contains__
        best, most = self.names, 0
        for bearer in self.bearers:
            if bearer.marks and bearer.marks in text[start:end]:
                return bearer.names
            count = sum(map(has_cue, bearer.cues))
            if count >= most:
                best, most = bearer.names if count > most else self.names, count
        return best


def meaning_of(spelling: str, type: EntityType, names: Overridden) -> Meaning:
    """The same answer for a spelling and type on every worker, whatever was asked before."""
    words = name_words(spelling)
    key = "".join(words)
    if type == "PER":
        words = spaced(words)
    parts = units(words) if type == "PER" else ()
    homonyms = names.find(key)
    typed = [entry for entry in homonyms if entry.type == type]
    if len(typed) == 1 and not typed[0].shares(key):
        return Meaning(_names(typed[0]), parts)
    if typed:
        return Meaning(_uncued(words, typed, names), parts, tuple(map(_bearer, typed)))
    english = compose(words, names.lexicon.parts) if type == "PER" else None
    if not (english and len(parts) == 1) and (guess := _guess(key, type, homonyms, names)):
        return Meaning(_names(guess), parts)
    if type != "PER" and len(words) > 1 and words[0] in HEADS:
        return Meaning(_facility(words, names), parts)
    if key.isascii() and not key.isdigit():
        english = " ".join(spelling.replace("_", " ").split())
    french = english if type == "PER" else None
    return Meaning((_spelled(words, names) or spelling, english, french), parts)


def _uncued(words: list[str], bearers: list[Entry], names: Overridden) -> Names:
    """What a shared spelling means when the text does not tell: its owner, or itself alone."""
    owners = [entry for entry in bearers if not entry.shares("".join(words))]
    if len(owners) == 1:
        return _names(owners[0])
    name, first = _spelled(words, names), bearers[0]
    if len(bearers) > 1 and all(entry.en == first.en for entry in bearers):
        return name, first.en, first.fr
    english = compose(words, names.lexicon.parts) if first.type == "PER" else None
    return name, english, english


def _facility(words: list[str], names: Overridden) -> Names:
    head, rest = HEADS[words[0]], words[1:]
    if head == "مطار" and rest[1:] and rest[-1] == "الدولي":
        rest = rest[:-1]
    key = "".join(rest)
    places = [entry for entry in names.find(key) if entry.type == "LOC" and entry.en]
    if len({entry.en for entry in places}) == 1 and places[0].source != "camel":
        place = places[0]
        name = place.name if len(places) == 1 else _spelled(rest, names)
        return f"{head} {name}", *translated(head, place.en or "", place.fr or place.en)
    person = compose(spaced(rest), names.lexicon.parts) if len(rest) > 1 else None
    english, french = translated(head, person, None) if person else (None, None)
    return f"{head} {_spelled(spaced(rest), names)}", english, french


def _names(entry: Entry) -> Names:
    return entry.name, entry.en, entry.fr


@lru_cache(1024)
def _bearer(entry: Entry) -> Bearer:
    # Folding every post would cost more than naming it, so cues are searched as typed.
    words = [cue for cue in entry.cues if len(cue) > 1]
    typed = {spelling for cue in words for spelling in (cue, fold(cue), cue.replace(" ", "_"))}
    return Bearer(_names(entry), tuple(typed), "".join(c for c in entry.cues if len(c) == 1))


def _guess(key: str, type: EntityType, homonyms: list[Entry], names: Overridden) -> Entry | None:
    """The one well-known entity that an unlisted spelling can stand for."""
    # A tagger takes a country for its team, but `الأناضول` the place is not the news agency.
    found = homonyms and [
        entry
        for entry in _unshared(homonyms, key)
        if entry.type == "LOC" or name_key(entry.name) == key
    ]
    is_long = len(key.removeprefix("ال")) >= SHORTEST_BY_SOUND
    if not found and is_long and (alike := names.find_by_sound(key)):
        found = [entry for entry in alike if entry.type == type]
    if not found and (leftover := _LEFTOVER.match(key)):
        bare = "ا" * key.startswith("لل") + key[leftover.end() :]
        found = [entry for entry in _unshared(names.find(bare), bare) if entry.type == type]
    return found[0] if len(found) == 1 else None


def _unshared(entries: list[Entry], key: str) -> list[Entry]:
    return [entry for entry in entries if entry.source in WELL_KNOWN and not entry.shares(key)]


def _spelled(words: list[str], names: Overridden) -> str:
    """The folded words in their commonest spelling, so that all their variants give one name."""
    usual = names.lexicon.spellings.get
    return " ".join([usual(word) or likely_spelling(word) for word in words])
