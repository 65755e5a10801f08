import pytest

from jadwal.lexicon.bilingual.alignment import align
from jadwal.lexicon.bilingual.evidence import cross_lingual_evidence
from jadwal.lexicon.bilingual.lists import read_names
from jadwal.tagger.errors import JadwalError


@pytest.fixture(scope="module")
def evidence(data, tmp_path_factory):
    titles = tmp_path_factory.mktemp("titles") / "titles.csv"
    titles.write_text("Title;Type;Aliases\nشركة الرمل;dbo:Organisation;الرملية|رملكو\n", "utf-8")
    return cross_lingual_evidence(data, titles)


def test_words_are_aligned_across_a_change_of_order():
    pairs = [(f"{v} {s}", f"{s.upper()} {v.upper()}") for v in "abcd" for s in "wxyz"]
    pairs += [(word, word.upper()) for word in "abcdwxyz"] * 3
    links = align([a.split() for a, _ in pairs], [b.split() for _, b in pairs])
    assert links[:16] == [{(0, 1), (1, 0)}] * 16


def test_capitals_tell_names_from_other_words(evidence):
    assert evidence.capitalisation["نبيل"] > 0.9
    assert evidence.capitalisation["غادر"] < 0.1
    assert evidence.capitalisation["الامم المتحده"] == 1


def test_transliterated_words_are_told_from_translated_ones(evidence):
    assert evidence.transliteration["سامر"] > 0.8
    assert evidence.transliteration["مصر"] < 0.2


def test_types_come_through_english_and_through_titles(evidence):
    assert evidence.type_by_phrase_table["لبنان"] == "LOC"
    assert evidence.type_by_title["كفر زيدون"] == "LOC"
    assert evidence.type_by_title["رملكو"] == "ORG"
    assert "ليل طويل" not in evidence.type_by_title


def test_the_labelled_news_gives_no_evidence(evidence):
    assert "نبيل زنجبار" not in evidence.capitalisation


def test_an_unknown_type_is_named_with_its_line(tmp_path):
    (tmp_path / "t.tsv").write_text("type\tar\nLOC\tمصر\nFILM\tالأرض\n", "utf-8")
    with pytest.raises(JadwalError, match=r"t\.tsv:3: the type is 'FILM'"):
        list(read_names(tmp_path / "t.tsv", "user"))
