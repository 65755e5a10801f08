import gzip
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jadwal.tagger.annotations import files, read
from jadwal.tagger.annotations.documents import parse
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.example import Example, Span

TEXT = "زار محمد صلاح مصر"
EXAMPLE = Example(TEXT, (Span(4, 13, "PER"), Span(14, 17, "LOC")))
TRIPLES = [[4, 13, "PER"], [14, 17, "LOC"]]
OBJECTS = [{"start_offset": a, "end_offset": b, "label": label} for a, b, label in TRIPLES]
VALUES = [{"start": a, "end": b, "text": TEXT[a:b], "labels": [label]} for a, b, label in TRIPLES]


def lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def corpus_of(*records):
    return parse(lines(*records), "export")


def names(corpus):
    return [[(it.text[a:b], type) for a, b, type in it.spans] for it in corpus.examples]


def annotation(values=VALUES, **fields):
    return {"result": [{"type": "labels", "value": value} for value in values], **fields}


def task(*annotations, text=TEXT, **fields):
    return {"data": {"text": text}, "annotations": list(annotations), **fields}


@pytest.mark.parametrize(
    "record",
    [
        {"id": 1, "text": TEXT, "label": TRIPLES, "Comments": []},
        {"data": TEXT, "label": TRIPLES},
        {"text": TEXT, "labels": TRIPLES},
        {"text": TEXT, "entities": OBJECTS, "relations": []},
        {"text": TEXT, "annotations": OBJECTS},
        [TEXT, {"entities": TRIPLES}],
        {"classes": ["PER", "LOC"], "annotations": [[TEXT, {"entities": TRIPLES}]]},
        {"text": TEXT, "ents": [{"start": a, "end": b, "label": it} for a, b, it in TRIPLES]},
        task(annotation()),
        {"data": {"tweet": TEXT, "likes": 3}, "completions": [annotation()]},
        annotation(task={"data": {"text": TEXT}}),
        {"text": TEXT, "ner": VALUES, "annotation_id": 7},
        {"text": TEXT, "entities": [{"start": a, "end": b, "type": it} for a, b, it in TRIPLES]},
        {
            "text": TEXT,
            "entities": [{"text": "مصر", "type": "LOC"}, {"text": "محمد صلاح", "type": "PER"}],
        },
    ],
)
def test_every_tool_gives_the_same_example(record):
    assert corpus_of(record).examples == [EXAMPLE]
    assert corpus_of(record, record).examples == [EXAMPLE, EXAMPLE]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"sentence": TEXT, "tags": TRIPLES}, "not a text with spans"),
        ({"text": TEXT}, "no list of spans"),
        ({"text": TEXT, "label": [[4, 13, 2]]}, "is an id"),
        ({"text": TEXT, "label": ["positive"]}, "not a span"),
        ({"tokens": ["مصر"], "ner_tags": [5]}, "is a number"),
        ({"text": TEXT, "label": [[4, 99, "PER"]]}, "does not lie within"),
        ({"text": TEXT, "label": [[3, 4, "PER"]]}, "covers no letter"),
        ({"text": TEXT, "label": [[4, None, "PER"]]}, "not a whole number"),
        ({"text": "م" * 250_001, "label": []}, "longer than 250,000"),
        ({"text": TEXT, "label": [[4, 13, "PLAYER"]]}, "rename its labels: 'PLAYER' .1."),
        (task(), "only tasks without a submitted annotation"),
    ],
)
def test_an_export_with_nothing_usable_is_an_error_that_names_the_cause(tmp_path, record, cause):
    (tmp_path / "export").write_text(lines(record), encoding="utf-8")
    with pytest.raises(JadwalError, match=cause):
        read(tmp_path / "export")


def test_a_bad_record_is_reported_with_its_place_and_the_rest_are_read():
    good = {"text": TEXT, "label": TRIPLES}
    corpus = parse(lines(good, {"text": 3}) + '\n{"text": "مص\n' + lines(good), "export")
    assert corpus.examples == [EXAMPLE, EXAMPLE]
    assert [problem.place for problem in corpus.problems] == ["export:2", "export:4"]
    array = parse(json.dumps([good, None], indent=2), "export")
    assert [problem.place for problem in array.problems] == ["export, record 2"]


def test_a_broken_array_is_one_problem_with_its_line():
    corpus = parse(json.dumps([task(annotation())], indent=2)[:-30], "export")
    assert len(corpus.problems) == 1
    assert "line" in corpus.problems[0].detail


def test_deep_nesting_is_refused():
    assert "too deeply" in parse("[" * 200_000, "export").problems[0].detail


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("😀 مصر", 3, 6),
        ("😀 مصر", 2, 5),
        ("😀 مصر جميلة", 3, 6),
        ("😀 مصر جميلة", 2, 5),
        ("😀 ومصر جميلة", 4, 7),
        ("😀😀 مصر😍😍😍", 5, 8),
        ("أهلا\r\nمصر جميلة", 6, 9),
        ("أهلا\r\nمصر جميلة", 5, 8),
        ("في مصر اليوم", 2, 7),
        ("في #مصر\u200f اليوم", 3, 8),
        ("ومصر", 1, 4),
    ],
)
def test_a_span_covers_exactly_the_name_however_it_was_counted(text, start, end):
    assert names(corpus_of({"text": text, "label": [[start, end, "LOC"]]})) == [[("مصر", "LOC")]]


