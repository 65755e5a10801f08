import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jadwal.features.letters import ARABIC, INVISIBLE, LATIN, SPACE, fold, kind_of, plain
from jadwal.features.tokens import HANDLE, URL, tokenise

PIECES = [
    *"مصرلاهوةىأإآؤئیکڤ",
    *"\u064e\u0651\u0640\u200c\u200d\u200f\ufe0f\ufef7\ufdf2\ufdfa\ufe70",
    *" \u00a0\n#_@./:،؟a Z7٣۴😍\ud83d\x00",
    "ررر",
    "http://",
    "www.",
    ".com",
]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text(max_size=40)
seeded = settings(derandomize=True, deadline=None, max_examples=400)


def words(text):
    return [token.word for token in tokenise(text)]


def surfaces(text):
    return [text[token.start : token.end] for token in tokenise(text)]


@pytest.mark.parametrize(
    ("written", "folded"),
    [
        ("تُونِسُ", "تونس"),
        ("تـــونـس", "تونس"),
        ("تووووونسسس", "تونس"),
        ("ممدوح", "ممدوح"),
        ("إدلب", "ادلب"),
        ("آسيا", "اسيا"),
        ("ا\u0654سوان", "اسوان"),
        ("مسؤول", "مسءول"),
        ("مسئول", "مسءول"),
        ("مصطفى", "مصطفي"),
        ("غزة", "غزه"),
        ("\u06a9ر\u06ccم", "كريم"),
        ("\ufe97\ufeee\ufee7\ufeb2", "تونس"),
        ("ا\ufef7ردن", "الاردن"),
        ("تو\u200cنس", "تونس"),
        ("٢٠٠٠", "2000"),
        ("۲۰۰۰", "2000"),
        ("Gaza", "gaza"),
    ],
)
def test_spellings_fold_into_one_token_that_covers_them(written, folded):
    assert words(written) == [folded] == [fold(written)]
    assert surfaces(written) == [written]


def test_plain_keeps_the_spelling_but_not_its_decoration():
    assert plain(" الإِسْكندريـــة\u00a0 الجمييييلة ") == "الإسكندرية الجميلة"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("تونس،ليبيا", ["تونس", "،", "ليبيا"]),
        ("دبي٢٠٣٠LIVE", ["دبي", "٢٠٣٠", "LIVE"]),
        ("🔥🔥تونس❤\ufe0f", ["🔥🔥", "تونس", "❤"]),
        ("\u200fتونس\u200e \u0651 \u0640 ليبيا", ["تونس", "ليبيا"]),
        ("#كأس_العرب", ["كأس", "العرب"]),
        ("#FreeGaza McDonald", ["Free", "Gaza", "McDonald"]),
        ("#جامعةبغداد", ["جامعة", "بغداد"]),
        ("حقا!!!؟", ["حقا", "!!!", "؟"]),
    ],
)
def test_words_part_from_their_neighbours(text, expected):
    assert surfaces(text) == expected


@pytest.mark.parametrize(
    ("link", "kind"),
    [
        ("https://example.org/تونس?x=1#قطر", URL),
        ("example.org/تونس", URL),
        ("www.example.tn", URL),
        ("egypt.com", URL),
        ("@egypt_news", HANDLE),
        ("@egypt@example.social", HANDLE),
        ("@egypt.bsky.social", HANDLE),
        ("@أخبار_تونس", HANDLE),
    ],
)
def test_a_link_is_one_token(link, kind):
    text = f"انظر {link} الآن"
    assert surfaces(text)[1] == link
    assert [token.kind for token in tokenise(text)] == [ARABIC, kind, ARABIC]


@seeded
@given(texts)
def test_tokens_are_ordered_and_never_open_or_close_with_a_blank(text):
    position = 0
    for token in tokenise(text):
        assert position <= token.start < token.end <= len(text)
        position = token.end
        if token.kind in (ARABIC, LATIN):
            assert {kind_of(text[token.start]), kind_of(text[token.end - 1])}.isdisjoint(
                {SPACE, INVISIBLE}
            )


@seeded
@given(texts)
def test_a_word_is_the_fold_of_the_text_that_it_points_to(text):
    for token in tokenise(text):
        if token.kind == ARABIC:
            assert token.word == fold(text[token.start : token.end])


@seeded
@given(texts)
def test_no_arabic_letter_is_lost(text):
    covered = {offset for token in tokenise(text) for offset in range(token.start, token.end)}
    assert all(offset in covered for offset, letter in enumerate(text) if "ا" <= letter <= "غ")
