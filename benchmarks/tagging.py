"""Tagging on one core, through the library and the command line, against python-crfsuite."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from benchmarks import chart, minimal_crfsuite
from benchmarks.accuracy import header, row
from benchmarks.crfsuite_baseline import Baseline, fit
from benchmarks.formats import JADWAL, write_json_lines
from benchmarks.posts import distinct_posts
from jadwal import Tagger
from jadwal.lexicon.corpus import DataFolder
from jadwal.tagger.evaluation import evaluate
from jadwal.tagger.example import Span

POSTS = 100_000


def cpu_seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def cold(work):
    """The best of three runs, each with a tagger whose caches are empty."""
    taggers = (Tagger.load() for _ in range(3))
    return min(cpu_seconds(lambda tagger=tagger: work(tagger)) for tagger in taggers)


def process(*command, stdin=os.devnull):
    """The CPU seconds, wall seconds and peak MB of a whole process."""
    # The wrapper keeps this process's own memory out of the child's peak.
    report = "import resource as r, subprocess as s, sys, time; t = time.time();"
    report += (
        "s.run(sys.argv[1:], stdout=s.DEVNULL, check=True); u = r.getrusage(r.RUSAGE_CHILDREN);"
    )
    report += "print([u.ru_utime + u.ru_stime, time.time() - t, u.ru_maxrss / 1024])"
    with Path(stdin).open("rb") as file:
        return json.loads(
            subprocess.check_output([sys.executable, "-c", report, *command], stdin=file)
        )


def minimal_sequences(examples):
    for example in examples:
        words = list(minimal_crfsuite.WORD.finditer(example.text))
        labels = ["O"] * len(words)
        for start, end, type in example.spans:
            inside = [
                at for at, word in enumerate(words) if word.start() < end and start < word.end()
            ]
            for at in inside:
                labels[at] = f"{'B' if at == inside[0] else 'I'}-{type}"
        yield minimal_crfsuite.attributes([word[0] for word in words]), labels


def minimal_f1(model, examples, folder):
    write_json_lines(folder / "test.jsonl", ({"text": example.text} for example in examples))
    command = [sys.executable, minimal_crfsuite.__file__, model]
    lines = subprocess.check_output(command, input=(folder / "test.jsonl").read_bytes())
    found = [[Span(**it) for it in json.loads(line)["entities"]] for line in lines.splitlines()]
    return evaluate(examples, found)["all"].f1


def compare(name, count, ours, theirs):
    row(name, f"{count / ours:,.0f}", f"{count / theirs:,.0f}", f"{theirs / ours:.1f}×")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--chart", type=Path, help="where to draw accuracy against speed")
    asked = parser.parse_args()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    data, baseline = DataFolder(asked.data), Baseline(asked.data)
    texts = distinct_posts(asked.data, POSTS)
    paragraphs = data.articles()
    articles = ["\n".join(islice(paragraphs, 25)) for _ in range(300)]
    Tagger.load().tag(texts[0])

    header("texts a CPU-second", "Jadwal", "python-crfsuite", "ratio")
    same_features = cpu_seconds(lambda: [*map(baseline.tag, texts)])
    compare("`tag_many`, posts", POSTS, cold(lambda it: it.tag_many(texts)), same_features)
    compare("`tag`, a post at a time", POSTS, cold(lambda it: [*map(it.tag, texts)]), same_features)
    length = sum(map(len, articles)) // len(articles)
    ours = cold(lambda it: it.tag_many(articles))
    theirs = cpu_seconds(lambda: [*map(baseline.tag, articles)])
    compare(f"`tag_many`, articles of {length:,} characters", len(articles), ours, theirs)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for count in 1, POSTS, 10 * POSTS:
            # A made-up word in each repeat keeps new words coming, as a real stream does.
            posts = (
                {
                    "id": str(number),
                    "text": text if number < POSTS else f"{text} {new_word(number)}",
                }
                for number, text in enumerate(islice(cycle(texts), count))
            )
            write_json_lines(folder / f"{count}.jsonl", posts)
        model, sets = folder / "minimal.crfsuite", ("tweets-train", "anercorp-train", "posts-train")
        fit(minimal_sequences(it for name in sets for it in data.training_set(name)), model)
        script = sys.executable, minimal_crfsuite.__file__, model
        minimal = min(process(*script, stdin=folder / f"{POSTS}.jsonl")[0] for _ in range(2))
        runs = {
            count: min(process(JADWAL, "tag", folder / f"{count}.jsonl") for _ in range(times))
            for count, times in ((1, 5), (POSTS, 3), (10 * POSTS, 1))
        }
        compare(
            "`jadwal tag`, whole process, against the minimal script",
            POSTS,
            runs[POSTS][0],
            minimal,
        )
        header("`jadwal tag` on", "seconds", "peak MB")
        for count, (_, seconds, peak) in runs.items():
            row(f"{count:,} posts", f"{seconds:.2f}", f"{peak:.0f}")

        if asked.chart:
            tweets = data.scoring_set("tweets-test")
            f1 = evaluate(tweets, Tagger.load().tag_many(it.text for it in tweets))["all"].f1
            points = {
                "jadwal tag": (POSTS / runs[POSTS][0], f1),
                "minimal python-crfsuite script": (
                    POSTS / minimal,
                    minimal_f1(model, tweets, folder),
                ),
            }
            chart.draw(points, asked.chart)


def new_word(number):
    return "".join(
        "بتثجحخدرسش"[int(digit)] + "ا" * (at % 2) for at, digit in enumerate(str(number))
    )


if __name__ == "__main__":
    main()
