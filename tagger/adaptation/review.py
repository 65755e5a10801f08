"""Chooses the posts that are most worth labelling, and writes them as labelling tools' tasks."""

from collections import OrderedDict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jadwal.features.letters import fold
from jadwal.tagger.entity import Entity

LABEL_STUDIO_CONFIG = Path(__file__).parent / "data" / "label-studio.xml"

#: A post is worth a look if one of its names has less confidence than this.
DOUBTFUL = 0.8


def certainty(entities: Sequence[Entity]) -> float:
    """The confidence of a post's least certain name."""
    return min([entity.confidence for entity in entities], default=1.0)


class Novelty:
    """Remembers the latest posts that were chosen, so that no text or doubt is chosen twice."""

    def __init__(self, memory: int = 20_000) -> None:
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._memory = memory

    def admit(self, text: str, entities: Sequence[Entity]) -> bool:
        # Copies of a post differ in their handles, links and numbers, but not in Arabic letters.
        letters = "".join(letter for letter in fold(text) if "ء" <= letter <= "ي") or text
        doubt = min(entities, key=lambda entity: entity.confidence)
        keys = hash(("text", letters)), hash(("name", fold(doubt.text)))
        if any(key in self._seen for key in keys):
            return False
        self._seen.update(dict.fromkeys(keys))
        while len(self._seen) > self._memory:
            self._seen.popitem(last=False)
        return True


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
    prediction = {"model_version": model, "score": certainty(entities), "result": result}
    return {"data": {"text": text}, "predictions": [prediction]}


def doccano_task(text: str, entities: Sequence[Entity], model: str) -> dict[str, Any]:
    """A text with the entities as its labels. doccano counts UTF-16 units."""

    def units(offset: int) -> int:
        return len(text[:offset].encode("utf-16-le")) // 2

    label = [[units(entity.start), units(entity.end), entity.type] for entity in entities]
    return {"text": text, "label": label, "model": model}
