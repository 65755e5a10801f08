"""What adapting to Algerian comments gains there and loses elsewhere, and which labels pay best.

Each draw shuffles `dzner-train` without its repeated sentences, labels some of a pool, and scores
on 6,000 others. A candidate that the gate refuses counts as no gain.
"""

import argparse
import random
import tempfile
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path
from statistics import mean

import numpy as np

from jadwal.features.attributes import Describer
from jadwal.features.keys import find
from jadwal.features.letters import fold
from jadwal.features.tables import Fact
from jadwal.features.templates import PLACE_MASK, REACH, Template
from jadwal.tagger import annotations
from jadwal.tagger.adaptation import gate, round
from jadwal.tagger.adaptation.base import Base
from jadwal.tagger.adaptation.correction import NO_CORRECTION, Correction, with_words
from jadwal.tagger.adaptation.doubt import most_doubtful
from jadwal.tagger.adaptation.ledger import Export
from jadwal.tagger.adaptation.store import Store
from jadwal.tagger.adaptation.verdict import settle
from jadwal.tagger.evaluation import ALL, evaluate
from jadwal.tagger.example import Example
from jadwal.tagger.labels import LABELS, labels_of

SCORED = 6000
#: For the second pass: a word that opens a name so many times, and in this share of its
#: occurrences, gets this weight for it, unless its `Fact.FREQUENCY` is higher than this.
LEAST_MENTIONS, CONSISTENT, BONUS, COMMONEST = 2, 0.4, 3.0, 4


def draw(data, seed):
    """A pool to label from, and the sentences to score on."""
    examples = annotations.read(data / "ner" / "dzner-train.conll").examples
    distinct = list({fold(example.text): example for example in examples}.values())
    random.Random(seed).shuffle(distinct)
    return distinct[SCORED:], distinct[:SCORED]


def f1(tagger, examples):
    return evaluate(examples, tagger.tag_many([it.text for it in examples]))[ALL].f1


def adapted(base, labelled):
    """The correction that a store serves after one round."""
    with tempfile.TemporaryDirectory() as folder:
        store = Store.create(Path(folder))
        round.take(store, [Export("labels", 0, labelled)], base)
        settle(store, round.judge(store, base))
        lesson = store.version(store.pointer().current).lesson
        return Correction.decode(lesson.correction) if lesson else NO_CORRECTION


def at_random(base, pool, count):
    return pool[:count]


def from_review(base, pool, count):
    chosen = most_doubtful([example.text for example in pool], base.plain, count)
    return [pool[number] for number in chosen]


def second_pass(base, correction, unlabelled):
    """Darwish and Gao's idea: favour the rare words that the first pass tags consistently."""
    describer = Describer(with_words(base.bundle.tables, correction.words), [Template.BARE])
    guesses = gate.guesses(unlabelled, base.corrected(correction))
    stands, opens = Counter(), Counter()
    for example, spans in guesses.items():
        text = describer.describe(example.text)
        own = text.attributes[text.attributes & PLACE_MASK == REACH].tolist()
        labels = labels_of(Example(example.text, tuple(spans)), text.tokens).tolist()
        for attribute, word, label in zip(own, text.words["bare"].tolist(), labels, strict=True):
            stands[attribute] += 1
            facts = base.bundle.tables.word_facts[max(find(base.bundle.tables.word_index, word), 0)]
            if LABELS[label].startswith("B") and facts[Fact.FREQUENCY] <= COMMONEST:
                opens[attribute, label] += 1
    consistent = [
        (attribute, label)
        for (attribute, label), times in opens.items()
        if times >= max(LEAST_MENTIONS, CONSISTENT * stands[attribute])
    ]
    attributes, labels = np.array(consistent).T
    return correction._replace(
        attributes=np.concatenate([correction.attributes, attributes]),
        values=np.concatenate([correction.values, BONUS * np.eye(len(LABELS))[labels]]),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--split", choices=["test", "valid"], default="test")
    parser.add_argument("--draws", type=int, default=3)
    arguments = parser.parse_args()
    base, ner = Base.load(), arguments.data / "ner"
    files = [ner / f"tweets-{arguments.split}.conll", ner / f"posts-{arguments.split}.jsonl"]
    general = [annotations.read(file).examples for file in files]
    draws = [draw(arguments.data, seed) for seed in range(arguments.draws)]
    before = [[f1(base.plain, it) for it in (scored, *general)] for _, scored in draws]

    print(f"| labelled | chosen | Algerian F1 | {' | '.join(f'`{it.stem}`' for it in files)} |")
    print("|---|---|---|---|---|")
    print("| none | |", " | ".join(f"{mean(it):.1f}" for it in zip(*before, strict=True)), "|")
    for choose, count in product([at_random, from_review], [200, 1000]):
        changes = defaultdict(list)
        for (pool, scored), old in zip(draws, before, strict=True):
            correction = adapted(base, choose(base, pool, count))
            for note, it in ("", correction), (", two passes", second_pass(base, correction, pool)):
                new = [f1(base.corrected(it), examples) for examples in (scored, *general)]
                changes[note].append(np.subtract(new, old))
        for note, found in changes.items():
            cells = " | ".join(f"{change:+.1f}" for change in np.mean(found, axis=0))
            way = choose.__name__.replace("_", " ")
            print(f"| {count:,} | {way}{note} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
