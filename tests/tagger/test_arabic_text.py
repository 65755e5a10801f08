"""However a name is written, it is found, and its span covers it as written."""

import random
import re

import pytest

from jadwal import JadwalError, Tagger
from jadwal.tagger.entity import MAX_TEXT_LENGTH


@pytest.fixture(scope="module")
def tagger():
    return Tagger.load()


def found(tagger, text):
    entities = tagger.tag(text)
    assert all(text[entity.start : entity.end] == entity.text for entity in entities)
    return [(entity.text, entity.type) for entity in entities]


@pytest.mark.parametrize(
    "marked",
    [
        "سافَرَ الوَزِيرُ إِلَى [مِصْرَ|LOC] أَمْسِ",
        "سافر الوزير إلى [مـصـر|LOC] أمس",
        "سافر الوزير إلى [مصرررر|LOC] أمس",
        "سافر الوزير إلى [لبنانن|LOC] أمس",
        "سافر \u0651 الوزير \u0640 إلى [مصر|LOC] أمس",
        "سافر ا\ufef7مير إلى [\ufee3\ufebc\ufeae|LOC] ثم إلى [ا\ufef7ردن|LOC]",
        "عاد الوزير من [رام \ufdf2|LOC] إلى [تونس|LOC]",
        "عاد الوزير من [أمر\u06cc\u06a9ا|LOC] أمس",
        "عاد الوزير من \u200f[تو\u200cنس|LOC]\u200e إلى \u200d[بغ\u200dداد|LOC]\u200f.",
        "هدف رائع من [محمد\u00a0صلاح|PER] اليوم",
        "😍[مصر|LOC] جميلة",
        "🇹🇳 👨\u200d👩\u200d👧 وصلنا إلى [تونس|LOC]❤\ufe0f",
        "تشمل الزيارة [مصر|LOC]،[لبنان|LOC]",
        "نلتقي في [قطر|LOC]٢٠٢٢",
        "بث مباشر LIVE[مصر|LOC] الآن",
        "اتفاق بين [تونس|LOC] و[مصر|LOC] يوقع ب[الرياض|LOC]",
        "لسه واصل ل[لقاهرة|LOC]",
        "رحلة من [باريس|LOC] إلى [لبنان|LOC]",
        "نازل ع[الأردن|LOC] بكرا",
        "هدف رائع #[محمد_صلاح|PER]",
        "هدف رائع #[محمدصلاح|PER]",
        "مظاهرات اليوم #[Egypt|LOC]",
        "تابعوا @egypt و https://example.org/مصر للمزيد",
        "قال الرئيس [عبدالفتاح السيسي|PER] اليوم",
        "قال الرئيس [عبد الفتاح السيسي|PER] اليوم",
        "أخبار من [مصر|LOC]\n[لبنان|LOC] يستعد للانتخابات",
        "",
        " \t\n\u200f\u064e\u0640",
    ],
)
def test_names_are_found_as_written(tagger, marked):
    mark = re.compile(r"\[(.*?)\|(\w+)]")
    assert found(tagger, mark.sub(r"\1", marked)) == mark.findall(marked)


def test_marks_and_invisible_characters_change_no_entity(tagger):
    rng = random.Random(1)
    text = "التقى أنطونيو غوتيريش وفدا من جامعة الدول العربية بالقاهرة قبل سفره للأردن"
    expected = [(entity.name, entity.type, entity.confidence) for entity in tagger.tag(text)]
    assert len(expected) == 4
    for _ in range(200):
        decorated = "".join(c + rng.choice(["", "", "", *"\u064e\u0651\u0640\u200c"]) for c in text)
        assert [(it.name, it.type, it.confidence) for it in tagger.tag(decorated)] == expected


@pytest.mark.parametrize("opening", ["كلام كثير بلا نقطة " * 11_000, "سل" * 2_500 + " "])
def test_a_name_at_the_end_of_a_long_text_is_found(tagger, opening):
    assert found(tagger, opening + "ثم سافر إلى لبنان")[-1] == ("لبنان", "LOC")


def test_a_text_past_the_limit_is_refused(tagger):
    assert tagger.tag("\ufdf2 " * (MAX_TEXT_LENGTH // 2)) == []
    with pytest.raises(JadwalError, match="250,001 characters, and the limit is 250,000"):
        tagger.tag("م" * (MAX_TEXT_LENGTH + 1))


@pytest.mark.parametrize(
    ("text", "dialect"),
    [
        ("أعلنت الحكومة في تونس أنها ستناقش الميزانية خلال الأسبوع المقبل", "MSA"),
        ("انا مش عايز اروح دلوقتي خالص", "EGY"),
        ("وش فيك الحين؟ مدري وش تبي", "GLF"),
        ("شو بدك هلق؟ كتير منيح هيك", "LEV"),
        ("واش نتا مزيان؟ توحشتك بزاف", "MGR"),
        ("", "MSA"),
    ],
)
def test_the_dialect_is_told(tagger, text, dialect):
    assert tagger.read([text]).dialects == [dialect]
