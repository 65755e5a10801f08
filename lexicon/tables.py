"""Building a bundle's tables from a data folder."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from joblib import Memory

from jadwal.features.alphabet import alphabet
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

# The sources whose names are few and sure, and so get an attribute of their own.
_OWN_LISTS = ("aliases", "user")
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
    typed = list(typed_names(data.path, titles))
    known = [*_spellings(name for name in typed if name[3] not in _OWN_LISTS)]
    names = gazetteer.gazetteer([*known, *_names_in(labelled)])
    own = _spellings(name for name in typed if name[3] in _OWN_LISTS)
    listed = gazetteer.gazetteer([*lists.listed_names(), *own])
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

    log.info("Learning the dialects")
    dialects = dialect_weights(data.posts, splitter, lists.proper_words())
    return Tables(alphabet(), *word_facts, *phrases, build_trie(name_words), subwords, *dialects)


def _spellings(
    names: Iterable[tuple[str, str | None, EntityType, str]],
) -> Iterator[tuple[str, EntityType]]:
    for arabic, english, type, source in names:
        yield arabic, type
        # Posts name small places in Arabic alone, and their English is often a common word.
        if english and (type != "LOC" or source in ("cldr", *_OWN_LISTS)):
            yield english, type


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
