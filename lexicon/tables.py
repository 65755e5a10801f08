"""Building a bundle's tables from a data folder."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np
from joblib import Memory

from jadwal.features.near import build_trie
from jadwal.features.tables import Fact, PhraseFact, Tables
from jadwal.lexicon import gazetteer, lists, priors
from jadwal.lexicon.bilingual.evidence import cross_lingual_evidence
from jadwal.lexicon.bilingual.lists import typed_names
from jadwal.lexicon.corpus import DataFolder
from jadwal.lexicon.dialects import dialect_weights
from jadwal.lexicon.distribution import Distribution, learn_distribution
from jadwal.lexicon.gazetteer import Gazetteer, Phrase
from jadwal.lexicon.morphology import morphology
from jadwal.lexicon.vocabulary import word_table
from jadwal.tagger.entity import TYPES, EntityType
from jadwal.tagger.example import Example

log = logging.getLogger(__name__)

#: Sets whose spans leave proclitics out.
EXACT_SETS = ("posts-train", "posts-hard-train", "news-train")
#: Sets whose sentences add to the unlabelled text.
TEXT_SETS = ("tweets-train", "anercorp-train", "aqmar-train", "news-train")
#: Sets that fill tables. The CRF does not train on them, or it would trust those tables too far.
EVIDENCE_SETS = ("wikifane-train", "aqmar-train")

# What opening a listed name adds to a spelling's `Fact.WEIGHT`, and the least that it adds to.
_NAME_BONUS, _LEAST_WEIGHT = 8, 10


def build_tables(data: DataFolder, titles: Path | None, seed: int, cache: Memory) -> Tables:
    """Return the tables. `titles` is a user's own table of names and types."""
    log.info("Reading the texts")
    texts = [*(post.text for post in data.posts), *data.articles()]
    texts += [example.text for name in TEXT_SETS for example in data.training_set(name)]
    exact = [example for name in EXACT_SETS for example in data.training_set(name)]
    return assemble(data, titles, cache.cache(learn_distribution)(texts, exact, seed), seed, cache)


def assemble(
    data: DataFolder, titles: Path | None, distribution: Distribution, seed: int, cache: Memory
) -> Tables:
    splitter, words, vectors, clusters = distribution
    log.info("Reading the name lists and aligning the parallel text")
    evidence = cross_lingual_evidence(data.path, titles)
    labelled = [example for name in EVIDENCE_SETS for example in data.training_set(name)]
    typed = [(name, type) for name, _, type, _ in typed_names(data.path, titles)]
    names = gazetteer.gazetteer([*typed, *_names_in(labelled)])
    listed = gazetteer.gazetteer(lists.listed_names())
    all_names = {name: names.get(name, 0) | listed.get(name, 0) for name in names | listed}
    name_words = gazetteer.name_words(all_names)
    phrases = gazetteer.phrase_table(
        {
            PhraseFact.GAZETTEER: gazetteer.with_variants(names),
            PhraseFact.LISTED: gazetteer.with_variants(listed),
            PhraseFact.CAPITALS: _phrased(_binned(evidence.capitalisation)),
            PhraseFact.TYPE_BY_PHRASE: _phrased(_numbered(evidence.type_by_phrase_table)),
            PhraseFact.TYPE_BY_TITLE: _phrased(_numbered(evidence.type_by_title)),
        }
    )

    log.info("Learning morphology and type priors")
    treebank = data.path / "morphology" / "pud.conllu.gz"
    uses = priors.count_uses(labelled, splitter)
    every_use = priors.count_uses([*labelled, *data.training_set("distilled-train")], splitter)
    weights = {
        word: weight for word, weight in splitter.weights.items() if not splitter.split(word)[0]
    }
    word_facts = word_table(
        {
            Fact.WEIGHT: weights | _name_weights(all_names, splitter.weights),
            Fact.PROCLITIC: {word: number + 1 for word, number in splitter.settled.items()},
            **clusters,
            **gazetteer.name_parts(all_names),
            **cache.cache(morphology)(treebank, splitter, words, vectors),
            Fact.TRANSLITERATION: _binned(evidence.transliteration),
            Fact.WORD_CLASS: lists.word_classes(),
            Fact.TYPE_PRIOR: cache.cache(priors.type_priors)(words, vectors, every_use, seed),
            Fact.USAGE: priors.usage(uses),
        }
    )
    common = [word for word, counts in every_use.items() if not counts[1:].any()]
    subwords = priors.subword_scores(name_words, common)
    no_dialects = np.empty(0, np.int64), np.empty((0, 0))
    tables = Tables(*word_facts, *phrases, build_trie(name_words), subwords, *no_dialects)

    log.info("Learning the dialects")
    attributes, values = dialect_weights(data.posts, tables)
    return tables._replace(dialect_attributes=attributes, dialect_values=values)


def _names_in(examples: Iterable[Example]) -> Iterator[tuple[str, EntityType]]:
    for example in examples:
        yield from ((example.text[start:end], type) for start, end, type in example.spans)


def _name_weights(names: Gazetteer, weights: Mapping[str, int]) -> dict[str, int]:
    return {first: max(weights.get(first, 0), _LEAST_WEIGHT) + _NAME_BONUS for first, *_ in names}


def _binned(shares: Mapping[str, float]) -> dict[str, int]:
    return {phrase: 1 + round(share * 10) for phrase, share in shares.items()}


def _numbered(types: Mapping[str, EntityType]) -> dict[str, int]:
    return {phrase: 1 + TYPES.index(type) for phrase, type in types.items()}


def _phrased(column: Mapping[str, int]) -> dict[Phrase, int]:
    return {gazetteer.as_phrase(phrase): value for phrase, value in column.items()}
