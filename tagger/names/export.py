"""Write entries as a table, or as the line-aligned files that translation systems train on."""

import csv
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from jadwal.tagger.names.entry import Entry

COLUMNS = ("type", "ar", "en", "fr", "aliases", "source", "fr_source", "count", "confidence")


def write_table(entries: Iterable[Entry], file: TextIO) -> None:
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    writer.writerow(COLUMNS)
    for e in entries:
        texts = map(_inert, (e.name, e.en or "", e.fr or "", "|".join(e.aliases)))
        writer.writerow((e.type, *texts, e.source, e.fr_source, e.count, f"{e.confidence:g}"))


def write_aligned(entries: Iterable[Entry], languages: tuple[str, str], prefix: Path) -> int:
    """Write `PREFIX.ar` and `PREFIX.fr`, or the like, and return their number of lines."""
    named = ({"ar": entry.name, "en": entry.en, "fr": entry.fr} for entry in entries)
    pairs = dict.fromkeys(tuple(names[code] for code in languages) for names in named)
    whole = [pair for pair in pairs if all(pair)]
    for side, code in enumerate(languages):
        lines = "".join(f"{pair[side]}\n" for pair in whole)
        prefix.with_name(f"{prefix.name}.{code}").write_text(lines, "utf-8", newline="\n")
    return len(whole)


def _inert(cell: str) -> str:
    """A spreadsheet runs a cell that opens like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell
