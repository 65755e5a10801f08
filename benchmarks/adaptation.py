"""What adapting to Algerian comments gains there and loses elsewhere, and which labels pay best.

Each draw shuffles `dzner-train` without its repeated sentences, labels some of a pool, and scores
on 6,000 others. A candidate that the gate refuses counts as no gain.
"""

import argparse
import random
import tempfile
from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import mean

import numpy as np

from jadwal.features.letters import fold
from jadwal.stream.unlabelled import POSTS
from jadwal.tagger import annotations
from jadwal.tagger.adaptation import round
from jadwal.tagger.adaptation.base import Base
from jadwal.tagger.adaptation.correction import NO_CORRECTION, Correction
from jadwal.tagger.adaptation.doubt import most_doubtful
from jadwal.tagger.adaptation.ledger import Export
from jadwal.tagger.adaptation.store import Store
from jadwal.tagger.adaptation.verdict import settle
from jadwal.tagger.evaluation import ALL, evaluate

SCORED = 6000


def draw(data, seed):
    """A pool to label from, and the sentences to score on."""
    examples = annotations.read(data / "ner" / "dzner-train.conll").examples
    distinct = list({fold(example.text): example for example in examples}.values())
    random.Random(seed).shuffle(distinct)
    return distinct[SCORED:], distinct[:SCORED]


def f1(tagger, examples):
    return evaluate(examples, tagger.tag_many([it.text for it in examples]))[ALL].f1


def adapted(base, labelled, posts):
    """The correction that a store serves after one round."""
    with tempfile.TemporaryDirectory() as folder:
        store = Store.create(Path(folder))
        round.take(store, [Export("labels", 0, labelled)], base)
        settle(store, round.judge(store, base, posts))
        lesson = store.version(store.pointer().current).lesson
        return Correction.decode(lesson.correction) if lesson else NO_CORRECTION


def at_random(base, pool, count):
    return pool[:count]


def from_review(base, pool, count):
    chosen = most_doubtful([example.text for example in pool], base.plain, count)
    return [pool[number] for number in chosen]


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
            labelled, posts = choose(base, pool, count), [it.text for it in pool[:POSTS]]
            for note, unlabelled in ("", []), (", with unlabelled posts", posts):
                tagger = base.corrected(adapted(base, labelled, unlabelled))
                new = [f1(tagger, examples) for examples in (scored, *general)]
                changes[note].append(np.subtract(new, old))
        for note, found in changes.items():
            cells = " | ".join(f"{change:+.1f}" for change in np.mean(found, axis=0))
            way = choose.__name__.replace("_", " ")
            print(f"| {count:,} | {way}{note} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
