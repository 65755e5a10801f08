import csv
import gzip
import io
import json
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from jadwal.stream.sources.batch import REASONS
from jadwal.stream.sources.files import read_file
from jadwal.stream.step import as_lines
from jadwal.tagger import textfile

RECORDS = [{"id": "1", "text": 'قال "مصر"، ثم; سكت'}, {"id": "2", "text": "لبنان\nوقطر, [x] {y}"}]
PROPERTY = settings(
    derandomize=True,
    max_examples=150,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def as_json_lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def as_table(records, **dialect):
    table = io.StringIO()
    writer = csv.DictWriter(table, ["id", "text"], **dialect)
    writer.writeheader()
    writer.writerows(records)
    return table.getvalue()


def every_format(records):
    return {
        "a.jsonl": as_json_lines(records),
        "lines.json": as_json_lines(records),
        "array.json": json.dumps(records, ensure_ascii=False),
        "indented.JSON": json.dumps(records, ensure_ascii=False, indent=2),
        "jq.jsonl": "\n".join(json.dumps(record, indent=2) for record in records),
        "no-extension": json.dumps(records, ensure_ascii=False),
        "a.csv": as_table(records),
        "excel.csv": as_table(records, delimiter=";", quoting=csv.QUOTE_ALL),
        "a.tsv": as_table(records, delimiter="\t"),
        "unicode-text.txt": as_table(records, delimiter="\t", quoting=csv.QUOTE_ALL),
    }


def pairs(batch):
    assert batch.rejections == []
    return [{"id": post.id, "text": post.text} for post in batch.posts]


def texts(batch):
    return [post.text for post in batch.posts]


def faults(batch):
    return [(rejection.place, rejection.reason) for rejection in batch.rejections]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1256"])
@pytest.mark.parametrize("name", every_format(RECORDS))
def test_every_format_and_encoding_gives_the_same_posts_gzipped_or_not(read, name, encoding):
    content = every_format(RECORDS)[name].encode(encoding)
    assert pairs(read(name, content)) == RECORDS
    assert pairs(read(f"{name}.gz", gzip.compress(content))) == RECORDS


@PROPERTY
@given(
    st.lists(st.text('مصر ,;\t\n"\\[]{}😍\u2028\x85'), min_size=1, max_size=4), st.integers(4, 60)
)
def test_any_text_survives_any_format_wherever_the_chunks_end(read, monkeypatch, bodies, chunk):
    monkeypatch.setattr(textfile, "CHUNK_BYTES", chunk)
    records = [{"id": str(id), "text": f"نص {body}"} for id, body in enumerate(bodies)]
    # In a TSV, a line of a cell that looks like a row is taken for one.
    formats = every_format(records) | {"a.tsv": as_table(records, delimiter="\t", quoting=1)}
    for name, content in formats.items():
        assert pairs(read(name, content)) == records, name


@PROPERTY
@given(st.sampled_from(sorted(every_format(RECORDS))), st.data())
def test_a_damaged_file_gives_posts_and_rejections_and_never_an_exception(read, name, data):
    content = bytearray(every_format(RECORDS * 2)[name].encode())
    for _ in range(3):
        at = data.draw(st.integers(0, len(content)))
        content[at : at + data.draw(st.integers(0, 9))] = data.draw(st.binary(max_size=3))
    batch = read(name, bytes(content))
    assert batch.posts or batch.rejections
    assert all(rejection.reason in REASONS for rejection in batch.rejections)
    assert as_lines(batch.posts).count(b"\n") == len(batch.posts)


def test_plain_lines_are_posts_as_given_and_blank_ones_are_counted(read):
    batch = read("a.txt", ' مصر \r\n\r\n{"text": "x"}\nلبنان\u2028قطر')
    assert texts(batch) == [" مصر ", '{"text": "x"}', "لبنان\u2028قطر"]
    assert batch.skipped == {"blank": 1}


@pytest.mark.parametrize(
    "line", ["[عاجل] مصر", "{وقل رب زدني علما}", '["مصر"] قال', "[1] مصر", "{"]
)
def test_a_bracket_that_does_not_open_json_is_text(read, line):
    assert texts(read("posts", f"{line}\nلبنان\n")) == [line, "لبنان"]


def test_the_format_option_overrides_the_extension(read):
    assert texts(read("a.csv", "مصر,لبنان\n", "lines")) == ["مصر,لبنان"]


def test_made_ids_are_the_same_from_any_folder_and_differ_between_files(read, tmp_path):
    (tmp_path / "other").mkdir()
    first, second = read("a.txt", "مصر\n\nمصر\n").posts, read("other/a.txt", "مصر\n").posts
    assert [post.id.rpartition(":")[2] for post in first] == ["1", "3"]
    assert second[0].id != first[0].id
    assert next(read_file(str(tmp_path / "a.txt"))).posts == first


def test_the_items_of_an_array_on_one_line_have_ids_of_their_own(read):
    assert len({post.id for post in read("a.json", '[{"text": "a"}, {"text": "a"}]').posts}) == 2


def test_a_bad_line_is_reported_by_file_and_line(read):
    batch = read("a.jsonl", '{"text": "a"\n\n{"text": "b"}\n{"text": "c')
    assert texts(batch) == ["b"]
    assert faults(batch) == [("a.jsonl:1", "malformed"), ("a.jsonl:4", "malformed")]


def test_a_bad_item_of_an_array_costs_only_itself(read):
    items = '[\n {"text": "a"},\n {"text": oops},\n 7,\n {"text": "cut,\n {"text": "b"}\n]'
    batch = read("a.json", items)
    assert texts(batch) == ["a", "b"]
    assert [place for place, _ in faults(batch)] == ["a.json:3", "a.json:4", "a.json:5"]


@pytest.mark.parametrize("cut", ['[{"text": "a"},', '[{"text": "a"}, {"text": "b'])
def test_an_array_that_is_cut_short_gives_its_posts_and_one_rejection(read, cut):
    batch = read("a.json", cut)
    assert (texts(batch), len(batch.rejections)) == (["a"], 1)


def test_a_gzip_file_that_is_cut_short_gives_its_whole_lines(read):
    batch = read("a.txt.gz", gzip.compress("مصر\nقطر\nلبنان\n".encode(), compresslevel=0)[:-12])
    assert (texts(batch), faults(batch)) == (["مصر", "قطر"], [("a.txt.gz", "unreadable")])


def test_one_damaged_line_does_not_change_how_the_others_are_decoded(read):
    batch = read("a.txt", b"\n\xe3\xd5\xff\n".join(["زيارة مصر".encode(), "إلى لبنان".encode()]))
    assert (texts(batch), faults(batch)) == (["زيارة مصر", "إلى لبنان"], [("a.txt:2", "encoding")])
    batch = read("a.txt", b"\xe3\xd5\xff\n" + "زيارة مصر\n".encode())
    assert (texts(batch), faults(batch)) == (["زيارة مصر"], [("a.txt:1", "encoding")])


def test_an_excel_export_is_read_whole_and_its_rounded_ids_merge_nothing(read, caplog):
    content = (
        "تقرير الرصد;;\r\n;;\r\n Tweet ID ;TEXT;Created At\r\n"
        '1.5E+18;"مصر\r\nلبنان";25/03/2024 07:00\r\n;;\r\n1,5E+18;قطر;05/03/2024\r\n'
    )
    first, second = read("a.csv", content.encode("cp1256")).posts
    assert (first.text, first.time) == ("مصر\nلبنان", datetime(2024, 3, 25, 7, tzinfo=UTC))
    assert (second.text, second.time) == ("قطر", None)
    assert first.id != second.id
    assert "a.csv:4: the id '1.5E+18' is rounded" in caplog.text
    assert "a.csv:7: the time '05/03/2024' is unreadable or ambiguous" in caplog.text


def test_a_table_without_a_text_column_is_refused_with_its_header(read):
    [rejection] = read("a.csv", "id,words\n1,مصر\n").rejections
    assert '"text"' in rejection.detail
    assert "id,words" in rejection.detail


def test_a_missing_file_is_one_rejection(tmp_path):
    [batch] = read_file(str(tmp_path / "missing.csv"))
    assert [each.detail for each in batch.rejections] == ["No such file or directory"]


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.json", "a.csv", "a.tsv"])
def test_an_empty_file_has_no_posts_and_no_faults(read, name):
    assert pairs(read(name, "")) == pairs(read(name, "\ufeff\r\n")) == []


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("a.txt", "%s\nb\n"),
        ("a.jsonl", '{"text": "a", "x": "%s"}\n{"text": "b"}\n'),
        ("a.json", '[\n{"text": "a", "x": "%s"},\n{"text": "b"}]'),
        ("a.csv", "x,text\n%s,a\n,b\n"),
    ],
)
def test_a_record_past_the_size_limit_costs_only_itself(read, name, layout):
    batch = read(name, layout % ("a" * (textfile.MAX_RECORD_BYTES + (1 << 20))))
    assert (texts(batch), [reason for _, reason in faults(batch)]) == (["b"], ["too_long"])
