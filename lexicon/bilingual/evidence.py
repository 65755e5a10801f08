"""What English says about Arabic phrases: the cross-lingual features of Darwish (2013)."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from jadwal.lexicon.bilingual.articles import article_names
from jadwal.lexicon.bilingual.english import LATIN_WORD
from jadwal.lexicon.bilingual.lists import typed_names
from jadwal.lexicon.bilingual.parallel import read_parallel
from jadwal.lexicon.bilingual.phrases import (
    FUNCTION_WORDS,
    LONGEST_PHRASE,
    PhraseTable,
    folded_words,
    phrase_table,
)
from jadwal.lexicon.bilingual.transliteration import (
    THRESHOLD,
    Transliteration,
    read_transliterations,
)
from jadwal.tagger.entity import EntityType

_LEAST_PROBABILITY = 1e-5
# Without this, a common word would take the type of any village that is spelled like it.
_LEAST_SHARE = 0.2
# The labelled news comes from this corpus, so its English would give away the test set's names.
_LABELLED_SOURCE = "ntrex"


@dataclass(frozen=True)
class Evidence:
    """Keyed by folded words joined with spaces. Only single words are kept at a weight of 0."""

    capitalisation: dict[str, float]
    transliteration: dict[str, float]
    type_by_phrase_table: dict[str, EntityType]
    type_by_title: dict[str, EntityType]


def cross_lingual_evidence(data: Path, extra: Path | None = None) -> Evidence:
    """Build all four features from a data folder and a user's own table of titles and types."""
    titles = [name[:3] for name in typed_names(data, extra)]
    titles += [(name.arabic, name.english, name.type) for name in article_names(data)]
    spellings = read_transliterations(data / "names" / "transliterations.tsv.gz")
    sentences = read_parallel(data / "parallel" / "sentences.tsv.gz")
    table = phrase_table(
        [sentence for sentence in sentences if sentence.source != _LABELLED_SOURCE],
        [(arabic, english) for arabic, english, _ in titles if english]
        + [(arabic, latin.title()) for arabic, latin in spellings],
    )
    knowledge = _commonest((_title(english), type) for _, english, type in titles if english)
    return Evidence(
        _capitalisation(table),
        _transliteration(table, Transliteration.train(spellings)),
        _types_by_translation(table, knowledge),
        _commonest(
            (" ".join(words), type)
            for arabic, _, type in titles
            if 0 < len(words := folded_words(arabic)) <= LONGEST_PHRASE
        ),
    )


def _title(english: str) -> str:
    return " ".join(LATIN_WORD.findall(english)).removeprefix("the ")


def _commonest(typed: Iterable[tuple[str, EntityType]]) -> dict[str, EntityType]:
    votes: dict[str, Counter[EntityType]] = defaultdict(Counter)
    for title, type in typed:
        votes[title][type] += 1
    return {title: types.most_common(1)[0][0] for title, types in votes.items()}


def _capitalisation(table: PhraseTable) -> dict[str, float]:
    weights = {}
    for phrase, translations in table.items():
        capitalised = sum(p for english, p in translations.items() if _is_capitalised(english))
        if capitalised or " " not in phrase:
            weights[phrase] = capitalised / sum(translations.values())
    return weights


def _is_capitalised(english: str) -> bool:
    words = [word for word in english.split() if word not in FUNCTION_WORDS]
    return bool(words) and all(word[0].isupper() for word in words)


def _transliteration(table: PhraseTable, model: Transliteration) -> dict[str, float]:
    weights = dict.fromkeys((phrase for phrase in table if " " not in phrase), 0.0)
    pairs = [(word, english) for word in weights for english in table[word]]
    for (word, english), score in zip(pairs, model.scores(pairs), strict=True):
        if score > THRESHOLD:
            weights[word] += table[word][english]
    return {word: min(1.0, mass / sum(table[word].values())) for word, mass in weights.items()}


def _types_by_translation(
    table: PhraseTable, knowledge: dict[str, EntityType]
) -> dict[str, EntityType]:
    """The type of each phrase's likeliest translation that the knowledge base has."""
    types = {}
    for phrase, translations in table.items():
        known = [(p, title) for en, p in translations.items() if (title := _title(en)) in knowledge]
        least = max(_LEAST_PROBABILITY, _LEAST_SHARE * sum(translations.values()))
        if known and max(known)[0] > least:
            types[phrase] = knowledge[max(known)[1]]
    return types
