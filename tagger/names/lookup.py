"""Look a name up in Arabic, English or French."""

from rapidfuzz.fuzz import ratio

from jadwal.features.letters import fold
from jadwal.tagger.names.entry import WELL_KNOWN, Entry
from jadwal.tagger.names.keys import name_key
from jadwal.tagger.names.overrides import MAX_NAME_LENGTH, Overridden

_NEAR_MATCHES = 5
_NEAR, _HEAD_START = 70, 10


def look_up(query: str, names: Overridden) -> list[Entry]:
    """The entries that have this spelling in any language, the well-known ones first."""
    key = name_key(query)
    found = names.find(key) or names.find_by_sound(key)
    if key.isascii() and key:
        # Only well-known names are indexed by their Latin spellings.
        found += [e for e in names.entries() if _spells(e.en, key) or _spells(e.fr, key)]
    return list({(entry.type, entry.name): entry for entry in found}.values())


def near_matches(query: str, names: Overridden) -> list[str]:
    """The spellings most like the query, in its own script; well-known ones have a head start."""
    wanted = fold(query[:MAX_NAME_LENGTH])
    is_latin = name_key(wanted).isascii()
    bonus: dict[str, int] = {}
    for entry in names.entries():
        for text in filter(
            None, (entry.en, entry.fr) if is_latin else (entry.name, *entry.aliases)
        ):
            bonus.setdefault(text, _HEAD_START * (entry.source in WELL_KNOWN))
    scores = {}
    for text, folded in zip(bonus, map(str.lower if is_latin else fold, bonus), strict=True):
        is_part = len(wanted) > 3 and wanted in folded
        if (score := max(ratio(wanted, folded), _NEAR * is_part)) >= _NEAR:
            scores[text] = score + bonus[text]
    return sorted(scores, key=lambda text: -scores[text])[:_NEAR_MATCHES]


def _spells(name: str | None, key: str) -> bool:
    # The first letter rules out most names at a fraction of the cost of their keys.
    if not name or (name[0].isascii() and name[0].isalpha() and name[0].lower() != key[0]):
        return False
    return name_key(name) == key
