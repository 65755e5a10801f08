"""Find an English name's Arabic in the parallel sentence."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from jadwal.features.letters import fold
from jadwal.lexicon.bilingual.english import LATIN_WORD, Mention
from jadwal.lexicon.bilingual.glossary import Glossary
from jadwal.lexicon.bilingual.phrases import FUNCTION_WORDS, stem
from jadwal.lexicon.bilingual.runs import LINKS, LONGEST_NAME, Run, is_stop_word, pieces_of, runs_of
from jadwal.lexicon.bilingual.transliteration import THRESHOLD, Transliteration
from jadwal.tagger.names.keys import name_key, sound_key

_NISBA = re.compile("(?:ي|يه|يين|يون)$")
_PER_LETTER, _PER_WORD = 0.45, 2.0
# An Arabic spelling has at most this many letters more than the Latin one.
_SLACK = 4
# A long name's score can hide one word of it that is this unlike its partner.
_UNLIKE = -2
_SHORTEST_PIECE = 3
_RUN_ON_CONFIDENCE = 0.3
_TRANSLATED_CONFIDENCE = 0.8


class Found(NamedTuple):
    """A name as written, less its proclitics."""

    arabic: str
    confidence: float


@dataclass(frozen=True)
class ArabicFinder:
    """`dictionary` gives the keys of the Arabic names that an English key is known by."""

    model: Transliteration
    dictionary: Mapping[str, set[str]]
    glossary: Glossary

    def find(self, mentions: Sequence[Mention], sentence: str) -> list[Found | None]:
        """Try the dictionary, translation word by word, and then transliteration."""
        runs = list(runs_of(sentence)) if mentions else []
        return [
            self._listed(english, runs)
            or (self._translated(english, runs) if type != "PER" else None)
            or self._transliterated(english, runs, type == "PER")
            or self._run_on(english, sentence)
            for english, type in mentions
        ]

    def _listed(self, english: str, runs: list[Run]) -> Found | None:
        known = self.dictionary.get(name_key(english), set())
        sounds = set(map(sound_key, known))
        listed = [run for run in runs if sound_key(run.key) in sounds] if known else []
        best = max(listed, key=lambda run: (len(run.key), run.key in known), default=None)
        return best and Found(" ".join(best.words), 1.0)

    def _run_on(self, english: str, sentence: str) -> Found | None:
        """Look inside the words of a sentence that has lost spaces, as text from a PDF does."""
        key = name_key(english)
        pieces = [p for p in pieces_of(sentence, len(key) + _SLACK) if len(p) > _SHORTEST_PIECE]
        known = self.dictionary.get(key, ())
        if listed := [piece for piece in pieces if name_key(piece) in known]:
            return Found(max(listed, key=len), _RUN_ON_CONFIDENCE)
        scores = self.model.scores([(piece, key) for piece in pieces])
        if pieces and scores.max() > max(3 * THRESHOLD, len(key)):
            return Found(pieces[scores.argmax()], _RUN_ON_CONFIDENCE)
        return None

    def _transliterated(self, english: str, runs: list[Run], is_person: bool) -> Found | None:
        words, key = LATIN_WORD.findall(english), name_key(english)
        # Comparing whole runs lets one name be two words in the other language.
        runs = [
            run
            for run in runs
            if len(run.words) <= len(words) + 2
            and ("and" in words or not any(map(is_stop_word, run.words[1:])))
            and len(key) / 3 <= len(run.key) <= len(key) + _SLACK
            and (is_person or key[-1] in "aeiy" or not _NISBA.search(run.key))
        ]
        if not runs:
            return None
        scores = self.model.scores([(run.key, key) for run in runs])
        place = (scores - [_PER_WORD * len(run.words) for run in runs]).argmax()
        best, score = runs[place], float(scores[place])
        margin = score - max(THRESHOLD, _PER_LETTER * len(key))
        if margin <= 0 or not self._is_whole(best, words, score):
            return None
        return Found(" ".join(best.words), 1 / (1 + math.exp(-margin / 2)))

    def _is_whole(self, run: Run, words: list[str], score: float) -> bool:
        """Whether the run has all of the English words and nothing else."""
        # A run is a part of the name if it fits better with an English word left out, and has a
        # neighbour run into it if it fits better without its first letters.
        shorter = [words[:n] + words[n + 1 :] for n, word in enumerate(words) if len(word) > 2]
        rivals = [(run.key, "".join(part)) for part in shorter]
        rivals += [(run.key[cut:], "".join(words)) for cut in (3, 4)]
        paired = zip(run.words, words, strict=True) if len(run.words) == len(words) else ()
        each = self.model.scores([(arabic, word) for arabic, word in paired if len(word) > 2])
        return bool((self.model.scores(rivals) <= score).all() and (each > _UNLIKE).all())

    def _translated(self, english: str, runs: list[Run]) -> Found | None:
        words = [word for word in LATIN_WORD.findall(english) if word.lower() not in FUNCTION_WORDS]
        if not 1 < len(words) <= LONGEST_NAME:
            return None
        single = [run for run in runs if len(run.words) == 1]
        renderings = [self._renderings(word, single) for word in words]
        for run in runs if all(renderings) else ():
            content = [stem(fold(word)) for word in run.words if word not in LINKS]
            if (
                len(content) == len(words)
                and all(any(each in stems for stems in renderings) for each in content)
                and all(not stems.isdisjoint(content) for stems in renderings)
            ):
                return Found(" ".join(run.words), _TRANSLATED_CONFIDENCE)
        return None

    def _renderings(self, word: str, runs: list[Run]) -> set[str]:
        """The stems of the sentence's words that translate or spell an English one."""
        translations = self.glossary.get(word.lower(), ())
        known = self.dictionary.get(name_key(word), ())
        stems = {stem(run.key) for run in runs if stem(run.key) in translations or run.key in known}
        spelled = self._transliterated(word, runs, is_person=True)
        return stems | {stem(fold(spelled.arabic))} if spelled else stems
