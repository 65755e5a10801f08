"""Reads CoNLL: a word and its tag on each line, and an empty line after each sentence."""

import csv
from collections.abc import Iterator
from itertools import groupby

from jadwal.tagger.annotations.marks import Malformed, Marked
from jadwal.tagger.annotations.tags import from_tags, is_tag

Row = tuple[int, list[str]]


def sentences(lines: list[str]) -> Iterator[tuple[int, Marked | Malformed]]:
    """Yield each sentence, or what is wrong with it, with its line number."""
    sample = [line for line in lines[:500] if line]
    separator = max("\t ;,|", key=lambda it: sum(_is_tagged(_cells(line, it)) for line in sample))
    rows = [(number, _cells(line, separator)) for number, line in enumerate(lines, 1)]
    # What lies above the first tagged word is a title or the columns' names.
    first = next((at for at, (_, cells) in enumerate(rows) if _is_tagged(cells)), 0)
    rows = [row for row in rows[first:] if not _is_comment(row[1])]
    numbered = all(len(cells) > 2 and cells[0].isdigit() for _, cells in rows if cells)
    for is_sentence, sentence in groupby(rows, key=lambda row: _is_word(row[1])):
        if is_sentence:
            yield _sentence(list(sentence), word_column=int(numbered))


def _sentence(rows: list[Row], word_column: int) -> tuple[int, Marked | Malformed]:
    number = rows[0][0]
    for line, cells in rows:
        if len(cells) == 1 and not is_tag(cells[0]):
            return line, Malformed(f"{cells[0][:40]!r} is not a word followed by its tag")
        if not is_tag(cells[-1]):
            number = line
            break
    # A tag alone belongs to a word that was only a space.
    words = [cells for _, cells in rows if len(cells) > 1]
    try:
        return number, from_tags([it[word_column] for it in words], [it[-1] for it in words])
    except Malformed as error:
        return number, error


def _cells(line: str, separator: str) -> list[str]:
    # Only a spreadsheet quotes its cells; elsewhere a quotation mark is a word.
    if separator in ";," or line.endswith('"') or line.startswith('""""'):
        cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator))
    else:
        cells = line.split(separator) if separator in line else line.split()
    return [cell for cell in map(str.strip, cells) if cell]


def _is_tagged(cells: list[str]) -> bool:
    return len(cells) > 1 and is_tag(cells[-1])


def _is_comment(cells: list[str]) -> bool:
    return bool(cells) and cells[0].split()[0] == "#" and not _is_tagged(cells)


def _is_word(cells: list[str]) -> bool:
    return bool(cells) and not cells[0].startswith("-DOCSTART-")
