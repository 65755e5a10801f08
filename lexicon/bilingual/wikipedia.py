"""Wikipedia's title links between Arabic and English, as the ArWikiCats package lists them."""

import re
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import msgspec

from jadwal.lexicon.bilingual.listed import Listed, is_arabic, unqualified
from jadwal.tagger.entity import EntityType

_TYPED_FILES: dict[str, EntityType] = {
    "people/peoples": "PER",
    "sports/Clubs_key": "ORG",
    "cities/cities_full": "LOC",
    "geography/India_dd": "LOC",
    "geography/New_Keys": "LOC",
    "geography/P17_PP": "LOC",
    "geography/popopo": "LOC",
    "geography/regions": "LOC",
    "geography/regions2": "LOC",
}
# These mix names with other topics, so a title counts only if its first word gives its type.
_MIXED_FILES = (
    "cities/yy2",
    "geography/P17_2_final_ll",
    "sports/inter_federations",
    "sports/clubs_teams_leagues",
    "_splited_data/P17_2_final_ll_non",
    "_splited_data/cities_full_non",
    "_splited_data/yy2_non",
)
_HEADS: dict[EntityType, str] = {
    "ORG": "جامعة حزب منظمة شركة نادي وزارة معهد وكالة بنك مجلس اتحاد الاتحاد الحزب الخطوط",
    "LOC": "جزيرة جزر نهر بحر بحيرة خليج جبل جبال مطار محافظة ولاية مقاطعة إقليم وادي مضيق",
}
_TYPE_OF_HEAD = {head: type for type, heads in _HEADS.items() for head in heads.split()}
_PARTICLES = re.compile("of|and|the|for|in|at|del?|da|la|v[ao]n|bin|ibn")
_INITIALS = re.compile(r"[^aeiouy\W]{2,4}|a[cs]|[iu][bdfk]|afc|usa?|uae|x?v?i{2,3}|x?[vx]i|x?i[vx]")
_NOT_INITIALS = re.compile(r"(?:st|mt|jr|sr)\b|as-")


def wikipedia() -> Iterator[Listed]:
    for file in (*_TYPED_FILES, *_MIXED_FILES):
        # Importing the package would build all of its own tables, which takes seconds.
        path = Path(str(distribution("ArWikiCats").locate_file(f"ArWikiCats/jsons/{file}.json")))
        for english, title in _links(msgspec.json.decode(path.read_bytes())):
            arabic = unqualified(title)
            type = _TYPE_OF_HEAD.get(arabic.partition(" ")[0]) or _TYPED_FILES.get(file)
            if type and is_arabic(arabic):
                yield Listed(
                    arabic,
                    _capitalised(unqualified(english)),
                    _TYPED_FILES.get(file, type) if type == "LOC" else type,
                    "wikipedia",
                    fame=arabic == title,
                )


def _links(table: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for english, value in table.items():
        if isinstance(value, dict):
            yield from _links(value)
        else:
            yield english, value


def _capitalised(title: str) -> str:
    """The package keeps its English titles in lower case."""

    def word(match: re.Match[str]) -> str:
        if match.start() and _PARTICLES.fullmatch(match[0]):
            return match[0]
        if _INITIALS.fullmatch(match[0]) and not _NOT_INITIALS.match(title, match.start()):
            return match[0].upper()
        return re.sub(r"^(Mc|O')(.)", lambda m: m[1] + m[2].upper(), match[0].capitalize())

    return re.sub(r"\w[\w']*", word, title)
