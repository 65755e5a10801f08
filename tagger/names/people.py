"""People's names: their parts, their Latin spelling, and the surname that stands for them."""

import re

from jadwal.tagger.names.keys import SHORTEST_BY_SOUND, sound_key
from jadwal.tagger.names.packed import Packed
from jadwal.tagger.names.patterns import transliterate

#: The mark of a part's sound key, among the parts' own keys.
SOUND = "~"

_OPENERS = frozenset({"عبد", "ابو", "بو", "ام", "بن", "ابن", "بنت", "ال", "ولد", "دي", "فان"})
_CLOSERS = frozenset({"الله", "الدين"})
_RUN_ON = re.compile(r"(?<!\S)(?:عبد(?=ال\w{2})|ابو(?=\w{3})(?!ظبي))")
_PREFIXES = (("ال", "Al-"), ("عبدال", "Abdul "), ("ابو", "Abu "), ("بن", "Ben "), ("بو", "Bou "))
# So many people have these that one alone is not the surname of another name in the post.
_COMMONEST = frozenset(
    "محمد احمد محمود علي عمر خالد حسن حسين ابراهيم يوسف مصطفي عبدالله عبدالرحمن عبدالعزيز".split()  # noqa: SIM905
)


def spaced(words: list[str]) -> list[str]:
    """The words with `عبدالله` and `ابوتريكه` parted as they are when written in full."""
    return _RUN_ON.sub(r"\g<0> ", " ".join(words)).split()


def units(words: list[str]) -> list[str]:
    """The keys of the names that the words make: `عبد الله` and `بن سلمان` are one each."""
    found: list[str] = []
    joins = False
    for word in words:
        if joins or (found and word in _CLOSERS):
            found[-1] += word
        else:
            found.append(word)
        joins = word in _OPENERS
    return found


def is_surname(unit: str) -> bool:
    return unit not in _COMMONEST


def compose(words: list[str], parts: Packed) -> str | None:
    """The name in Latin letters, if every word of it is a known or a regular one."""
    latin, position = [], 0
    while position < len(words):
        word, following = words[position], "".join(words[position + 1 : position + 2])
        paired = following and (word == "عبد" or following in _CLOSERS)
        spelling = _part(word + following, parts) if paired else None
        position += 2 if spelling else 1
        spelling = spelling or _part(word, parts)
        if spelling is None:
            return None
        latin.append(spelling)
    name = " ".join(latin)
    return name[:1].upper() + name[1:] or None


def _part(key: str, parts: Packed) -> str | None:
    if key.isascii():
        return key.title()
    if known := parts.get(key):
        return known
    for prefix, latin in _PREFIXES:
        rest = key.removeprefix(prefix)
        if 2 < len(rest) < len(key) and (known := parts.get(rest) or transliterate(rest, parts)):
            return latin + known
    similar = parts.get(SOUND + sound_key(key)) if len(key) >= SHORTEST_BY_SOUND else None
    return similar or transliterate(key, parts)
