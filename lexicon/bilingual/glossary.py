"""A dictionary of single words, for the names that are translated rather than transliterated."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from jadwal.lexicon.bilingual.english import LATIN_WORD
from jadwal.lexicon.bilingual.parallel import Sentence
from jadwal.lexicon.bilingual.phrases import aligned, folded_words, stem

#: Each lower-case English word's Arabic stems.
Glossary = dict[str, list[str]]

_LEAST_COUNT, _LEAST_SHARE = 2, 0.05


def learn_glossary(sentences: Sequence[Sentence]) -> Glossary:
    pairs = [(folded_words(s.ar), LATIN_WORD.findall(s.en.lower())) for s in sentences]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for arabic, english, links in aligned(pairs):
        for i, j in links:
            counts[english[j]][stem(arabic[i])] += 1
    glossary = {}
    for word, stems in sorted(counts.items()):
        least = max(_LEAST_COUNT, _LEAST_SHARE * stems.total())
        if translations := sorted(each for each, count in stems.items() if count >= least):
            glossary[word] = translations
    return glossary
