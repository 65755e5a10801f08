"""The keys under which the spellings of a name meet."""

import re
import unicodedata

from jadwal.features.letters import fold

#: Shorter keys sound alike by chance.
SHORTEST_BY_SOUND = 5

_WORD = re.compile(r"[^\W_]+")
_ARABIC_WORDS = re.compile("[ء-ي _]*").fullmatch
_ACCENT = re.compile("[\u0300-\u036f]")
_UNACCENTED = str.maketrans("ıøłđð", "ioldd", "ʻʼʿʾ")
# The letters between which writers waver for a foreign sound, or that dialects pronounce alike.
_SOUNDS = tuple(zip("غقثذظطص", "ججتدضتس", strict=True))


def name_words(name: str) -> list[str]:
    """A name's folded words, without punctuation or accents."""
    folded = fold(name)
    if _ARABIC_WORDS(folded):
        return folded.replace("_", " ").split()
    return _WORD.findall(unaccented(folded))


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return _ACCENT.sub("", unicodedata.normalize("NFD", text)).translate(_UNACCENTED)


def name_key(name: str) -> str:
    """One key for `عبد الله` and `عبدالله`, and for a name and its hashtag."""
    return "".join(name_words(name))


def sound_key(key: str) -> str:
    """A looser key, the same for `أردوغان` and `أردوجان`, or `سوريا` and `سورية`."""
    for letter, sound in _SOUNDS:
        if letter in key:
            key = key.replace(letter, sound)
    return key[:-1] + "ا" if key.endswith("ه") else key


def likely_spelling(word: str) -> str:
    """How a folded word that the lexicon lacks was most likely written."""
    if word.isascii():
        return word.title()
    if "ء" in word:
        word = word[:-1].replace("ء", "ئ") + word[-1]
    return word[:-1] + "ة" if word.endswith("ه") and len(word) > 3 and word[-3:] != "لله" else word
