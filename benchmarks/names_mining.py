"""How well names are mined from parallel text. It needs the build extra for its English tagger."""

import argparse
import json
import random
from collections import Counter
from pathlib import Path

import msgspec

from jadwal.lexicon.bilingual.arabic import ArabicFinder
from jadwal.lexicon.bilingual.build import untested_sentences
from jadwal.lexicon.bilingual.english import tag_english
from jadwal.lexicon.bilingual.parallel import read_parallel
from jadwal.lexicon.bilingual.pivot import dictionary_of, mine, tidied
from jadwal.lexicon.bilingual.transliteration import Transliteration
from jadwal.tagger.bundle import NAMES, SHIPPED
from jadwal.tagger.entity import TYPES
from jadwal.tagger.names.entry import WELL_KNOWN
from jadwal.tagger.names.keys import name_key
from jadwal.tagger.names.lexicon import Lexicon, read_part
from jadwal.tagger.textfile import read_lines


def labelled_keys(record):
    """The labelled names' keys, with the letters back that a name loses after a preposition."""
    keys = {name_key(record["text"][start:end]) for start, end, _ in record["label"]}
    return keys | {lost + key for key in keys if key[:1] == "ل" for lost in ("ا", "ال")}


def finding_table(finder, records, english, mentions, show):
    """A find is right when it is exactly one of the Arabic sentence's labelled names."""
    counts = Counter()
    for record in records:
        sentence, keys = english[record["text"].strip()], labelled_keys(record)
        names = tidied(mentions[sentence], sentence)
        for (name, type), found in zip(names, finder.find(names, record["text"]), strict=True):
            right = bool(found) and name_key(found.arabic) in keys
            counts.update(
                {(type, "names"): 1, (type, "found"): bool(found), (type, "right"): right}
            )
            if show and not right:
                print(type, name, found and found.arabic, *sorted(keys), sep="\t")
    print("| finding the Arabic | English names | precision | recall | F |\n|---|---|---|---|---|")
    for type in TYPES:
        names, found, right = (counts[type, what] for what in ("names", "found", "right"))
        scores = (right / found, right / names, 2 * right / (found + names))
        print(f"| {type} | {names} | " + " | ".join(f"{100 * s:.1f}" for s in scores) + " |")


def pairs_table(mined, held_out, show):
    """A pair is right when the held-out lists give its Arabic the same French."""
    french = {}
    for entry in held_out:
        for spelling in (entry.name, *entry.shared):
            french.setdefault((entry.type, name_key(spelling)), set()).add(name_key(entry.fr))
    print(
        "\n| Arabic–French pairs | mined | in the held-out lists | precision |\n|---|---|---|---|"
    )
    for type in TYPES:
        pairs = {(name_key(e.name), name_key(e.fr)): e for e in mined if e.type == type and e.fr}
        verdicts = {p: p[1] in french[type, p[0]] for p in pairs if (type, p[0]) in french}
        right = 100 * sum(verdicts.values()) / len(verdicts)
        print(f"| {type} | {len(pairs):,} | {len(verdicts)} | {right:.1f} |")
        if show:
            print([(pairs[p].name, pairs[p].fr) for p, verdict in verdicts.items() if not verdict])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--split", default="test", choices=["train", "test"])
    parser.add_argument("--errors", action="store_true", help="print each mistake")
    parser.add_argument("--judge", action="store_true", help="print the pairs that are judged")
    arguments = parser.parse_args()
    folder = SHIPPED / NAMES
    listed = [entry for entry in Lexicon.load(folder).entries() if entry.source != "mined"]
    model = Transliteration.from_bytes(read_part(folder, "transliteration"))
    glossary = msgspec.json.decode(read_part(folder, "glossary"))
    parallel = read_parallel(arguments.data / "parallel" / "sentences.tsv.gz")
    english = {sentence.ar: sentence.en for sentence in parallel if sentence.ar}
    mentions = tag_english([sentence.en for sentence in parallel if sentence.ar])

    lines = read_lines(arguments.data / "ner" / f"news-{arguments.split}.jsonl")
    finder = ArabicFinder(model, dictionary_of(listed), glossary)
    finding_table(finder, list(map(json.loads, lines)), english, mentions, arguments.errors)

    held_out = [entry for entry in listed if entry.source in WELL_KNOWN]
    others = dictionary_of(entry for entry in listed if entry.source not in WELL_KNOWN)
    sentences = untested_sentences(arguments.data)
    mined = mine(sentences, mentions, ArabicFinder(model, others, glossary), {})
    pairs_table(mined, held_out, arguments.errors)
    for type in TYPES if arguments.judge else ():
        pairs = [entry for entry in mined if entry.type == type and entry.fr]
        for entry in random.Random(0).sample(pairs, 100):
            print(type, entry.name, entry.fr, sep="\t")


if __name__ == "__main__":
    main()
