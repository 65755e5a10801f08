import msgspec
import pytest

from jadwal.lexicon.bilingual.arabic import ArabicFinder
from jadwal.lexicon.bilingual.editex import editex
from jadwal.lexicon.bilingual.english import NameList
from jadwal.lexicon.bilingual.french import find_french
from jadwal.lexicon.bilingual.parallel import Sentence
from jadwal.lexicon.bilingual.pivot import mine, tidied
from jadwal.lexicon.bilingual.transliteration import Transliteration
from jadwal.tagger.bundle import NAMES, SHIPPED
from jadwal.tagger.names.lexicon import read_part


@pytest.fixture(scope="module")
def finder():
    model = Transliteration.from_bytes(read_part(SHIPPED / NAMES, "transliteration"))
    glossary = msgspec.json.decode(read_part(SHIPPED / NAMES, "glossary"))
    return ArabicFinder(model, {"greece": {"اليونان"}}, glossary)


@pytest.mark.parametrize(
    ("english", "type", "sentence", "arabic"),
    [
        ("Nidal", "PER", "قال نِضال إنه سيأتي", "نضال"),
        ("Mohamed Hassen", "PER", "كان ضيف الحلقة الشيخ محمد حسان.", "محمد حسان"),
        ("Abdulrahman", "PER", "التقيت بعبد الرحمن أمس", "عبد الرحمن"),
        ("Paris", "LOC", "سافر إلى لندن وبباريس أقام", "باريس"),
        ("Washington", "LOC", "وصل إلى واشنطن اليوم", "واشنطن"),
        ("Greece", "LOC", "سافرت لليونان", "اليونان"),
        ("University of Tromso", "ORG", "درست في جامعة ترومسو ثلاث سنوات", "جامعة ترومسو"),
        ("Ministry of Health", "ORG", "أعلنت وزارة الصحة ذلك", "وزارة الصحة"),
        ("West Virginia", "LOC", "زار فيرجينيا الغربية", "فيرجينيا الغربية"),
        ("Stoltenberg", "PER", "وقالالأمينالعامستولتنبرغإنالحلفمستعد", "ستولتنبرغ"),
        ("Iraq", "LOC", "قال الوزير العراقي ذلك", None),
        ("Jens Stoltenberg", "PER", "وصل ستولتنبرغ اليوم", None),
        ("Margaret", "PER", "ذهبت إلى السوق", None),
    ],
)
def test_the_arabic_name_is_found_or_known_to_be_missing(finder, english, type, sentence, arabic):
    (found,) = finder.find([(english, type)], sentence)
    assert (found and found.arabic) == arabic


@pytest.mark.parametrize(
    ("english", "type", "sentence", "french"),
    [
        ("Ethiopia", "LOC", "Il est parti pour l’Éthiopie.", "Éthiopie"),
        ("Vladimir Putin", "PER", "Selon Vladimir Poutine, non.", "Vladimir Poutine"),
        ("Temple University", "ORG", "Elle est à l'université Temple.", "Université Temple"),
        ("Syria", "LOC", "Les Syriens sont partis.", None),
        ("Lower Lorraine", "LOC", "Il vit en Lorraine.", None),
        ("Sunset Boulevard", "LOC", "Dans Boulevard du crépuscule.", None),
        ("London", "LOC", "Il pleut à Paris.", None),
    ],
)
def test_the_french_name_is_found_or_known_to_be_missing(english, type, sentence, french):
    assert find_french((english, type), sentence) == french


@pytest.mark.parametrize(
    ("a", "b", "distance"),
    [("cat", "cat", 0), ("cat", "kat", 1), ("cat", "mat", 2), ("anna", "ana", 0), ("", "ab", 4)],
)
def test_editex_charges_less_for_like_sounds(a, b, distance):
    assert editex(a, b) == editex(b, a) == distance


def test_a_name_that_the_tagger_cut_is_made_whole():
    mentions = [("Ban Ki", "PER"), ("the Hague's", "LOC"), ("School of", "ORG")]
    found = tidied(mentions, "Ban Ki-moon saw the Hague's School of art")
    assert found == [("Ban Ki-moon", "PER"), ("Hague", "LOC")]


def test_two_corpora_are_joined_through_english(finder):
    sentences = [
        Sentence(ar="زار كوفالسكي إثيوبيا", en="Kowalski visited Ethiopia"),
        Sentence(ar="عاد من إثيوبيا", en="He came back from Ethiopia"),
        Sentence(en="It rains in Ethiopia", fr="Il pleut en Éthiopie"),
    ]
    names = NameList({"Ethiopia": "LOC", "Kowalski": "PER"})
    mined = mine(sentences, {s.en: names.find(s.en) for s in sentences}, finder, {})
    assert [(e.name, e.en, e.fr, e.count) for e in mined] == [
        ("إثيوبيا", "Ethiopia", "Éthiopie", 2),
        ("كوفالسكي", "Kowalski", None, 1),
    ]
    assert all(0.6 <= entry.confidence <= 1 for entry in mined)
