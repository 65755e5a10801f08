"""Training a CRF with CRFsuite, and reading its weights back."""

import logging
import tempfile
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NoReturn

import numpy as np
import pycrfsuite
from tqdm import tqdm

from jadwal.features.attributes import Describer
from jadwal.features.tables import Tables
from jadwal.tagger.bundle import NAMES, NOTICE, SHIPPED, Bundle, check_destination, save_bundle
from jadwal.tagger.crf import IMPOSSIBLE, Crf
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.example import Example
from jadwal.tagger.inventory import Inventory
from jadwal.tagger.labels import LABELS, labels_of
from jadwal.tagger.recipe import Recipe

log = logging.getLogger(__name__)

# An attribute whose weights differ by less than this is left out of the model.
_LEAST_EFFECT = 0.08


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


def train(examples: Sequence[Example], tables: Tables, recipe: Recipe) -> Crf:
    """Return the CRF that the examples teach."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "model.crfsuite"
        crf = read_crfsuite(path, run_crfsuite(examples, tables, recipe, path))
    kept = np.ptp(crf.values, axis=1) >= _LEAST_EFFECT
    return crf._replace(attributes=crf.attributes[kept], values=crf.values[kept])


def run_crfsuite(
    examples: Sequence[Example], tables: Tables, recipe: Recipe, path: Path
) -> Inventory:
    """Write CRFsuite's own model file, and return the inventory that names its attributes."""
    describer = Describer(tables, recipe.templates)
    described = {
        text: describer.describe(text)
        for text in tqdm({example.text: 0 for example in examples}, "Describing", disable=None)
    }
    labels = [labels_of(example, described[example.text].tokens) for example in examples]
    # Trained on nothing, CRFsuite writes a model that crashes whoever opens it.
    if not any(found.any() for found in labels):
        raise JadwalError("there is nothing to learn from: no example has a labelled name")
    inventory = Inventory([text.attributes for text in described.values()])
    trainer = _Trainer("l2sgd", verbose=False)
    for example, found in zip(tqdm(examples, "Loading", disable=None), labels, strict=True):
        if len(found):
            items = inventory.items(described[example.text])
            trainer.append(items, [LABELS[label] for label in found])
    described.clear()
    trainer.set_params(
        {
            "c2": recipe.l2,
            "max_iterations": recipe.epochs,
            "calibration.max_trials": 8,
            "calibration.candidates": 4,
            "feature.possible_transitions": True,
        }
    )
    with tqdm(desc="Training", total=recipe.epochs, unit=" epochs", disable=None) as trainer.bar:
        trainer.train(str(path))
    _check_whole(path)
    return inventory


def read_crfsuite(path: Path, inventory: Inventory) -> Crf:
    """Return the weights in CRFsuite's model file."""
    tagger = pycrfsuite.Tagger()
    with tagger.open(str(path)):
        model = tagger.info()
    values = np.zeros((len(inventory.attributes), len(LABELS)), np.float32)
    for (name, label), weight in model.state_features.items():
        values[int(name), LABELS.index(label)] = weight * inventory.scales[int(name)]
    transitions = np.zeros((len(LABELS) + 1, len(LABELS)))
    for (before, after), weight in model.transitions.items():
        transitions[LABELS.index(before), LABELS.index(after)] = weight
    transitions[:, [label not in model.labels for label in LABELS]] = IMPOSSIBLE
    return Crf(inventory.attributes, values, transitions, np.array([1.0, 0.0]))


def _check_whole(path: Path) -> None:
    # CRFsuite ignores a failed save. Its header gives the file's size after a four-byte magic.
    content = path.read_bytes() if path.exists() else b""
    if not content or int.from_bytes(content[4:8], "little") != len(content):
        raise JadwalError(f"CRFsuite could not write {path}; check that the disk has room")


class _Trainer(pycrfsuite.Trainer):  # type: ignore[misc]
    bar: "tqdm[NoReturn]"

    def message(self, message: str) -> None:
        if message.startswith("***** Epoch"):
            self.bar.update()
