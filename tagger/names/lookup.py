"""Look a name up in Arabic, English or French."""

from rapidfuzz import fuzz, process

from jadwal.tagger.names.entry import WELL_KNOWN, Entry
from jadwal.tagger.names.keys import name_key
from jadwal.tagger.names.overrides import MAX_NAME_LENGTH, Overridden

_NEAR_MATCHES = 5
_NEAR = 70


def look_up(query: str, names: Overridden) -> list[Entry]:
    """The entries that have this spelling in any language, the well-known ones first."""
    key = name_key(query)
    found = names.find(key) or names.find_by_sound(key)
    if key.isascii() and key:
        # Only well-known names are indexed by their Latin spellings.
        found += [e for e in names.entries() if key in (name_key(e.en or ""), name_key(e.fr or ""))]
    return list({(entry.type, entry.name): entry for entry in found}.values())


def near_matches(query: str, names: Overridden) -> list[str]:
    """The spellings most like the query, in its own script."""
    key = name_key(query)[:MAX_NAME_LENGTH]
    spellings: dict[str, tuple[str, bool]] = {}
    for entry in names.entries():
        texts = (entry.en, entry.fr) if key.isascii() else (entry.name, *entry.aliases)
        for text in filter(None, texts):
            spellings.setdefault(name_key(text), (text, entry.source in WELL_KNOWN))
    keys = list(spellings)
    close = process.extract(key, keys, scorer=fuzz.ratio, score_cutoff=_NEAR, limit=100)
    scores = {match: score for match, score, _ in close}
    if len(key) > 3:
        scores = {match: _NEAR + 5.0 for match in keys if key in match} | scores
    ranked = sorted(scores, key=lambda match: -scores[match] - 10 * spellings[match][1])
    return [spellings[match][0] for match in ranked[:_NEAR_MATCHES]]
