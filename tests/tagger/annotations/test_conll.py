import pytest

from jadwal.tagger.annotations import read
from jadwal.tagger.annotations.documents import parse
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.example import Example, Span

WORDS = ["محمد", "صلاح", "زار", "مصر", "قطر"]
IOB2 = ["B-PER", "I-PER", "O", "B-LOC", "B-LOC"]
SPANS = (Span(0, 9, "PER"), Span(14, 17, "LOC"), Span(18, 21, "LOC"))
EXAMPLE = Example(" ".join(WORDS), SPANS, whole_words=True)


def sentence(row="{word}\t{tag}", tags=IOB2):
    pairs = enumerate(zip(WORDS, tags, strict=True), 1)
    return "".join(row.format(at=at, word=word, tag=tag) + "\n" for at, (word, tag) in pairs)


@pytest.mark.parametrize(
    "tags",
    [
        "I-PER I-PER O I-LOC B-LOC",
        "B-PER I-PER O B-LOC B-LOC",
        "B-PER E-PER O S-LOC S-LOC",
        "B-PER L-PER O U-LOC U-LOC",
        "b-pers i-PERS o b_loc b_loc",
    ],
)
def test_every_scheme_gives_the_same_spans_and_touching_names_stay_two(tags):
    assert parse(sentence(tags=tags.split()), "file").examples == [EXAMPLE]


@pytest.mark.parametrize(
    ("row", "gap"),
    [
        ("{word} {tag}", ""),
        ("{word} -X- _ {tag}", ""),
        ("{word}   {tag}  ", " "),
        ("{at}\t{word}\t{tag}", "\t\t"),
        ("{word};{tag}", ";"),
        ("{tag}\t{word}", ""),
        ("{word}\t{tag}\tchecked", ""),
        ('"{word}","{tag}"', ","),
    ],
)
def test_columns_are_read_however_they_are_separated(row, gap):
    corpus = parse(f"My labels\n\nword tag\n{sentence(row)}{gap}\n{sentence(row)}", "file")
    assert (corpus.examples, corpus.problems) == ([EXAMPLE] * 2, [])


def test_markers_and_comments_are_skipped_and_a_hashtag_is_a_word(tmp_path):
    rows = ["-DOCSTART- -X- O", "", "# id = 1", "#مصر B-LOC", "# O", '" O', ", O", "", "قطر B-LOC"]
    (tmp_path / "file").write_bytes("\r\n".join(rows).encode("utf-8-sig"))
    assert read(tmp_path / "file").examples == [
        Example('#مصر # " ,', (Span(0, 4, "LOC"),), whole_words=True),
        Example("قطر", (Span(0, 3, "LOC"),), whole_words=True),
    ]


@pytest.mark.parametrize("row", ["لبنان", "لبنان\tبيروت"])
def test_a_row_without_a_tag_loses_only_its_sentence(row):
    corpus = parse(f"{sentence()}\nفي\tO\n{row}\n\n{sentence()}", "file")
    assert corpus.examples == [EXAMPLE] * 2
    assert [problem.place for problem in corpus.problems] == ["file:8"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("مصر\t5\nاليوم\t0\n", "is a number"), ("وصل الوفد إلى مصر\n", "not a"), ("", "holds no")],
)
def test_a_file_without_tags_is_an_error(tmp_path, content, cause):
    (tmp_path / "file").write_text(content, encoding="utf-8")
    with pytest.raises(JadwalError, match=cause):
        read(tmp_path / "file")
