"""The model card's scores: by set, type and dialect, with calibration and the dialects' own."""

import argparse
from pathlib import Path

from sklearn.metrics import f1_score

from jadwal import Tagger
from jadwal.features.dialect import DIALECTS
from jadwal.lexicon.corpus import DataFolder
from jadwal.lexicon.dialects import HELD_OUT
from jadwal.tagger.calibration import calibration_error, outcomes
from jadwal.tagger.entity import TYPES
from jadwal.tagger.evaluation import evaluate

SETS = ("tweets-test", "posts-test", "news-test", "anercorp-test")


def row(*cells):
    print("|", " | ".join(f"{it:.1f}" if isinstance(it, float) else str(it) for it in cells), "|")


def header(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--model", type=Path)
    asked = parser.parse_args()
    data, tagger = DataFolder(asked.data), Tagger.load(asked.model)
    sets = {name: data.scoring_set(name) for name in SETS}
    readings = {name: tagger.read([it.text for it in examples]) for name, examples in sets.items()}

    header("set", "names", "precision", "recall", "F1", *TYPES, "calibration error")
    for name, examples in sets.items():
        scores = evaluate(examples, readings[name].entities)
        error = calibration_error(*outcomes(examples, readings[name].entities))
        whole, names = scores["all"], sum(len(example.spans) for example in examples)
        by_type = (scores[type].f1 for type in TYPES)
        row(f"`{name}`", names, whole.precision, whole.recall, whole.f1, *by_type, f"{error:.3f}")

    header("dialect, as Jadwal tells it", "names", "F1 on `tweets-test` and `posts-test`")
    posts = [
        post
        for name in SETS[:2]
        for post in zip(sets[name], readings[name].entities, readings[name].dialects, strict=True)
    ]
    for dialect in DIALECTS:
        examples, entities, _ = zip(*(post for post in posts if post[2] == dialect), strict=True)
        row(dialect, sum(len(it.spans) for it in examples), evaluate(examples, entities)["all"].f1)

    header(f"dialect F1 on `{HELD_OUT}`", *DIALECTS, "macro")
    posts = [post for post in data.all_posts() if post.source == HELD_OUT]
    told = tagger.read([post.text for post in posts]).dialects
    scores = 100 * f1_score([post.dialect for post in posts], told, labels=DIALECTS, average=None)
    row(f"{len(posts):,} posts", *scores, scores.mean())


if __name__ == "__main__":
    main()
