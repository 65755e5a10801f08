"""Reads CoNLL: a word and its tag on each line, and an empty line after each sentence."""

import csv
from collections.abc import Iterator
from itertools import groupby, product

from jadwal.tagger.annotations.marks import Malformed, Marked
from jadwal.tagger.annotations.tags import from_tags, is_tag

Row = tuple[int, list[str]]

_SEPARATORS = "\t ;,|"
# In order of preference: the usual place of the tag is the last column.
_TAG_COLUMNS = (-1, 0, 1, 2, 3)


def sentences(lines: list[str]) -> Iterator[tuple[int, Marked | Malformed]]:
    """Yield each sentence, or what is wrong with it, with its line number."""
    separator, tag_column = _layout([line for line in lines[:500] if line])
    rows = [(number, _cells(line, separator)) for number, line in enumerate(lines, 1)]
    # What lies above the first tagged word is a title or the columns' names.
    first = next((at for at, (_, cells) in enumerate(rows) if _tag(cells, tag_column)), 0)
    rows = [row for row in rows[first:] if _tag(row[1], tag_column) or not _is_comment(row[1])]
    numbered = all(len(cells) > 2 and cells[0].isdigit() for _, cells in rows if cells)
    word_column = int(numbered or tag_column == 0)
    for is_sentence, sentence in groupby(rows, key=lambda row: _is_word(row[1])):
        if is_sentence:
            yield _sentence(list(sentence), word_column, tag_column)


def _layout(sample: list[str]) -> tuple[str, int]:
    """The separator and the column under which the most lines have a tag."""
    rows = {separator: [_cells(line, separator) for line in sample] for separator in _SEPARATORS}
    return max(
        product(_SEPARATORS, _TAG_COLUMNS),
        key=lambda layout: sum(bool(_tag(cells, layout[1])) for cells in rows[layout[0]]),
    )


def _sentence(rows: list[Row], word_column: int, tag_column: int) -> tuple[int, Marked | Malformed]:
    words, tags = [], []
    for line, cells in rows:
        if tag := _tag(cells, tag_column):
            words.append(cells[word_column])
            tags.append(tag)
        elif len(cells) > 1 and cells[-1].isdigit():
            return line, Malformed(f"the tag {cells[-1][:9]} is a number; export the tags by name")
        # A lone O belongs to a word that was only a space.
        elif cells != ["O"]:
            row = " ".join(cells)[:40]
            return line, Malformed(f"{row!r} is not a word with a tag such as O or B-PER")
    return rows[0][0], from_tags(words, tags)


def _cells(line: str, separator: str) -> list[str]:
    # Only a spreadsheet quotes its cells; elsewhere a quotation mark is a word.
    if separator in ";," or line.endswith('"') or line.startswith('""""'):
        cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator))
    else:
        cells = line.split(separator) if separator in line else line.split()
    return [cell for cell in map(str.strip, cells) if cell]


def _tag(cells: list[str], column: int) -> str | None:
    return cells[column] if len(cells) > max(column, 1) and is_tag(cells[column]) else None


def _is_comment(cells: list[str]) -> bool:
    return bool(cells) and cells[0].split()[0] == "#"


def _is_word(cells: list[str]) -> bool:
    return bool(cells) and not cells[0].startswith("-DOCSTART-")
