"""The keys under which the spellings of a name meet."""

import re
import unicodedata

from jadwal.features.letters import fold

#: Shorter keys sound alike by chance.
SHORTEST_BY_SOUND = 5

_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_UNACCENTED = str.maketrans("ıøłđð", "ioldd", "ʻʼʿʾ")
# The letters between which writers waver for a foreign sound, or that dialects pronounce alike.
_SOUNDS = str.maketrans("غقثذظطص", "ججتدضتس")


def name_words(name: str) -> list[str]:
    """A name's folded words, without punctuation or accents."""
    folded = fold(name)
    if not folded.isascii() and min(folded.replace(" ", "")) < "\u0600":
        folded = _ACCENT.sub("", unicodedata.normalize("NFD", folded)).translate(_UNACCENTED)
    return _WORD.findall(folded)


def name_key(name: str) -> str:
    """One key for `عبد الله` and `عبدالله`, and for a name and its hashtag."""
    return "".join(name_words(name))


def sound_key(key: str) -> str:
    """A looser key, the same for `أردوغان` and `أردوجان`, or `سوريا` and `سورية`."""
    sounds = key.translate(_SOUNDS)
    return sounds[:-1] + "ا" if sounds.endswith("ه") else sounds
