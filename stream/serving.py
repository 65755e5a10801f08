"""The tagger of a running stream, and where its successors come from."""

from dataclasses import dataclass
from pathlib import Path

from jadwal.tagger.adaptation.store import Store
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.tagger import Tagger


@dataclass
class Serving:
    """A batch reads `tagger` once, so replacing it changes the model between two batches.

    `model` is the model or store that the user named, and `annotations` a folder to learn from.
    """

    tagger: Tagger
    model: Path | None = None
    annotations: Path | None = None

    @classmethod
    def load(
        cls, model: Path | None, min_confidence: float, annotations: Path | None = None
    ) -> "Serving":
        if annotations:
            if model and model.resolve() == annotations.resolve():
                raise JadwalError("the annotations need a folder of their own, beside the store")
            annotations.mkdir(parents=True, exist_ok=True)
            model = Store.create(model or annotations / "models").folder
        return cls(Tagger.load(model, min_confidence), model, annotations)
