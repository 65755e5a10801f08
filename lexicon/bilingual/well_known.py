"""The model-labelled lists in `data/`: the names that posts use most, and their aliases."""

from collections.abc import Iterator
from pathlib import Path

from jadwal.lexicon.bilingual.listed import is_arabic
from jadwal.tagger.entity import EntityType
from jadwal.tagger.names.entry import Entry
from jadwal.tagger.table import read_table

DATA = Path(__file__).parent / "data"

# Each list's type, and the generic words that may stand before its names.
_LISTS: dict[str, tuple[EntityType, str]] = {
    "countries": ("LOC", "دولة"),
    "cities": ("LOC", "مدينة"),
    "places": ("LOC", ""),
    "clubs": ("ORG", "نادي فريق"),
    "outlets": ("ORG", "قناة صحيفة جريدة وكالة شبكة موقع"),
    "companies": ("ORG", "شركة"),
    "movements": ("ORG", "حركة جماعة تنظيم"),
    "bodies": ("ORG", ""),
    "people": ("PER", ""),
}
_HEADS = {head for _, heads in _LISTS.values() for head in heads.split()}


def well_known_entries(*lists: str) -> Iterator[Entry]:
    """The listed entities. An alias marked `?` is shared, and no French means the English."""
    for name in lists or _LISTS:
        for row in _rows(name, "ar", "en", "fr", "aliases", "cues"):
            aliases = _cells(row["aliases"])
            yield Entry(
                row["ar"],
                _LISTS[name][0],
                row["en"],
                row["fr"] or None,
                "model-labelled",
                "model" if row["fr"] else "",
                aliases=tuple(alias for alias in aliases if alias[0] != "?"),
                shared=tuple(alias[1:] for alias in aliases if alias[0] == "?"),
                cues=_cells(row["cues"]),
            )


def headed_spellings() -> Iterator[tuple[EntityType, str, str]]:
    """Each type and name with a spelling under a generic word, such as `نادي الهلال`."""
    for name, (type, heads) in _LISTS.items():
        for entry in well_known_entries(name):
            for spelling in (entry.name, *entry.aliases, *entry.shared):
                if is_arabic(spelling) and spelling.split()[0] not in _HEADS:
                    yield from ((type, entry.name, f"{h} {spelling}") for h in heads.split())


def composed_entries() -> Iterator[Entry]:
    """Each state's institutions, whose names follow a pattern."""
    nations = _rows("nationalities", "ar", "en", "fr masculine", "fr feminine")
    for pattern in _rows("institutions", "ar", "en", "fr"):
        if pattern["ar"].startswith("وزارة"):
            spellings = _cells(pattern["ar"].replace(" {f}", ""))
            french = pattern["fr"].replace(" {m}", "")
            yield _composed(spellings, pattern["en"].removeprefix("{} "), french)
        for nation in nations:
            spellings = tuple(
                spelling.format(m=adjective, f=adjective + "ة")
                for spelling in _cells(pattern["ar"])
                for adjective in _cells(nation["ar"])
            )
            french = pattern["fr"].format(m=nation["fr masculine"], f=nation["fr feminine"])
            yield _composed(spellings, pattern["en"].format(nation["en"]), french)


def name_parts() -> list[tuple[str, str]]:
    return [(row["ar"], row["en"]) for row in _rows("name-parts", "ar", "en")]


def _composed(spellings: tuple[str, ...], english: str, french: str) -> Entry:
    return Entry(spellings[0], "ORG", english, french, "composed", "model", aliases=spellings[1:])


def _rows(name: str, *columns: str) -> list[dict[str, str]]:
    table = read_table(DATA / f"{name}.tsv", dict.fromkeys(columns, ()), columns[:2])
    return [row for _, row in table]


def _cells(text: str) -> tuple[str, ...]:
    return tuple(filter(None, text.split("|")))
