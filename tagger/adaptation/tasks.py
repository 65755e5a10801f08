"""A tagged text as a task for a labelling tool, with the model's guesses filled in."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jadwal.tagger.entity import Entity

LABEL_STUDIO_CONFIG = Path(__file__).parent / "data" / "label-studio.xml"


def label_studio_task(text: str, entities: Sequence[Entity], model: str) -> dict[str, Any]:
    """A task with the entities as its prediction. Label Studio counts code points."""
    result = [
        {
            "id": f"name{number}",
            "from_name": "label",
            "to_name": "text",
            "type": "labels",
            "score": it.confidence,
            "value": {"start": it.start, "end": it.end, "text": it.text, "labels": [it.type]},
        }
        for number, it in enumerate(entities)
    ]
    score = min([entity.confidence for entity in entities], default=1.0)
    prediction = {"model_version": model, "score": score, "result": result}
    return {"data": {"text": text}, "predictions": [prediction]}


def doccano_task(text: str, entities: Sequence[Entity], model: str) -> dict[str, Any]:
    """A text with the entities as its labels. doccano counts UTF-16 units."""

    def units(offset: int) -> int:
        return len(text[:offset].encode("utf-16-le")) // 2

    label = [[units(entity.start), units(entity.end), entity.type] for entity in entities]
    return {"text": text, "label": label, "model": model}
