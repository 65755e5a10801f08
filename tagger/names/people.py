"""People's names: their parts, their Latin spelling, and the surname that stands for them."""

import re

from jadwal.tagger.names.keys import SHORTEST_BY_SOUND, sound_key
from jadwal.tagger.names.packed import Packed
from jadwal.tagger.names.patterns import transliterate

_OPENERS = frozenset({"عبد", "ابو", "بو", "ام", "بن", "ابن", "بنت", "ال", "ولد", "دي", "فان"})
_CLOSERS = frozenset({"الله", "الدين"})
_RUN_ON = re.compile(r"(?<!\S)(?:عبد(?=ال\w{2})|ابو(?=\w{3})(?!ظبي)|\w{3,}(?=(?:الله|الدين)\b))")
_PREFIXES = (("ال", "Al-"), ("عبدال", "Abdul "), ("ابو", "Abu "), ("بن", "Ben "), ("بو", "Bou "))
# `السويدي` is not "Al-Swede": an Arabic prefix rules out a foreign name that is spelled alike.
_FOREIGN = re.compile("[pvx]|c(?!h)|[^ae]e$|ll?y$|^[^aeiou][lrw]", re.IGNORECASE)
# So many people have these that one alone is not the surname of another name in the post.
_COMMONEST = frozenset(
    "محمد احمد محمود علي عمر خالد حسن حسين ابراهيم يوسف مصطفي عبدالله عبدالرحمن عبدالعزيز".split()  # noqa: SIM905
)


def spaced(words: list[str]) -> list[str]:
    """The words with `عبدالله` and `ابوتريكه` parted as they are when written in full."""
    name = " ".join(words)
    may_run_on = "عبدا" in name or "ابو" in name or "الله" in name or "الدين" in name
    return _RUN_ON.sub(r"\g<0> ", name).split() if may_run_on else words


def units(words: list[str]) -> tuple[str, ...]:
    """The keys of the names that the words make: `عبد الله` and `بن سلمان` are one each."""
    found: list[str] = []
    joins = False
    for word in words:
        if joins or (found and word in _CLOSERS):
            found[-1] += word
        else:
            found.append(word)
        joins = word in _OPENERS
    return tuple(found)


def is_surname(unit: str) -> bool:
    return unit not in _COMMONEST


def compose(words: list[str], parts: Packed) -> str | None:
    """The name in Latin letters, if every word of it is a known or a regular one."""
    latin, position = [], 0
    while position < len(words):
        word = words[position]
        following = words[position + 1] if position + 1 < len(words) else ""
        paired = following and (word == "عبد" or following in _CLOSERS)
        spelling = _part(word + following, parts) if paired else None
        position += 2 if spelling else 1
        spelling = spelling or _part(word, parts)
        if spelling is None:
            return None
        latin.append(spelling)
    name = " ".join(latin)
    return name[:1].upper() + name[1:] or None


def sound_of(key: str) -> str | None:
    """The second key of a foreign part that has a g, which is written in three ways."""
    has_g = "غ" in key or "ج" in key or "ق" in key
    return "~" + sound_key(key) if has_g and len(key) >= SHORTEST_BY_SOUND else None


def _part(key: str, parts: Packed) -> str | None:
    if known := key.title() if key.isascii() else parts.get(key):
        return known
    for prefix, latin in _PREFIXES:
        if key.startswith(prefix) and len(rest := key[len(prefix) :]) > 2:
            known = parts.get(rest) or transliterate(rest, parts)
            if known and not _FOREIGN.search(known):
                return latin + known
    similar = (sounds := sound_of(key)) and parts.get(sounds)
    return similar or transliterate(key, parts)
