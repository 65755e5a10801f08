"""The stretches of an Arabic sentence that might be a name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from jadwal.features.letters import fold, plain

LONGEST_NAME = 8
_TOKEN = re.compile(r"[ء-ۿ]+(?<![،؛؟])|[^\s\-–.]")
_PROCLITICS = re.compile("[وف]?[بلك]?")
_STOP_WORDS = re.compile("في|من|الي|علي|عن|مع|ان|او|ما|لا|هو|هي|هل|هذ[اه]|التي|الذي|كان|قد|لم|بعد")
# Generic words of names whose first letter looks like a proclitic.
_WHOLE_WORDS = re.compile("وكالة|وزارة|ولاية|وحدة|وادي|وسط|بنك|بحر|بحيرة|برج|كلية|كنيسة|لجنة")
LINKS = frozenset({"في", "من", "و"})
# No single Arabic word is this long.
_RUN_ON = re.compile("[ء-ي]{13,}")


class Run(NamedTuple):
    """Neighbouring words that might be a name, and their key."""

    words: tuple[str, ...]
    key: str


def runs_of(sentence: str) -> Iterator[Run]:
    """Each run of words within punctuation, its first word with and without proclitics."""
    tokens = _TOKEN.findall(re.sub("[،؛؟]", " , ", plain(sentence)))
    keys = [fold(token) if token.isalpha() and not token.isascii() else "" for token in tokens]
    for start, token in enumerate(tokens):
        if not keys[start] or is_stop_word(token):
            continue
        for bare in _bare(token):
            words: tuple[str, ...] = (bare,)
            key = fold(bare)
            yield Run(words, key)
            for end in range(start + 1, min(start + LONGEST_NAME, len(tokens))):
                if not keys[end]:
                    break
                words, key = (*words, tokens[end]), key + keys[end]
                if tokens[end] not in LINKS:
                    yield Run(words, key)


def _bare(word: str) -> Iterator[str]:
    """The word without each reading of its first letters as proclitics, the barest first."""
    least = next((n for n in (0, 1, 2) if _WHOLE_WORDS.fullmatch(word[n:])), 2)
    for cut in range(least, -1, -1):
        if len(word) - cut > 1 and _PROCLITICS.fullmatch(word[:cut]):
            if cut and word[cut - 1 : cut + 1] == "لل":
                yield "ا" + word[cut:]
            yield word[cut:]


def is_stop_word(word: str) -> bool:
    return word not in ("علي", "آن") and _STOP_WORDS.fullmatch(fold(word)) is not None


def pieces_of(sentence: str, longest: int) -> list[str]:
    """Every stretch of letters in a sentence whose words have run together."""
    text = plain(sentence)
    words = re.findall("[ء-ي]+", text) if _RUN_ON.search(text) else []
    return sorted(
        {w[i : i + n] for w in words for i in range(len(w)) for n in range(1, longest + 1)}
    )
