"""What a spelling means: one entity, or a choice that the text around it must settle."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from jadwal.features.letters import fold
from jadwal.tagger.entity import EntityType
from jadwal.tagger.names.entry import WELL_KNOWN, Entry
from jadwal.tagger.names.keys import SHORTEST_BY_SOUND, name_words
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
    units: list[str]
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
    parts = units(words) if type == "PER" else []
    entries = names.find(key)
    typed = [entry for entry in entries if entry.type == type]
    sure = [entry for entry in typed if not (entry.shared and entry.shares(key))]
    if len(sure) == 1:
        default = _names(sure[0])
    elif len(typed) > 1 and len({(entry.en, entry.fr) for entry in typed}) == 1:
        default = (_spelled(words, spelling, names), typed[0].en, typed[0].fr)
    else:
        english = compose(words, names.lexicon.parts) if type == "PER" else None
        guess = (
            None if typed or (english and len(parts) == 1) else _guess(key, type, entries, names)
        )
        if guess:
            return Meaning(_names(guess), parts)
        if key.isascii() and not typed and not key.isdigit():
            english = " ".join(spelling.replace("_", " ").split())
        default = (_spelled(words, spelling, names), english, english if type == "PER" else None)
    chosen = len(sure) == 1 == len(typed)
    return Meaning(default, parts, () if chosen else tuple(map(_bearer, typed)))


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
    for entries in _guesses(key, type, homonyms, names):
        known = [entry for entry in entries if entry.source in WELL_KNOWN]
        if known:
            return known[0] if len(known) == 1 else None
    return None


def _guesses(
    key: str, type: EntityType, homonyms: list[Entry], names: Overridden
) -> Iterator[list[Entry]]:
    # A tagger takes a country for its team, but `الأناضول` the place is not the news agency.
    yield [
        entry
        for entry in homonyms
        if not entry.shares(key) and (entry.type == "LOC" or "".join(name_words(entry.name)) == key)
    ]
    if len(key) >= SHORTEST_BY_SOUND:
        yield [entry for entry in names.find_by_sound(key) if entry.type == type]
    if leftover := _LEFTOVER.match(key):
        rest = key[leftover.end() :]
        for bare in (rest, "ا" + rest) if key.startswith("لل") else (rest,):
            yield [e for e in names.find(bare) if e.type == type and not e.shares(bare)]


def _spelled(words: list[str], spelling: str, names: Overridden) -> str:
    """The folded words in their commonest spelling, so that all their variants give one name."""
    usual = names.lexicon.spellings.get
    return " ".join([w.title() if w.isascii() else usual(w) or w for w in words]) or spelling
