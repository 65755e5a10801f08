"""The Latin spelling of each word of a person's name, and of each regular shape of word."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from jadwal.lexicon.bilingual.editex import similarity
from jadwal.lexicon.bilingual.transliteration import Transliteration
from jadwal.lexicon.bilingual.well_known import name_parts
from jadwal.tagger.names.entry import WELL_KNOWN, Entry
from jadwal.tagger.names.keys import name_key
from jadwal.tagger.names.patterns import SHAPE, shape_of
from jadwal.tagger.names.people import sound_of

_LATIN_PART = re.compile(r"[^\W\d_]+(?:[-'’ ][^\W\d_]+)*")
_ALIKE, _AGREEMENT = 0.7, 0.6
_SHAPE_EXAMPLES, _SHAPE_AGREEMENT = 8, 0.7


def person_parts(
    people: Iterable[Entry], spellings: Sequence[tuple[str, str]], model: Transliteration
) -> dict[str, str]:
    """Each key's commonest spelling, unless its spellings are of different names."""
    weighted = [(arabic, _capitalised(latin), 1) for arabic, latin in spellings]
    weighted += _words_of(people)
    matches = model.matches([(arabic, latin) for arabic, latin, _ in weighted])
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for (arabic, latin, weight), match in zip(weighted, matches, strict=True):
        if match and _LATIN_PART.fullmatch(latin):
            votes[name_key(arabic)][latin] += weight
    parts = {key: best for key, counts in votes.items() if (best := _agreed(key, counts, model))}
    parts |= {name_key(arabic): latin for arabic, latin in name_parts()}
    by_sound = {sound: parts[key] for key in parts if "غ" in key and (sound := sound_of(key))}
    return parts | by_sound | shape_patterns(parts.items())


def shape_patterns(parts: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The Latin pattern of each shape whose known names mostly have the same vowels."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for key, latin in parts:
        if shaped := shape_of(key):
            gaps = re.fullmatch(
                "([maeiouwy]*)".join(["", *_loosely(shaped[1]), ""]), name_key(latin)
            )
            if gaps:
                votes[shaped[0]]["{}".join(map(_vowels, gaps.groups()))] += 1
    patterns = {}
    for shape, counts in votes.items():
        ((pattern, count),) = counts.most_common(1)
        if count >= max(_SHAPE_EXAMPLES, _SHAPE_AGREEMENT * counts.total()):
            patterns[SHAPE + shape] = pattern
    return patterns


def _capitalised(latin: str) -> str:
    """`str.title` would make `Ma'In` of `ma'in`."""
    return re.sub(r"(?:^|(?<=[ -])|(?<=^[od]'))\w", lambda letter: letter[0].upper(), latin)


def _loosely(consonants: list[str]) -> list[str]:
    variants = {"sh": "sh|ch", "q": "q|k|g", "j": "d?j|g", "d": "dh?", "s": "ss?", "dh": "dh|z"}
    return [f"(?:{variants.get(consonant, consonant)})" for consonant in consonants]


def _vowels(gap: str) -> str:
    """Arabic has three vowels, however they are romanised."""
    for spelled, vowel in (("aa", "a"), ("ee|e", "i"), ("oo|ou|o", "u")):
        gap = re.sub(spelled, vowel, gap)
    return gap


def _words_of(people: Iterable[Entry]) -> Iterator[tuple[str, str, int]]:
    for person in people:
        arabic, latin = person.name.split(), (person.en or "").split()
        if len(arabic) == len(latin):
            weight = 10 if person.source in WELL_KNOWN else 2
            yield from ((*pair, weight) for pair in zip(arabic, latin, strict=True))


def _agreed(key: str, counts: Counter[str], model: Transliteration) -> str | None:
    if len(counts) == 1:
        return next(iter(counts))
    scores = dict(zip(counts, model.scores([(key, latin) for latin in counts]), strict=True))
    best = max(counts, key=lambda latin: (counts[latin], latin.isascii(), scores[latin]))
    alike = (n for latin, n in counts.items() if similarity(latin.lower(), best.lower()) >= _ALIKE)
    return best if sum(alike) >= _AGREEMENT * counts.total() else None
