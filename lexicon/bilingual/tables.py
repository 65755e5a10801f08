"""Read a table of text columns as people save it."""

import csv
import gzip
import io
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from charset_normalizer import from_bytes

from jadwal.tagger.errors import JadwalError

Row = tuple[int, dict[str, str]]

_SEPARATORS = "\t,;|"
_HEADER_SEARCH = 20


def read_text(path: Path) -> str:
    raw = path.read_bytes()
    try:
        raw = gzip.decompress(raw) if path.suffix.lower() == ".gz" else raw
    except (OSError, EOFError, zlib.error) as error:
        raise JadwalError(f"{path} is not a whole gzip file ({error})") from None
    match = from_bytes(
        raw, cp_isolation=["utf_8", "utf_16", "cp1256", "cp1252"], threshold=1
    ).best()
    if match is None:
        raise JadwalError(f"{path} is not text; save it as UTF-8")
    return str(match)


def read_table(path: Path, columns: Mapping[str, Sequence[str]]) -> list[Row]:
    """Each row's line number and cells, under the keys of `columns`, which lists their headings.

    Without a header the columns are taken in the order given.
    """
    lines = list(io.StringIO(read_text(path), newline=None))
    keys = {heading: key for key, headings in columns.items() for heading in (key, *headings)}
    separator, start, header = _layout(lines, keys)
    header = header or list(columns)
    rows = [
        (start + number, {key: cell.strip() for key, cell in zip(header, row, strict=False) if key})
        for number, row in _split(path, lines[start:], separator)
    ]
    return [(number, cells) for number, cells in rows if any(cells.values())]


def _layout(lines: list[str], keys: dict[str, str]) -> tuple[str, int, list[str]]:
    """The separator, the number of lines before the data, and the header's keys."""
    head = lines[:_HEADER_SEARCH]
    for number, line in enumerate(head, 1):
        for separator in _SEPARATORS:
            header = [keys.get(cell.strip(' "\n\t').lower(), "") for cell in line.split(separator)]
            if len(set(header) - {""}) > 1:
                return separator, number, header
    return max(_SEPARATORS, key=lambda mark: sum(mark in line for line in head)), 0, []


def _split(path: Path, lines: list[str], separator: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    try:
        return [(reader.line_num, row) for row in reader]
    except csv.Error as error:
        if separator != "\t":
            raise JadwalError(f"{path}, near row {reader.line_num}: {error}") from None
    # Corpora come as unquoted TSV, in which a sentence may open with a quotation mark.
    return [(number, line.split("\t")) for number, line in enumerate(lines, 1)]
