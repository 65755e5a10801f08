"""Arabic and French names joined through English: the method of Sellami et al. (2015)."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from jadwal.lexicon.bilingual.arabic import ArabicFinder, Found
from jadwal.lexicon.bilingual.english import Mention
from jadwal.lexicon.bilingual.french import french_names
from jadwal.lexicon.bilingual.parallel import Sentence
from jadwal.tagger.entity import EntityType
from jadwal.tagger.names.entry import Entry, FrenchSource
from jadwal.tagger.names.keys import name_key

_NAME = re.compile(r"(?:[Tt]he )?([^\W\d_].*?[\w.])(?:['’]s?)?\W*")
_CUT_SHORT = re.compile(r" (?:of|at|the|and|for|in|de|[A-HJ-UW-Z])$")
_LEAST_CONFIDENCE = 0.6
_LONGEST_NAME = 100


def dictionary_of(entries: Iterable[Entry]) -> dict[str, set[str]]:
    """The keys of the Arabic spellings that go with each Latin spelling's key."""
    dictionary: dict[str, set[str]] = defaultdict(set)
    for entry in entries:
        keys = [name_key(name) for name in (entry.name, *entry.aliases, *entry.shared)]
        # An alias may be a part of a person's name, which does not render the whole.
        arabic = keys[:1] if entry.type == "PER" else [key for key in keys if not key.isascii()]
        latin = [key for key in keys if key.isascii() and entry.type != "PER"]
        for key in (name_key((entry.en or "").removeprefix("The ")), *latin):
            dictionary[key].update(arabic)
    return dict(dictionary)


def tidied(mentions: Iterable[Mention], sentence: str) -> list[Mention]:
    """Each name once, without what a tagger leaves on it or cuts off it at a hyphen."""
    names = []
    for name, type in _rejoined(mentions, sentence):
        match = _NAME.fullmatch(name) if len(name) < _LONGEST_NAME and name.isprintable() else None
        if match and match[1][0].isupper() and not _CUT_SHORT.search(match[1]):
            names.append((match[1], type))
    return list(dict.fromkeys(names))


def _rejoined(mentions: Iterable[Mention], sentence: str) -> list[Mention]:
    whole: list[Mention] = []
    for name, type in mentions:
        person = re.escape(whole[-1][0]) if whole and whole[-1][1] == type == "PER" else None
        if person and (joined := re.search(f"{person}[ -]{re.escape(name)}", sentence)):
            whole[-1] = joined[0], type
        else:
            whole.append((name, type))
    ends = [re.search(rf"{re.escape(name)}-\w{{2,4}}\b", sentence) for name, _ in whole]
    return [
        (end[0] if end and type == "PER" else name, type)
        for (name, type), end in zip(whole, ends, strict=True)
    ]


def mine(
    sentences: Sequence[Sentence],
    mentions: Mapping[str, list[Mention]],
    finder: ArabicFinder,
    known_french: Mapping[str, str],
) -> list[Entry]:
    """An entry for each English name whose Arabic is found, the best attested first."""
    types: dict[str, Counter[EntityType]] = defaultdict(Counter)
    sightings: dict[str, list[Found]] = defaultdict(list)
    for arabic, english in dict.fromkeys((s.ar, s.en) for s in sentences if s.ar):
        names = tidied(mentions.get(english, ()), english)
        for (name, type), found in zip(names, finder.find(names, arabic), strict=True):
            types[name][type] += 1
            if found:
                sightings[name].append(found)
    typed = {name: types[name].most_common(1)[0][0] for name in sightings}
    french = french_names(sentences, typed, known_french)
    entries = []
    for name, seen in sightings.items():
        arabic, count, confidence = _commonest(seen, types[name].total())
        fr = french.get(name)
        if confidence >= _LEAST_CONFIDENCE:
            origin: FrenchSource = "text" if fr else ""
            entries.append(Entry(arabic, typed[name], name, fr, "mined", origin, count, confidence))
    return sorted(entries, key=lambda entry: (-entry.count, -entry.confidence, entry.name))


def _commonest(sightings: list[Found], mentions: int) -> tuple[str, int, float]:
    """The commonest spelling, its count, and a confidence that falls if it is often missing."""
    by_key = defaultdict(list)
    for found in sightings:
        by_key[name_key(found.arabic)].append(found)
    same = max(by_key.values(), key=lambda group: sum(found.confidence for found in group))
    doubt = math.prod(1 - found.confidence for found in same)
    support = min(1.0, 0.4 + len(sightings) / mentions)
    spelling = Counter(found.arabic for found in same).most_common(1)[0][0]
    return spelling, len(same), round((1 - doubt) * support, 3)
