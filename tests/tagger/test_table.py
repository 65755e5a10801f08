import pytest

from jadwal.tagger.errors import JadwalError
from jadwal.tagger.table import open_table, read_table

COLUMNS = {"id": [], "text": ["body"]}


def rows(content, separator=","):
    """Each row's cells, or the line of its fault."""
    table = open_table(iter([content.encode().splitlines()]), COLUMNS, ["text"], separator)
    found = [row for block in table.blocks for row in block]
    return [line if fault else cells for line, cells, fault in found if cells or fault]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
def test_the_header_is_found_below_titles_in_any_case_and_with_any_separator(tmp_path, separator):
    content = "sep=,\nA report, with text\n\n ID ,Other,Body\n1,x,مصر\n,,\n2,y,قطر,,\n"
    (tmp_path / "a.csv").write_text(content.replace(",", separator), encoding="utf-8")
    assert list(read_table(tmp_path / "a.csv", COLUMNS, ["text"])) == [
        (5, {"id": "1", "text": "مصر"}),
        (7, {"id": "2", "text": "قطر"}),
    ]


def test_a_bad_row_is_named_by_file_and_line(tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n1,a,b\n")
    with pytest.raises(JadwalError, match=r"a\.csv:2: the row has 3 cells where the header has 2"):
        list(read_table(tmp_path / "a.csv", COLUMNS, ["text"]))


def test_a_quote_that_is_never_closed_costs_one_row():
    assert rows('id,text\n1,"a\n2,b\n3,"c"\n4,"d') == [2, ["2", "b"], ["3", "c"], 5]


def test_many_open_quotes_are_each_read_once():
    assert len(rows("id,text\n" + '1","a\n' * 40_000)) == 40_000


def test_quotes_that_were_typed_into_a_cell_are_text():
    assert rows('id,text\n1,"a" b\n2,a "b" 5"\n') == [["1", '"a" b'], ["2", 'a "b" 5"']]


def test_a_space_typed_after_each_separator_is_not_text():
    assert rows('id, text\n1, a\n2, "b,\nc"\n') == [["1", "a"], ["2", "b,\nc"]]


def test_a_table_of_one_column_keeps_its_commas():
    assert rows('text\na, b\n"c, d"\n') == [["a, b"], ["c, d"]]


@pytest.mark.parametrize(
    "cells", [['"a', "b", 'c"'], ['"a', 'b"'], ['"a"', '"b" c'], ['a "b', '"c, d"', '"""e"""']]
)
def test_an_unquoted_tsv_keeps_its_quotes_and_its_rows(cells):
    content = "id\ttext\n" + "".join(f"1\t{cell}\n" for cell in cells)
    assert rows(content) == [["1", cell] for cell in cells]


def test_a_tsv_from_a_spreadsheet_is_unquoted():
    content = 'id\ttext\n1\t"a ""b"""\n2\t"c\n\nd"\n3\t"e, f"\n'
    assert rows(content) == [["1", 'a "b"'], ["2", "c\n\nd"], ["3", "e, f"]]
