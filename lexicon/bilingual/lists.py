"""Typed Arabic names with their English, from every list that we have."""

from collections.abc import Iterator
from pathlib import Path

from jadwal.lexicon.bilingual.listed import Listed, is_arabic, unqualified
from jadwal.lexicon.bilingual.places import cldr, geonames
from jadwal.lexicon.bilingual.well_known import well_known_entries
from jadwal.lexicon.bilingual.wikipedia import wikipedia
from jadwal.tagger.entity import EntityType
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.table import read_table

COLUMNS = {
    "type": ("class", "label", "النوع"),
    "ar": ("arabic", "title", "name", "العربية", "الاسم"),
    "en": ("english",),
    "fr": ("french", "français"),
    "aliases": ("alias", "redirects"),
}
_TYPE_NAMES: dict[EntityType, str] = {
    "PER": "per pers person people شخص",
    "LOC": "loc location place gpe مكان",
    "ORG": "org organisation organization منظمة",
}
_TYPES = {name: type for type, names in _TYPE_NAMES.items() for name in names.split()}


def typed_names(
    data: Path, extra: Path | None = None
) -> Iterator[tuple[str, str | None, EntityType, str]]:
    """Each Arabic spelling with its English, type and source; `extra` is a user's own table."""
    for name in listed_names(data, extra):
        for arabic in (name.arabic, *name.aliases):
            if not arabic.isascii():
                yield arabic, name.english, name.type, name.source


def listed_names(data: Path, extra: Path | None = None) -> Iterator[Listed]:
    """The lists' names, the most trusted source first."""
    if extra:
        yield from read_names(extra, "user")
    for entry in well_known_entries():
        yield Listed(entry.name, entry.en, entry.type, "aliases", entry.fr, entry.aliases)
    yield from cldr()
    yield from wikipedia()
    yield from geonames()
    yield from camel(data)


def camel(data: Path) -> Iterator[Listed]:
    for name in read_names(data / "names" / "extra-names.tsv.gz", "camel"):
        if is_arabic(arabic := unqualified(name.arabic)):
            yield Listed(arabic, unqualified(name.english or "") or None, name.type, name.source)


def read_names(path: Path, source: str) -> Iterator[Listed]:
    """A table of `type` and `ar`, and optionally `en`, `fr` and `aliases` parted by `|`."""
    rows = list(read_table(path, COLUMNS, ["type", "ar"]))
    if not rows:
        raise JadwalError(f"{path} has no names; it needs the columns type and ar")
    for line, cells in rows:
        cells = {column: " ".join(cell.split()) for column, cell in cells.items()}
        type = entity_type(cells["type"], f"{path}:{line}")
        if not cells.get("ar"):
            raise JadwalError(f"{path}:{line}: the Arabic name (column ar) is missing")
        aliases = tuple(filter(None, map(str.strip, cells.get("aliases", "").split("|"))))
        yield Listed(
            cells["ar"], cells.get("en") or None, type, source, cells.get("fr") or None, aliases
        )


def entity_type(label: str, place: str) -> EntityType:
    """Read a type as people write it, or as DBpedia does (`dbo:Person`)."""
    type = _TYPES.get(label.strip().lower().rpartition("/")[2].rpartition(":")[2])
    if type is None:
        raise JadwalError(f"{place}: the type is {label[:40]!r}; write PER, LOC or ORG")
    return type


def read_english_names(path: Path) -> dict[str, EntityType]:
    """A table of `type` and `en`: the names to look for in English sentences."""
    columns = {"type": COLUMNS["type"], "en": ("english", "name", "title")}
    names = {
        " ".join(cells["en"].split()): entity_type(cells["type"], f"{path}:{line}")
        for line, cells in read_table(path, columns, ["type", "en"])
    }
    if not any(names):
        raise JadwalError(f"{path} has no names; it needs the columns type and en")
    return names