def test_the_recorded_text_decides_between_counts_and_a_span_that_fits_neither_is_reported():
    def labelled(surface):
        value = {"start": 9, "end": 12, "text": surface, "labels": ["LOC"]}
        return corpus_of(task(annotation([value]), text="😀😀😀😀 مصر قطر"))

    assert names(labelled("مصر")) == [[("مصر", "LOC")]]
    assert names(labelled("قطر")) == [[("قطر", "LOC")]]
    assert "not 'لبنان'" in labelled("لبنان").problems[0].detail


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(["😀", "😀😍", "في", "اليوم", "\r\n", "،"]), max_size=8))
def test_a_browsers_offsets_with_the_recorded_text_always_give_the_name(words):
    before = " ".join([*words, ""])
    start = len(before.encode("utf-16-le")) // 2
    value = {"start": start, "end": start + 3, "text": "مصر", "labels": ["LOC"]}
    [example] = corpus_of(task(annotation([value]), text=before + "مصر " + before)).examples
    assert example.spans == (Span(len(before), len(before) + 3, "LOC"),)


KEYS = "text data label labels entities annotations result value start end type task annotation_id"
ANY_JSON = st.recursive(
    st.none() | st.integers(-1, 9) | st.sampled_from([TEXT, "PER", "labels", "", "\ud83d", 1.5]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4)
    ),
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(ANY_JSON)
def test_no_json_crashes_the_reader(value):
    for record in (value, {"text": TEXT, "label": [value]}, task(value), task(annotation([value]))):
        for example in parse(json.dumps([record]), "export").examples:
            assert all(0 <= start < end <= len(example.text) for start, end, _ in example.spans)


def test_the_longest_of_overlapping_spans_wins_and_the_losses_are_counted():
    corpus = corpus_of({"text": TEXT, "label": [[4, 8, "PER"], *TRIPLES, [14, 17, "LOC"]]})
    assert corpus.examples == [EXAMPLE]
    assert corpus.left_out["overlapping or repeated spans"] == 2


def test_the_latest_of_two_annotations_wins_and_the_other_is_counted():
    late, early = {"updated_at": "2024-03-06T07:00:00Z"}, {"updated_at": "2024-03-05T07:00:00Z"}
    full = corpus_of(task(annotation(**late), annotation([], **early)))
    short = corpus_of(
        [
            {"text": TEXT, "label": VALUES, "annotation_id": 2, **late},
            {"text": TEXT, "annotation_id": 1, **early},
        ]
    )
    short.keep_latest()
    for corpus in full, short:
        assert corpus.examples == [EXAMPLE]
        assert corpus.left_out["earlier annotations of the same text"] == 1


def test_unsubmitted_tasks_are_left_out_and_an_empty_annotation_is_kept():
    corpus = corpus_of(
        task(annotation(was_cancelled=True)),
        task(predictions=[annotation()]),
        {"text": TEXT, "annotation_id": None},
        task(annotation([])),
        {"text": TEXT, "label": []},
    )
    assert corpus.examples == [Example(TEXT, ())] * 2
    assert corpus.left_out["tasks without a submitted annotation"] == 3
    assert not corpus.problems


def test_labels_are_read_by_their_common_names_and_unknown_ones_are_named(caplog):
    labels = ["PERS", "Person", "GPE", "MISC", "شخص", "TEAM", "TEAM"]
    corpus = corpus_of(*({"text": "مصر", "label": [[0, 3, label]]} for label in labels))
    types = [[type for _, type in found] for found in names(corpus)]
    assert types == [["PER"], ["PER"], ["LOC"], [], ["PER"], [], []]
    corpus.report()
    assert "'TEAM' (2)" in caplog.text
    assert "MISC" not in caplog.text


def test_half_an_emoji_and_a_line_separator_stay_in_one_record():
    corpus = parse('{"text": "\\ud83d\u2028مصر", "label": [[2, 5, "LOC"]]}\n' * 2, "export")
    assert corpus.examples == [Example("\ufffd\u2028مصر", (Span(2, 5, "LOC"),))] * 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1256"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding, pack):
    document = lines(*[{"text": TEXT, "label": TRIPLES}] * 2).replace("\n", "\r\n")
    (tmp_path / "export").write_bytes(pack(document.encode(encoding)))
    assert read(tmp_path / "export").examples == [EXAMPLE] * 2


def test_a_file_cut_within_a_letter_loses_only_its_last_record(tmp_path):
    record = lines({"text": TEXT, "label": TRIPLES}).encode()
    (tmp_path / "export").write_bytes(record * 2 + record[:13])
    corpus = read(tmp_path / "export")
    assert (corpus.examples, len(corpus.problems)) == ([EXAMPLE] * 2, 1)


def test_a_record_in_another_encoding_is_reported_and_not_garbled(tmp_path):
    record = lines({"text": TEXT, "label": TRIPLES})
    (tmp_path / "export").write_bytes(record.encode() * 3 + record.encode("windows-1256"))
    corpus = read(tmp_path / "export")
    assert corpus.examples == [EXAMPLE] * 3
    assert "not UTF-8" in corpus.problems[0].detail


def test_a_member_who_did_not_label_a_text_does_not_erase_it_in_doccanos_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("admin.jsonl", lines({"text": TEXT, "label": TRIPLES}))
        archive.writestr("desk.jsonl", lines({"text": TEXT, "label": []}))
    assert read(tmp_path / "export.zip").examples == [EXAMPLE]


def test_a_cut_archive_and_one_that_unpacks_past_the_limit_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 2**20)
    (tmp_path / "big.gz").write_bytes(gzip.compress(b" " * 2**22))
    (tmp_path / "cut.gz").write_bytes(gzip.compress(lines(task(annotation())).encode())[:-20])
    with pytest.raises(JadwalError, match="more than 1 MB"):
        read(tmp_path / "big.gz")
    with pytest.raises(JadwalError, match="cut short"):
        read(tmp_path / "cut.gz")
