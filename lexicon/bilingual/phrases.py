"""A true-cased phrase table from Arabic to English."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from jadwal.features.letters import fold
from jadwal.lexicon.bilingual.alignment import Links, align
from jadwal.lexicon.bilingual.english import LATIN_WORD, common_words
from jadwal.lexicon.bilingual.parallel import Sentence

LONGEST_PHRASE = 4
FUNCTION_WORDS = frozenset(
    "the of a an and in on at to for by with from s de la du von van al el bin ibn".split()  # noqa: SIM905
)
_LONGEST_TRANSLATION = 6
_LONGEST_SENTENCE = 80
_ALIGNED_AT_ONCE = 25_000
# Proclitics are safely told from a word's own letters only before the article.
_BEFORE_ARTICLE = re.compile(r"^(?:[وف]?[بك]?ال|[وف]?لل)(?=..)")
_AFFIXES = re.compile(r"^(?:[وف]?[بك]?ال|[وف]?لل|و)(?=...)|(?<=...)(?:ات|ها|ون|ين|ه)$")

Words = list[str]
#: For each folded Arabic phrase, its translations with p(source|target) × p(target|source).
PhraseTable = dict[str, dict[str, float]]


def folded_words(arabic: str) -> list[str]:
    return LATIN_WORD.findall(fold(arabic))


def stem(word: str) -> str:
    return _AFFIXES.sub("", word)


def aligned(pairs: Sequence[tuple[Words, Words]]) -> Iterator[tuple[Words, Words, Links]]:
    """The Arabic and English sentences that can be aligned, with the links between their words."""
    usable = [pair for pair in pairs if all(0 < len(side) <= _LONGEST_SENTENCE for side in pair)]
    # Memory goes with the product of a pair's lengths, so a large corpus is aligned in parts.
    for first in range(0, len(usable), _ALIGNED_AT_ONCE):
        part = usable[first : first + _ALIGNED_AT_ONCE]
        # A corpus this small is too sparse to align whole word forms.
        alignments = align(
            [list(map(stem, arabic)) for arabic, _ in part],
            [[word.lower()[:6] for word in english] for _, english in part],
        )
        yield from ((*pair, links) for pair, links in zip(part, alignments, strict=True))


def phrase_table(sentences: Sequence[Sentence], names: Iterable[tuple[str, str]]) -> PhraseTable:
    """The phrases that the sentences' alignment gives, with each pair of `names` counted once."""
    common = common_words(sentence.en for sentence in sentences) | {"i"}
    pairs = [(folded_words(s.ar), _true_cased(s.en, common)) for s in sentences]
    counts: Counter[tuple[str, str]] = Counter()
    for arabic, english, links in aligned(pairs):
        counts.update(_phrases(arabic, english, links))
    for name, translation in names:
        if 0 < len(words := folded_words(name)) <= LONGEST_PHRASE:
            counts[" ".join(words), " ".join(LATIN_WORD.findall(translation))] += 1

    sources: Counter[str] = Counter()
    targets: Counter[str] = Counter()
    for (source, target), count in counts.items():
        sources[source] += count
        targets[target] += count
    table: PhraseTable = defaultdict(dict)
    for (source, target), count in counts.items():
        table[source][target] = count * count / (sources[source] * targets[target])
    return dict(table)


def _true_cased(sentence: str, common: set[str]) -> list[str]:
    """Undo the capitals that only mark a sentence's start, a headline or the pronoun I."""
    words = LATIN_WORD.findall(sentence)
    headline = len(words) > 4 and sum(word[0].isupper() for word in words) > 0.7 * len(words)
    return [
        word.lower() if word == "I" or ((headline or not n) and word.lower() in common) else word
        for n, word in enumerate(words)
    ]


def _phrases(arabic: list[str], english: list[str], links: Links) -> Iterator[tuple[str, str]]:
    """The phrase pairs whose words link to each other and to nothing outside the pair."""
    targets, sources = defaultdict(list), defaultdict(list)
    for i, j in links:
        targets[i].append(j)
        sources[j].append(i)
    for start in sorted(targets):
        linked: list[int] = []
        for last in range(start, min(start + LONGEST_PHRASE, len(arabic))):
            if last not in targets:
                continue
            linked += targets[last]
            low, high = min(linked), max(linked) + 1
            if high - low > _LONGEST_TRANSLATION:
                break
            if all(start <= i <= last for j in range(low, high) for i in sources.get(j, ())):
                source, target = " ".join(arabic[start : last + 1]), " ".join(english[low:high])
                yield source, target
                if (bare := _BEFORE_ARTICLE.sub("ال", source)) != source:
                    yield bare, target
