"""What each feature group adds: a small CRF for each row, on the shipped tables."""

import argparse
from pathlib import Path

from benchmarks.accuracy import header, row
from jadwal.features.templates import GROUPS
from jadwal.lexicon.corpus import DataFolder
from jadwal.lexicon.model import predict
from jadwal.tagger.bundle import Bundle
from jadwal.tagger.evaluation import evaluate
from jadwal.tagger.recipe import Recipe
from jadwal.tagger.training import train

TRAINING = ("tweets-train", "tweets-train", "anercorp-train")
SCORING = ("tweets-valid", "posts-valid", "tweets-test")

DARWISH = ("gazetteer", "capitalisation", "transliteration", "knowledge-base")
GAZETTEER_FREE = ("morphology", "capitalisation", "word2vec", "brown")
ROWS = {
    "`words` alone": (),
    **{f"with `{group}`": (group,) for group in GROUPS if group != "words"},
    "Darwish's system": DARWISH,
    "Zirikly and Diab's, without gazetteers": GAZETTEER_FREE,
    "every group of both papers": (*DARWISH, *GAZETTEER_FREE, "levenshtein"),
    "the shipped groups": Recipe().groups,
    "all groups": tuple(GROUPS),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data, tables = DataFolder(parser.parse_args().data), Bundle.load().tables
    training = [example for name in TRAINING for example in data.training_set(name)]
    sets = [data.scoring_set(name) for name in SCORING]
    header("features", *(f"`{name}`" for name in SCORING))
    for name, groups in ROWS.items():
        crf = train(training, tables, Recipe(tuple(dict.fromkeys(("words", *groups)))))
        row(name, *(evaluate(part, predict(tables, crf, part))["all"].f1 for part in sets))


if __name__ == "__main__":
    main()
