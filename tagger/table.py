"""Reads a CSV or TSV table by its header, as programs and spreadsheets save one."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from jadwal.tagger.errors import JadwalError
from jadwal.tagger.rows import Row, Splitter
from jadwal.tagger.textfile import UnreadableError, read_chunks, split_lines

Columns = Mapping[str, Sequence[str]]

#: How far down a file its header may lie, below titles and empty rows.
MAX_HEADER_LINE = 50
_LONGEST_HEADER = 100_000
_SEPARATORS = ",\t;|،؛"


class Table(NamedTuple):
    """`positions` gives the place in a row of each wanted column that the header has."""

    positions: dict[str, int]
    header: list[str]
    blocks: Iterator[list[Row]]


def read_table(
    path: Path, columns: Columns, required: Sequence[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line and cells. `columns` maps a column's name to its other spellings."""
    with path.open("rb") as file:
        try:
            separator = "\t" if ".tsv" in path.name.lower() else ","
            table = open_table(split_lines(read_chunks(file)), columns, required, separator)
            for line, cells, fault in chain.from_iterable(table.blocks):
                if fault:
                    raise JadwalError(f"{path}:{line}: {fault.detail}")
                if cells:
                    yield line, {name: cells[at] for name, at in table.positions.items()}
        except UnreadableError as error:
            raise JadwalError(f"{path}: {error}") from None


def open_table(
    blocks: Iterator[list[bytes]], columns: Columns, required: Sequence[str], separator: str
) -> Table:
    """Find the header. `separator` is for a table of one column, whose header shows none."""
    number = 0
    first = ""
    for block in blocks:
        for index, raw in enumerate(block):
            number += 1
            line = raw[:_LONGEST_HEADER].decode(errors="replace")
            first = first or line.strip()
            for candidate in [each for each in _SEPARATORS if each in line] or separator:
                header = [_key(cell) for cell in next(csv.reader([line], delimiter=candidate), [])]
                positions = _positions(header, columns)
                if positions.keys() >= set(required):
                    needed = max((positions[name] for name in required), default=0) + 1
                    splitter = Splitter(candidate, line, needed, number)
                    return Table(positions, header, splitter.split([block[index + 1 :]], blocks))
            if number == MAX_HEADER_LINE:
                raise _no_header(required, first)
    if first:
        raise _no_header(required, first)
    return Table({}, [], iter(()))


def _positions(header: list[str], columns: Columns) -> dict[str, int]:
    positions = {}
    for name, spellings in columns.items():
        ranked = [*spellings] if name in spellings else [name, *spellings]
        if found := [key for key in map(_key, ranked) if key in header]:
            positions[name] = header.index(found[0])
    return positions


def _key(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading).lower()


def _no_header(required: Iterable[str], first: str) -> UnreadableError:
    names = " and ".join(f'"{name}"' for name in required)
    return UnreadableError(f"no header row names a column {names}; the file begins {first!r:.80}")
