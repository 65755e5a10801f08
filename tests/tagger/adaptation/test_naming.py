import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jadwal import Tagger
from jadwal.tagger.adaptation.version import BASE, Names, Version
from jadwal.tagger.names.overrides import Override
from tests import desk


def taught(base, names):
    return base.tagger("taught", Version(None, BASE.created, "", None, names))


def names(store, *arguments):
    return desk.jadwal("names", *arguments, "--models", store.folder)


@pytest.fixture(scope="module")
def tagger(base):
    added = [("زمبرقة", "ORG"), ("الغد الجميل", "ORG"), ("عبدالزمبر", "PER"), ("القاهرة", "ORG")]
    overrides = tuple(
        Override(name, type) for name, type in [*added, ("Zmbr Q", "LOC"), ("كلشيتمام", "ORG")]
    )
    return taught(base, Names(overrides, ("تونس", "محمد")))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("زمبرقة", [("زمبرقة", "ORG")]),
        ("شكرا وبزمبرقه 😍", [("زمبرقه", "ORG")]),
        ("تحية للغد الجميل", [("لغد الجميل", "ORG")]),
        ("#الغد_الجميل", [("الغد_الجميل", "ORG")]),
        ("قال عبد الزمبر ذلك", [("عبد الزمبر", "PER")]),
        ("#كلشيتمام", [("كلشيتمام", "ORG")]),
        ("شكرا وكلشيتمام", [("كلشيتمام", "ORG")]),
        ("#الغدالجميل", [("الغدالجميل", "ORG")]),
        ("ZMBR q", [("ZMBR q", "LOC")]),
        ("سافرت إلى القاهرة", [("القاهرة", "ORG")]),
        ("درست في جامعة القاهرة", [("جامعة القاهرة", "ORG")]),
        ("من مصر إلى تونس ثم إلى لبنان", [("مصر", "LOC"), ("لبنان", "LOC")]),
        ("سجل محمد صلاح هدفا", [("محمد صلاح", "PER")]),
    ],
)
def test_added_names_are_found_and_removed_ones_are_not(tagger, text, expected):
    assert desk.names(tagger, text) == expected


WORDS = [
    "زمبرقة",
    "وزمبرقة",
    "الغد",
    "الجميل",
    "تونس",
    "مصر",
    "محمد",
    "صلاح",
    "في",
    "،",
    "😍",
    "\n",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join), max_size=4))
def test_entities_stay_in_order_and_apart_and_cover_every_added_name(tagger, texts):
    for text, entities in zip(texts, tagger.tag_many(texts), strict=True):
        edges = [edge for entity in entities for edge in (entity.start, entity.end)]
        assert edges == sorted(edges)
        assert all(text[entity.start : entity.end] == entity.text != "تونس" for entity in entities)
        assert sum(entity.text.count("زمبرقة") for entity in entities) == text.count("زمبرقة")


def test_each_change_is_a_version_that_keeps_the_correction(adapted):
    learned = adapted.pointer().current
    assert (
        names(adapted, "add", "الغد", "الجميل", "--type", "org", "--en", "Tomorrow").exit_code == 0
    )
    assert names(adapted, "add", "الغد الجميل", "--type", "ORG", "--alias", "غدجم").exit_code == 0
    tagger = Tagger.load(adapted.folder)
    [entity] = tagger.tag("شكرا غدجم")
    assert (entity.name, entity.en, entity.confidence) == ("الغد الجميل", "Tomorrow", 1)
    assert desk.names(tagger) == [(desk.CLUBS[0], "ORG")]

    names(adapted, "remove", "الغد الجميل")
    names(adapted, "remove", "الغد الجميل")
    assert desk.names(Tagger.load(adapted.folder), "شكرا الغد الجميل") == []
    assert [adapted.roll_back() for _ in range(3)][-1] == learned


def test_names_outlast_a_round(store, tmp_path):
    names(store, "remove", "مصر")
    labels = desk.export(tmp_path / "labels.jsonl", desk.examples())
    assert desk.jadwal("adapt", labels, "--models", store.folder).exit_code == 0
    assert desk.names(Tagger.load(store.folder), "سافرت إلى مصر") == []


@pytest.mark.parametrize("name", ["", "😍", "م" * 300, "مصر\x1b[2J"])
def test_what_cannot_be_a_name_is_refused(store, name):
    assert names(store, "add", name, "--type", "PER").exit_code == 1
    assert names(store, "remove", name).exit_code == 1
    assert not store.ids()


def test_loading_other_versions_does_not_disturb_a_tagger_at_work(base, tagger):
    texts = [example.text for example in desk.examples(500)]
    expected, results = tagger.tag_many(texts), []
    loader = threading.Thread(
        target=lambda: [taught(base, Names((Override(it, "PER"),))).tag(it) for it in desk.CLUBS]
    )
    loader.start()
    while not results or loader.is_alive():
        results.append(tagger.tag_many(texts) == expected)
    assert all(results)


def test_an_emoji_or_a_line_break_parts_the_words_of_a_name(tagger):
    for text in "الغد 😍 الجميل", "الغد\nالجميل":
        assert (text, "ORG") not in desk.names(tagger, text)
