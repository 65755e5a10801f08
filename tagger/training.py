"""Training a CRF with CRFsuite, and reading its weights back."""

import logging
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import NoReturn

import numpy as np
import pycrfsuite
from tqdm import tqdm

from jadwal.features.attributes import Described, Describer
from jadwal.features.tables import Tables
from jadwal.tagger.bundle import NAMES, NOTICE, SHIPPED, Bundle, check_destination, save_bundle
from jadwal.tagger.crf import IMPOSSIBLE, Crf
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.example import Example
from jadwal.tagger.labels import LABELS, labels_of
from jadwal.tagger.recipe import Recipe

log = logging.getLogger(__name__)


def train_bundle(
    examples: Sequence[Example], recipe: Recipe, base: Path | None, output: Path
) -> None:
    """Write a bundle with a new CRF, and the tables and names of `base` or the shipped model."""
    check_destination(output)
    bundle = Bundle.load(base or SHIPPED)
    crf = train(examples, bundle.tables, recipe)
    notice = (bundle.folder / NOTICE).read_text(encoding="utf-8")
    notice += "\nThe CRF in this folder was trained anew, on its maker's own labelled files.\n"
    facts = {"recipe": asdict(recipe), "examples": len(examples)}
    save_bundle(output, bundle.tables, crf, notice, bundle.folder / NAMES, **facts)
    log.info("Wrote a model trained on %s examples to %s", f"{len(examples):,}", output)


def train(examples: Iterable[Example], tables: Tables, recipe: Recipe) -> Crf:
    """Return the CRF that the examples teach."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "model.crfsuite"
        run_crfsuite(examples, tables, recipe, path)
        return read_crfsuite(path)


def run_crfsuite(examples: Iterable[Example], tables: Tables, recipe: Recipe, path: Path) -> None:
    """Write CRFsuite's own model file."""
    trainer = _Trainer(verbose=False)
    describer = Describer(tables, recipe.templates)
    has_names = False
    for example in tqdm(examples, "Describing", unit=" texts", disable=None):
        described = describer.describe(example.text)
        labels = labels_of(example, described.tokens)
        if len(labels):
            has_names = has_names or bool(labels.any())
            trainer.append(as_items(described), [LABELS[label] for label in labels])
    # Trained on nothing, CRFsuite writes a model that crashes whoever opens it.
    if not has_names:
        raise JadwalError("there is nothing to learn from: no example has a labelled name")
    trainer.set_params(
        {
            "c1": recipe.l1,
            "c2": recipe.l2,
            "max_iterations": recipe.iterations,
            "feature.possible_transitions": True,
        }
    )
    with tqdm(desc="Training", total=recipe.iterations, unit=" rounds", disable=None) as bar:
        trainer.bar = bar
        trainer.train(str(path))
    _check_whole(path)


def as_items(described: Described) -> list[list[str]]:
    """Return a text's attributes under the names that CRFsuite knows them by."""
    names = [*map(hex, described.attributes.tolist())]
    return [names[first:last] for first, last in pairwise(described.bounds.tolist())]


def read_crfsuite(path: Path) -> Crf:
    """Return the weights in CRFsuite's model file."""
    tagger = pycrfsuite.Tagger()
    with tagger.open(str(path)):
        model = tagger.info()
    rows = {name: row for row, name in enumerate(dict.fromkeys(n for n, _ in model.state_features))}
    values = np.zeros((len(rows), len(LABELS)), np.float32)
    for (name, label), weight in model.state_features.items():
        values[rows[name], LABELS.index(label)] = weight
    transitions = np.zeros((len(LABELS) + 1, len(LABELS)))
    for (before, after), weight in model.transitions.items():
        transitions[LABELS.index(before), LABELS.index(after)] = weight
    transitions[:, [label not in model.labels for label in LABELS]] = IMPOSSIBLE
    attributes = np.array([int(name, 16) for name in rows], np.int64)
    order = attributes.argsort()
    return Crf(attributes[order], values[order], transitions, np.array([1.0, 0.0]))


def _check_whole(path: Path) -> None:
    # CRFsuite ignores a failed save. Its header gives the file's size after a four-byte magic.
    content = path.read_bytes() if path.exists() else b""
    if not content or int.from_bytes(content[4:8], "little") != len(content):
        raise JadwalError(f"CRFsuite could not write {path}; check that the disk has room")


class _Trainer(pycrfsuite.Trainer):  # type: ignore[misc]
    bar: "tqdm[NoReturn]"

    def message(self, message: str) -> None:
        if message.startswith("***** Iteration"):
            self.bar.update()
