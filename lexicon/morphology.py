"""Each word's part of speech and inflection, learned from a treebank and the word vectors."""

import gzip
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import conllu
import numpy as np
from scipy import sparse
from sklearn.feature_extraction import FeatureHasher
from sklearn.linear_model import LogisticRegression

from jadwal.features.compiled import Array
from jadwal.features.letters import fold
from jadwal.features.tables import Fact
from jadwal.lexicon.vocabulary import Splitter

_HOSTS = ("PROPN", "NOUN", "VERB", "ADJ", "NUM", "ADV", "AUX", "DET", "ADP", "PART", "PRON")
_INFLECTIONS = ("Number", "Aspect", "Person")


class Analysis(NamedTuple):
    """A written word without its proclitics. `PROPN` is a part of speech of its own."""

    word: str
    part_of_speech: str
    number: str
    aspect: str
    person: str
    enclitic: str


def morphology(
    treebank: Path, splitter: Splitter, words: Sequence[str], vectors: Array
) -> dict[Fact, dict[str, int]]:
    """Return the part of speech of each word, and its number, aspect, person and enclitic."""
    rows = {word: row for row, word in enumerate(words)}
    analyses = sorted({a for a in _analyses(treebank, splitter) if a.word in rows})
    affixes = FeatureHasher(1 << 13, input_type="string").transform(map(_affixes, words))
    evidence = sparse.hstack([affixes * 0.4, vectors * 3], format="csr")
    known = evidence[[rows[analysis.word] for analysis in analyses]]
    part_of_speech, *inflection = (
        _predict(known, [analysis[field] for analysis in analyses], evidence)
        for field in range(1, len(Analysis._fields))
    )
    inflections = np.unique(np.array(inflection), axis=1, return_inverse=True)[1]
    return {
        Fact.PART_OF_SPEECH: dict(zip(words, part_of_speech + 1, strict=True)),
        Fact.INFLECTION: dict(zip(words, inflections + 1, strict=True)),
    }


def _analyses(treebank: Path, splitter: Splitter) -> Iterator[Analysis]:
    with gzip.open(treebank, "rt", encoding="utf-8") as file:
        for sentence in conllu.parse_incr(file):
            for parts in _written_words(sentence):
                host = min(parts, key=_host_rank)
                features = host["feats"] or {}
                yield Analysis(
                    splitter.split(fold("".join(part["form"] for part in parts)))[1],
                    host["upos"],
                    *(features.get(name, "") for name in _INFLECTIONS),
                    fold(parts[-1]["form"]) if parts[-1] is not host else "",  # type: ignore[call-arg]
                )


def _written_words(tokens: list[conllu.Token]) -> Iterator[list[conllu.Token]]:
    parts: list[conllu.Token] = []
    for token in tokens:
        parts.append(token)
        if token["upos"] == "PUNCT" or (token["misc"] or {}).get("SpaceAfter") != "No":
            yield from filter(None, [[part for part in parts if part["upos"] != "PUNCT"]])
            parts = []


def _host_rank(token: conllu.Token) -> int:
    return _HOSTS.index(token["upos"]) if token["upos"] in _HOSTS else len(_HOSTS)


def _affixes(word: str) -> list[str]:
    ends = [end for length in (1, 2, 3) for end in (f"^{word[:length]}", f"{word[-length:]}$")]
    return [*ends, f"{word[0]}{len(word)}"]


def _predict(known: sparse.csr_array, labels: list[str], evidence: sparse.csr_array) -> Array:
    numbers = np.unique(labels, return_inverse=True)[1]
    return LogisticRegression(max_iter=60, tol=1e-3).fit(known, numbers).predict(evidence)  # type: ignore[no-any-return]
