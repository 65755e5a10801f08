import pytest

from jadwal.features.attributes import Describer
from jadwal.features.clitics import PROCLITICS
from jadwal.features.phrases import word_key
from jadwal.tagger.bundle import Bundle


@pytest.fixture(scope="module")
def describer():
    return Describer(Bundle.load().tables, ())


@pytest.mark.parametrize(
    ("word", "proclitic", "bare"),
    [
        ("وبتونس", "وب", "تونس"),
        ("للقاهرة", "ل", "القاهره"),
        ("للبنان", "ل", "لبنان"),
        ("لليبيا", "ل", "ليبيا"),
        ("عالبحر", "ع", "البحر"),
        ("هالبلد", "ه", "البلد"),
        ("يامصر", "يا", "مصر"),
        ("حيلعب", "ح", "يلعب"),
        *((word, "", word) for word in ["بوتين", "وليد", "بغداد", "فرنسا", "لندن", "كمال", "عام"]),
    ],
)
def test_a_word_is_parted_from_its_proclitics(describer, word, proclitic, bare):
    (found,) = describer.describe(word).words
    assert (PROCLITICS[found["proclitic"]].letters, found["bare"]) == (proclitic, word_key(bare))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#تونستنتخب", ["تونس", "تنتخب"]),
        ("الحكومهاللبنانيه", ["الحكومه", "اللبنانيه"]),
        ("#الإسكندرية", ["الإسكندرية"]),
        ("كوتسوفاليدس", ["كوتسوفاليدس"]),
    ],
)
def test_run_ons_are_parted_and_long_words_are_not(describer, text, words):
    tokens = describer.describe(text).tokens
    assert [text[token["start"] : token["end"]] for token in tokens] == words
