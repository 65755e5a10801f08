"""The lexicon's size, the share of mentions that it translates, and what naming costs."""

import argparse
import gc
import json
import random
import time
import tracemalloc
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.posts import distinct_posts
from jadwal import Tagger
from jadwal.features.clitics import PROCLITICS
from jadwal.features.letters import plain
from jadwal.tagger.bundle import NAMES, SHIPPED
from jadwal.tagger.decoder import SPAN
from jadwal.tagger.entity import TYPES, Entity
from jadwal.tagger.names.namer import Namer
from jadwal.tagger.textfile import read_lines

BATCH, POSTS = 2048, 240_000
ELIDING = next(n for n, p in enumerate(PROCLITICS) if (p.letters, p.elided) == ("ل", "ا"))


def entries_table(namer):
    counts = defaultdict(Counter)
    for entry in namer.names.entries():
        for row in (entry.source, "all"):
            counts[row].update(["entries", entry.fr_source])
    print("| source | entries | French found | French model-labelled | French copied | no French |")
    print("|---|---|---|---|---|---|")
    for source, n in sorted(counts.items(), key=lambda row: (row[0] == "all", row[0])):
        cells = (n["entries"], n["list"] + n["text"], n["model"], n["copied"], n[""])
        print(f"| {source} | " + " | ".join(f"{cell:,}" for cell in cells) + " |")


def labelled_entities(tagger, records):
    """The labelled spans, named as they would be had the tagger found them."""
    texts, rows, ends = [record["text"] for record in records], [], []
    for text, record in zip(texts, records, strict=True):
        for start, end, type in record["label"]:
            after_lam = text[max(0, start - 1) : start + 1] == "لل"
            rows.append((start, end, TYPES.index(type), ELIDING if after_lam else 0, 1.0))
        ends.append(len(rows))
    return tagger.namer.entities(texts, np.array(rows, SPAN), ends)


def coverage_table(found):
    print("\n| mentions | number | with English | with French |\n|---|---|---|---|")
    for label, entities in found.items():
        english, french = (np.mean([bool(getattr(e, n)) for e in entities]) for n in ("en", "fr"))
        print(f"| {label} | {len(entities):,} | {english:.1%} | {french:.1%} |")


class Unnamed:
    """The least that a namer must do: make the entities, each named as it is written."""

    def entities(self, texts, spans, ends):
        owners = np.searchsorted(ends, np.arange(len(spans)), "right").tolist()
        starts, stops, types, scores = (
            spans[n].tolist() for n in ("start", "end", "type", "confidence")
        )
        written = [texts[n][a:b] for n, a, b in zip(owners, starts, stops, strict=True)]
        types = map(TYPES.__getitem__, types)
        flat = list(map(Entity, starts, stops, types, written, written, scores))
        return [flat[first:last] for first, last in pairwise([0, *ends])]


def speed_table(tagger, posts):
    """Both namers get each decoded batch in turn, so that a busy machine slows them alike."""
    started = time.process_time()
    namer = Namer.load(SHIPPED / NAMES)
    loading = time.process_time() - started
    tracemalloc.start()
    kept = Namer.load(SHIPPED / NAMES)
    memory = tracemalloc.get_traced_memory()[0] / 2**20
    tracemalloc.stop()
    del kept
    # A full collection of the posts would be charged to whichever namer it fell on.
    gc.freeze()
    seconds = Counter()
    for first in range(0, len(posts), BATCH):
        batch, started = posts[first : first + BATCH], time.process_time()
        decoded = tagger.decoder.decode(batch, 0.0)
        seconds["decoding"] += time.process_time() - started
        for label, each in (("without", Unnamed()), ("with", namer)):
            started = time.process_time()
            each.entities(batch, decoded.spans, decoded.ends)
            seconds[label] += time.process_time() - started
    without, named = (len(posts) / (seconds["decoding"] + seconds[n]) for n in ("without", "with"))
    print("\n| posts a CPU-second, unnamed | named | cost | loading |\n|---|---|---|---|")
    cost = 1 - named / without
    print(f"| {without:,.0f} | {named:,.0f} | {cost:.1%} | {loading:.2f} s, {memory:.0f} MB |")


def print_for_judging(mentions, frequent):
    for entity in random.Random(0).sample([e for e in mentions if e.en], 200):
        print(entity.type, entity.text, entity.en, entity.fr, sep="\t")
    spellings = defaultdict(Counter)
    for entity in frequent:
        spellings[entity.name][f"{plain(entity.text)}:{entity.type}"] += 1
    for name, forms in sorted(spellings.items(), key=lambda item: -item[1].total())[:500]:
        print(name, *(f"{form}:{count}" for form, count in forms.most_common()), sep="\t")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--split", default="test", choices=["valid", "test"])
    parser.add_argument("--judge", action="store_true", help="print the samples that are judged")
    arguments = parser.parse_args()
    lines = read_lines(arguments.data / "ner" / f"posts-{arguments.split}.jsonl")
    records = [json.loads(line) for line in lines]
    posts = distinct_posts(arguments.data, POSTS)
    tagger = Tagger.load()
    tagged = [e for found in tagger.tag_many([r["text"] for r in records]) for e in found]
    if arguments.judge:
        return print_for_judging(tagged, [e for found in tagger.tag_many(posts) for e in found])
    entries_table(tagger.namer)
    labelled = [e for found in labelled_entities(tagger, records) for e in found]
    coverage_table({"found by the tagger": tagged, "labelled": labelled})
    return speed_table(tagger, posts)


if __name__ == "__main__":
    main()
