"""Find an English name's French in the parallel sentence."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from statistics import fmean

from rapidfuzz.distance import OSA
from rapidfuzz.fuzz import ratio

from jadwal.lexicon.bilingual.editex import similarity
from jadwal.lexicon.bilingual.english import LATIN_WORD, Mention, NameList
from jadwal.lexicon.bilingual.parallel import Sentence
from jadwal.tagger.entity import EntityType
from jadwal.tagger.names.keys import name_key, name_words

#: Below this Editex similarity, the sentence is taken not to have the name.
THRESHOLD = 0.75
_PERSON_THRESHOLD = 0.8
_WORD_THRESHOLD = 0.55
_LEAST_SHARE = 0.4
_PARTICLES = frozenset("of the and for at in s de du des d la le l et pour a en".split())  # noqa: SIM905
_DEMONYM = re.compile(r"(?:[ié]en|[ao]is|ain|and|ite)(?:ne|e)?s?$")
_BREAK = re.compile(r"[^\w\s'’.&-]|\. (?=[a-z])")


def find_french(mention: Mention, sentence: str, known: str | None = None) -> str | None:
    """The words most like the English name, or `known`, a dictionary's French, if it is there."""
    english, type = mention
    words = list(LATIN_WORD.finditer(sentence))
    keys = [name_key(word[0]) for word in words]
    if known and _has(keys, known.removeprefix("Le ")):
        return known
    wanted = _content(name_words(english))
    content = [n for n, key in enumerate(keys) if key not in _PARTICLES]
    best, least = None, _PERSON_THRESHOLD if type == "PER" else THRESHOLD
    for first, last in zip(content, content[len(wanted) - 1 :] if wanted else (), strict=False):
        french = sentence[words[first].start() : words[last].end()]
        score = 0 if french.islower() else _likeness(wanted, _content(keys[first : last + 1]), type)
        if score > least:
            french = english if score == 1 and english in sentence else french
            if _is_name(english, french, type):
                best, least = french[0].upper() + french[1:], score
    return best


def french_names(
    sentences: Iterable[Sentence], types: Mapping[str, EntityType], known: Mapping[str, str]
) -> dict[str, str]:
    """Each English name's commonest French, if enough of its sentences have it."""
    names = NameList(types)
    votes: dict[str, Counter[str | None]] = defaultdict(Counter)
    for sentence in sentences:
        for mention in set(names.find(sentence.en) if sentence.fr else ()):
            votes[mention[0]][find_french(mention, sentence.fr, known.get(mention[0]))] += 1
    found = {}
    for english, counts in votes.items():
        ranked = [(count, french) for french, count in counts.items() if french]
        if ranked and max(ranked)[0] >= _LEAST_SHARE * counts.total():
            found[english] = max(ranked)[1]
    return found


def _content(keys: list[str]) -> list[str]:
    return [key for key in keys if key not in _PARTICLES]


def _likeness(english: list[str], french: list[str], type: EntityType) -> float:
    """The words' mean similarity by length, in their own order or, as French has it, turned."""
    if not any(ratio(english[0], word) > 40 for word in french):
        return 0
    orders = [french] if type == "PER" else [french, french[1:] + french[:1], french[::-1]]
    best = 0.0
    for order in orders:
        scores = [similarity(a, b) for a, b in zip(english, order, strict=True)]
        if min(scores) >= _WORD_THRESHOLD:
            best = max(best, fmean(scores, [len(word) for word in english]))
    return best


def _has(keys: list[str], name: str) -> bool:
    wanted = [name_key(word) for word in LATIN_WORD.findall(name)]
    return any(keys[start : start + len(wanted)] == wanted for start in range(len(keys)))


def _is_name(english: str, french: str, type: EntityType) -> bool:
    """Whether a near match is the name itself, not its people or a run across a comma."""
    if name_key(english) == name_key(french):
        return True
    slip = OSA.distance(name_key(english), name_key(french)) == 1
    if type == "PER" and slip and name_key(english)[-1] == name_key(french)[-1]:
        return False  # a translator's misspelling, more often than a French form
    demonym = type == "LOC" and _DEMONYM.search(french) and not _DEMONYM.search(english)
    # One letter of a short word or an acronym is too much of it to differ.
    return not (demonym or _BREAK.search(french) or len(english) < 5 or english.isupper())
