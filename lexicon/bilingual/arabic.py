"""Find an English name's Arabic in the parallel sentence."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from jadwal.features.letters import fold, plain
from jadwal.lexicon.bilingual.english import LATIN_WORD, Mention
from jadwal.lexicon.bilingual.glossary import Glossary
from jadwal.lexicon.bilingual.phrases import FUNCTION_WORDS, stem
from jadwal.lexicon.bilingual.transliteration import THRESHOLD, Transliteration
from jadwal.tagger.names.keys import name_key, sound_key

_TOKEN = re.compile(r"[ء-ۿ]+(?<![،؛؟])|[^\s\-–.]")
_PROCLITICS = re.compile("[وف]?[بلك]?")
_STOP_WORDS = re.compile("في|من|الي|علي|عن|مع|ان|او|ما|لا|هو|هي|هل|هذ[اه]|التي|الذي|كان|قد|لم|بعد")
# Generic words of names whose first letter looks like a proclitic.
_WHOLE_WORDS = re.compile("وكالة|وزارة|ولاية|وحدة|وادي|وسط|بنك|بحر|بحيرة|برج|كلية|كنيسة|لجنة")
_LINKS = frozenset({"في", "من", "و"})
_NISBA = re.compile("(?:ي|يه|يين|يون)$")
_PER_LETTER = 0.45
_TRANSLATED_CONFIDENCE = 0.8
_LONGEST_NAME = 8


class Found(NamedTuple):
    """A name as written, less its proclitics."""

    arabic: str
    confidence: float


class _Run(NamedTuple):
    """Neighbouring words that might be a name, and their key."""

    words: tuple[str, ...]
    key: str


@dataclass(frozen=True)
class ArabicFinder:
    """`dictionary` gives the sound keys of the Arabic names that an English key is known by."""

    model: Transliteration
    dictionary: Mapping[str, set[str]]
    glossary: Glossary

    def find(self, mentions: Sequence[Mention], sentence: str) -> list[Found | None]:
        """Try the dictionary, then transliteration, then translation word by word."""
        runs = list(_runs(sentence)) if mentions else []
        return [
            self._listed(english, runs)
            or self._transliterated(english, runs, type == "PER")
            or (self._translated(english, runs) if type != "PER" else None)
            for english, type in mentions
        ]

    def _listed(self, english: str, runs: list[_Run]) -> Found | None:
        known = self.dictionary.get(name_key(english), ())
        listed = [run for run in runs if sound_key(run.key) in known] if known else []
        return Found(" ".join(max(listed, key=lambda r: len(r.key)).words), 1.0) if listed else None

    def _transliterated(self, english: str, runs: list[_Run], is_person: bool) -> Found | None:
        words, key = LATIN_WORD.findall(english), name_key(english)
        # Comparing whole runs lets one name be two words in the other language.
        runs = [
            run
            for run in runs
            if len(run.words) <= len(words) + 2
            and _LINKS.isdisjoint(run.words[1:] if "and" not in words else ())
            and len(key) / 3 <= len(run.key) <= len(key) + 4
            and (is_person or key[-1] in "aeiy" or not _NISBA.search(run.key))
        ]
        if not runs:
            return None
        scores = self.model.scores([(run.key, key) for run in runs])
        best, score = runs[scores.argmax()], float(scores.max())
        margin = score - max(THRESHOLD, _PER_LETTER * len(key))
        # A run that fits better without a word of the English is only a part of the name.
        shorter = [words[:n] + words[n + 1 :] for n, word in enumerate(words) if len(word) > 2]
        parts = self.model.scores([(best.key, "".join(part)) for part in shorter])
        # Nor is a word that has run into the one before it.
        tails = self.model.scores([(best.key[cut:], key) for cut in (3, 4)])
        if margin <= 0 or (parts > score).any() or (tails > score).any():
            return None
        return Found(" ".join(best.words), 1 / (1 + math.exp(-margin / 2)))

    def _translated(self, english: str, runs: list[_Run]) -> Found | None:
        words = [word for word in LATIN_WORD.findall(english) if word.lower() not in FUNCTION_WORDS]
        if not 1 < len(words) <= _LONGEST_NAME:
            return None
        single = [run for run in runs if len(run.words) == 1]
        renderings = [self._renderings(word, single) for word in words]
        for run in runs if all(renderings) else ():
            content = [stem(fold(word)) for word in run.words if word not in _LINKS]
            if (
                len(content) == len(words)
                and all(any(each in stems for stems in renderings) for each in content)
                and all(not stems.isdisjoint(content) for stems in renderings)
            ):
                return Found(" ".join(run.words), _TRANSLATED_CONFIDENCE)
        return None

    def _renderings(self, word: str, runs: list[_Run]) -> set[str]:
        """The stems of the sentence's words that translate or spell an English one."""
        translations = self.glossary.get(word.lower(), ())
        known = self.dictionary.get(name_key(word), ())
        spelled = self.model.matches([(run.key, word) for run in runs])
        return {
            stem(clitic + run.key)
            for run, matches in zip(runs, spelled, strict=True)
            if matches or stem(run.key) in translations or sound_key(run.key) in known
            for clitic in ("", "ل")
        }


def _runs(sentence: str) -> Iterator[_Run]:
    """Each run of words within punctuation, its first word with and without proclitics."""
    tokens = _TOKEN.findall(re.sub("[،؛؟]", " , ", plain(sentence)))
    keys = [fold(token) if token.isalpha() and not token.isascii() else "" for token in tokens]
    for start, token in enumerate(tokens):
        if not keys[start] or (_STOP_WORDS.fullmatch(keys[start]) and token not in ("علي", "آن")):
            continue
        for bare in _bare(token):
            words: tuple[str, ...] = (bare,)
            key = fold(bare)
            yield _Run(words, key)
            for end in range(start + 1, min(start + _LONGEST_NAME, len(tokens))):
                if not keys[end]:
                    break
                words, key = (*words, tokens[end]), key + keys[end]
                if tokens[end] not in _LINKS:
                    yield _Run(words, key)


def _bare(word: str) -> Iterator[str]:
    """The word without each reading of its first letters as proclitics, the barest first."""
    least = next((n for n in (0, 1, 2) if _WHOLE_WORDS.fullmatch(word[n:])), 2)
    for cut in range(least, -1, -1):
        if len(word) - cut > 1 and _PROCLITICS.fullmatch(word[:cut]):
            if cut and word[cut - 1 : cut + 1] == "لل":
                yield "ا" + word[cut:]
            yield word[cut:]
