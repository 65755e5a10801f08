"""Rebuilding the shipped model, tables and CRF, from a data folder."""

import logging
from dataclasses import asdict
from pathlib import Path

from joblib import Memory

from jadwal.features.tables import Tables
from jadwal.lexicon.corpus import DataFolder
from jadwal.lexicon.lists import FOLDER
from jadwal.lexicon.mixture import training_mixture
from jadwal.lexicon.tables import build_tables
from jadwal.tagger.bundle import NAMES, NOTICE, SHIPPED, check_destination, save_bundle
from jadwal.tagger.calibration import fit_calibration, outcomes
from jadwal.tagger.crf import Crf
from jadwal.tagger.decoder import Decoder
from jadwal.tagger.entity import Entity
from jadwal.tagger.evaluation import evaluate
from jadwal.tagger.example import Example
from jadwal.tagger.labels import OUTSIDE
from jadwal.tagger.names.namer import Namer
from jadwal.tagger.recipe import Recipe
from jadwal.tagger.tagger import Tagger
from jadwal.tagger.training import train

log = logging.getLogger(__name__)

VALIDATION_SETS = ("tweets-valid", "posts-valid")
#: Taken off the score of each word outside a name: the CRF alone misses more than it invents.
RECALL_BIAS = 0.25


def build_model(
    path: Path, output: Path, titles: Path | None, cache: Path | None, seed: int
) -> None:
    """Write a bundle. Its lexicon of canonical names is the shipped one."""
    check_destination(output)
    data, recipe = DataFolder(path), Recipe(l2=1.0)
    validation = {name: data.scoring_set(name) for name in VALIDATION_SETS}
    tables = build_tables(data, titles, seed, Memory(cache, verbose=0))
    examples = training_mixture(data, seed)
    crf = train(examples, tables, recipe)
    crf.transitions[:, OUTSIDE] -= RECALL_BIAS

    results = [outcomes(part, predict(tables, crf, part)) for part in validation.values()]
    crf = crf._replace(calibration=fit_calibration(*results))
    scores = {
        name: round(evaluate(part, predict(tables, crf, part))["all"].f1, 1)
        for name, part in validation.items()
    }
    notice = (FOLDER / NOTICE).read_text(encoding="utf-8")
    facts = {"recipe": asdict(recipe), "examples": len(examples), "seed": seed, "f1": scores}
    save_bundle(output, tables, crf, notice, SHIPPED / NAMES, **facts)
    log.info("Wrote %s; F1 %s", output, ", ".join(f"{f1} on {on}" for on, f1 in scores.items()))


def predict(tables: Tables, crf: Crf, examples: list[Example]) -> list[list[Entity]]:
    """Tag examples with a CRF that is not yet in a bundle."""
    tagger = Tagger(Decoder(tables, crf), Namer.load(SHIPPED / NAMES), "unsaved")
    return tagger.tag_many(example.text for example in examples)
