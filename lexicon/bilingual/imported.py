"""Lexicon entries from the published lists, less the pairs that cannot be trusted."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from operator import or_

from msgspec.structs import replace

from jadwal.features.letters import plain
from jadwal.lexicon.bilingual.listed import Listed
from jadwal.lexicon.bilingual.transliteration import Transliteration
from jadwal.tagger.names.entry import Entry
from jadwal.tagger.names.keys import name_key, name_words, unaccented

_CLUB = "نادي "
_REGION = re.compile("^(?:محافظة|ولاية|مقاطعة|إقليم|اقليم|مدينة) ")
_GENERIC_ENGLISH = re.compile(
    r"\b(?:[A-Z]{1,4}\b\.?|Club|Governorate|Province|Region|District|Department|City)\b"
)
_PLACE = re.compile(
    r"\b(?:North|South|East|West|\w+ern|Upper|Lower|Central|Islands?|River|Lake|Mount|Sea|Bay|"
    r"County|Province|Governorate|Region|District|Department|Municipality|Prefecture|State|Empire|"
    r"Kingdom|Republic|Airport|Camp|Oblast|Gulf|Valley|Strait)\b"
)
_TRANSLATED = re.compile(r"\b(?:of|the|and|for|Saint|St|University|Party|Pope|King|[IVX]+)\b")
_DAMAGED = re.compile(r"[a-z][A-Z]{2}|[^\w .'’‘ʻʿ&-]|[^\x00-\u02ff\u1e00-\u2019]|^[^\w‘ʻʿ']")
#: A word that Wikipedia uses this often does not, in a post, mean the village that shares it.
_COMMON = 100
# A title link needs only look like a transliteration, as `يوتا` does of Utah.
_LOOSE = -3


def imported_entries(
    names: Iterable[Listed], model: Transliteration, frequency: Counter[str]
) -> Iterator[Entry]:
    """Only Wikipedia's title links may be translations; other pairs must be transliterations."""
    usable = [name for name in names if name.english and not _DAMAGED.search(name.english)]
    pairs = [_bare(name) for name in usable]
    # English often leaves out the article: `السيب` is Seeb.
    unarticled = [(arabic.removeprefix("ال"), english) for arabic, english in pairs]
    spelled = map(or_, model.matches(pairs), model.matches(unarticled))
    scores = model.scores(pairs)
    towns: dict[tuple[str | None, float], list[Listed]] = defaultdict(list)
    for name, is_spelled, score in zip(usable, spelled, scores, strict=True):
        is_common = is_common_word(name.arabic, frequency)
        if name.source == "wikipedia":
            is_loosely_spelled = score > _LOOSE and " " not in name.arabic and not is_common
            if is_spelled or is_loosely_spelled or (" " in name.arabic and _is_translated(name)):
                yield _entry(name, is_spelled)
        elif is_spelled and name.source == "geonames" and (name.fame > 200_000 or not is_common):
            towns[name.english, name.fame].append(name)
        elif is_spelled and not is_common:
            yield _entry(name, is_spelled)
    for spellings in towns.values():
        ranked = sorted(spellings, key=lambda name: -frequency[name_key(name.arabic)])
        yield replace(_entry(ranked[0], True), aliases=tuple(name.arabic for name in ranked[1:]))


def translated_in_french(entry: Entry) -> bool:
    """Whether French may have its own name, as it does for a province, a pope or Aristotle."""
    english = entry.en or ""
    if entry.type == "PER" and entry.source == "wikipedia" and " " not in english:
        return True
    return not english or bool(_PLACE.search(english) or _TRANSLATED.search(english))


def is_common_word(arabic: str, frequency: Counter[str]) -> bool:
    return frequency[" ".join(name_words(arabic))] > _COMMON


def _is_translated(name: Listed) -> bool:
    """The lists of places have other topics too, and those of people have lost their `the`."""
    return name.type == "ORG" or (name.type == "LOC" and bool(_PLACE.search(name.english or "")))


def _readable(name: Listed) -> str:
    """GeoNames writes `Al Ḩamīdīyah` for what the press calls `Al Hamidiyah`."""
    english = name.english or ""
    if name.type != "LOC" or not re.search("[āīūḨḩṢṣḥ‘]|^A[dlnrstz]h? ", english):
        return english
    return re.sub("[‘’]", "", unaccented(english))


def _bare(name: Listed) -> tuple[str, str]:
    arabic, english = name.arabic, name.english or ""
    if name.type == "PER":
        return arabic, english
    return _REGION.sub("", arabic).removeprefix(_CLUB), _GENERIC_ENGLISH.sub("", english)


def _entry(name: Listed, is_spelled: bool) -> Entry:
    source = name.source.partition("-")[0]
    entry = Entry(plain(name.arabic), name.type, _readable(name), None, source)
    short = _bare(name)[0]
    # `الجيش` or `السلام` alone is not the club that has the word in its name.
    if short != name.arabic and not (short.startswith("ال") and " " not in short):
        entry = replace(entry, aliases=(short,))
    if name.french:
        return replace(entry, fr=name.french, fr_source="list")
    if (is_spelled or name.arabic.startswith(_CLUB)) and not translated_in_french(entry):
        return replace(entry, fr=entry.en, fr_source="copied")
    return entry
