"""The usual spelling of each folded word, under which unknown names are published."""

import re
from collections import Counter
from collections.abc import Iterable

from jadwal.features.letters import fold, plain
from jadwal.tagger.names.keys import likely_spelling

_WORD = re.compile("[ء-غف-ي]+")
# A word's spelling in names counts for more than in prose: `علي` is not `على`.
_NAME_WEIGHT, _WELL_KNOWN_WEIGHT = 20, 1_000_000


def count_words(texts: Iterable[str]) -> Counter[str]:
    written = Counter(word for text in texts for word in text.split())
    counts: Counter[str] = Counter()
    for token, count in written.items():
        for word in _WORD.findall(plain(token)):
            counts[word] += count
    return counts


def usual_spellings(
    prose: Counter[str], names: Iterable[str], well_known: Iterable[str]
) -> dict[str, str]:
    """Only the words that `likely_spelling` gets wrong are kept."""
    counts = Counter({word: count for word, count in prose.items() if count > 1})
    for weight, texts in ((_NAME_WEIGHT, names), (_WELL_KNOWN_WEIGHT, well_known)):
        counts.update({word: weight * count for word, count in count_words(texts).items()})
    usual = {fold(word): word for word, _ in reversed(counts.most_common())}
    return {folded: word for folded, word in usual.items() if likely_spelling(folded) != word}


def respelled(name: str, usual: dict[str, str]) -> str:
    """A carelessly typed name with its hamzas and ta marbutas back."""
    return _WORD.sub(lambda word: usual.get(fold(word[0])) or likely_spelling(fold(word[0])), name)
