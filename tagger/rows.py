"""Splits a table's lines into rows, so that a stray quote costs one row and never the rest."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from jadwal.tagger.textfile import MAX_RECORD_BYTES, NOT_TEXT, TOO_LARGE

#: The most lines that one row's quoted cells may span.
MAX_ROW_LINES = 10_000

_NEEDS_QUOTES = re.compile('["\t,]')

csv.field_size_limit(MAX_RECORD_BYTES)


class Fault(NamedTuple):
    reason: str
    detail: str
    original: bytes


#: A row's first line, its cells (none if it is blank or faulty), and its fault.
Row = tuple[int, list[str], Fault | None]


class Splitter:
    """Reads quoted cells as RFC 4180 has them, and leaves the quotes of an unquoted TSV alone."""

    def __init__(self, separator: str, header: str, needed: int, line: int) -> None:
        self._separator = separator
        self._width = len(next(csv.reader([header], delimiter=separator)))
        self._spaced = 0 < header.count(f"{separator} ") == header.count(separator)
        self._needed = needed
        self._line = line
        self._maybe_unquoted = separator == "\t" and '"' not in header
        self._unquoted = False
        self._held: list[str] = []
        self._held_size = 0
        # A quote opened before this line would end as an earlier one did, which was badly.
        self._never_closed = 0
        inside, end = '[^"]*+(?:""[^"]*+)*+', re.escape(separator)
        gap = " *+" if self._spaced else ""
        cells = f'{gap}(?:(?:"{inside}"|(?!")[^{end}]*+){end}{gap})*+'
        self._opens_quote = re.compile(f'{cells}"{inside}').fullmatch
        self._stays_open = re.compile(f'{inside}(?:"{end}{cells}"{inside})?').fullmatch

    def split(self, *blocks: Iterable[list[bytes]]) -> Iterator[list[Row]]:
        """The rows that each block of lines completes."""
        for block in chain(*blocks):
            rows: list[Row] = []
            self._take([line.decode(errors="surrogateescape") for line in block], rows)
            yield rows
        rows = []
        while self._held:
            self._take(self._release(rows), rows)
        yield rows

    def _take(self, lines: list[str], rows: list[Row]) -> None:
        lines.reverse()
        while lines:
            line = lines.pop()
            if self._held:
                self._held.append(line)
                self._held_size += len(line)
                if not self._stays_open(line) or self._holds_too_much():
                    lines += reversed(self._release(rows))
            elif self._unquoted or '"' not in line:
                self._add(line, self._bare_cells(line), rows)
            else:
                self._held, self._held_size = [line], len(line)
                if self._line < self._never_closed or not self._opens_quote(line):
                    self._release(rows)

    def _holds_too_much(self) -> bool:
        if len(self._held) > MAX_ROW_LINES or self._held_size > MAX_RECORD_BYTES:
            return True
        return self._two_whole_rows(self._held)

    def _two_whole_rows(self, lines: list[str]) -> bool:
        """Whether the quote that opens a TSV's cell is text, to judge by the line after it."""
        tabs = [line.count("\t") + 1 for line in lines[:2]]
        return self._maybe_unquoted and self._width > 1 and tabs == [self._width] * 2

    def _release(self, rows: list[Row]) -> list[str]:
        """Make a row of the held lines, or else of the first alone, and give back the others."""
        lines, self._held = self._held, []
        cells = self._quoted_cells(lines)
        if cells is not None:
            self._add("\n".join(lines), cells, rows)
            self._line += len(lines) - 1
            return []
        first = lines[0]
        self._never_closed = max(self._never_closed, self._line + len(lines) - 1)
        if self._maybe_unquoted or first.count('"') % 2 == 0:
            self._add(first, self._bare_cells(first), rows)
        else:
            self._fail(first, "malformed", "a quote in this row is never closed", rows)
        return lines[1:]

    def _bare_cells(self, line: str) -> list[str]:
        cells = line.split(self._separator)
        return [cell.lstrip(" ") for cell in cells] if self._spaced else cells

    def _quoted_cells(self, lines: list[str]) -> list[str] | None:
        try:
            (cells,) = csv.reader(
                ["\n".join(lines)],
                delimiter=self._separator,
                strict=True,
                skipinitialspace=self._spaced,
            )
        except csv.Error:
            self._unquoted = self._maybe_unquoted
            return None
        if not self._maybe_unquoted:
            return cells
        # A writer that quotes leaves no quote bare, and quotes only the cells that need it.
        bare = lines[0].split("\t") == cells
        self._unquoted = bare or self._two_whole_rows(lines)
        needs_quotes = len(lines) > 1 or any(_NEEDS_QUOTES.search(cell) for cell in cells)
        if needs_quotes and not self._unquoted:
            return cells
        return None

    def _add(self, row: str, cells: list[str], rows: list[Row]) -> None:
        try:
            size = len(row.encode())
        except UnicodeEncodeError:
            return self._fail(row, "encoding", NOT_TEXT, rows)
        if size > MAX_RECORD_BYTES:
            return self._fail("", "too_long", TOO_LARGE, rows)
        if not any(map(str.strip, cells)):
            cells = []
        elif len(cells) != self._width:
            if self._width == 1 and cells[0] == row[: len(cells[0])]:
                cells = [row]
            elif len(cells) < self._needed or any(cells[self._width :]):
                detail = f"the row has {len(cells)} cells where the header has {self._width}"
                return self._fail(row, "malformed", detail, rows)
            cells += [""] * (self._width - len(cells))
        self._line += 1
        rows.append((self._line, cells, None))
        return None

    def _fail(self, row: str, reason: str, detail: str, rows: list[Row]) -> None:
        self._line += 1
        rows.append((self._line, [], Fault(reason, detail, row.encode(errors="surrogateescape"))))
