"""Exact-span precision, recall and F1, by type."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from jadwal.tagger.entity import TYPES, Entity
from jadwal.tagger.example import Example, Span

ALL = "all"


class Score(NamedTuple):
    """Counts of names; the rates that follow from them are in percent."""

    correct: int = 0
    predicted: int = 0
    labelled: int = 0

    @property
    def precision(self) -> float:
        return 100 * self.correct / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return 100 * self.correct / max(self.labelled, 1)

    @property
    def f1(self) -> float:
        return 200 * self.correct / max(self.predicted + self.labelled, 1)


#: A score for each type, and under "all" the micro-average.
Scores = dict[str, Score]


def evaluate(
    examples: Iterable[Example], predictions: Iterable[Sequence[Entity] | Sequence[Span]]
) -> Scores:
    """Score the names predicted in each example's text against its labels."""
    correct: Counter[str] = Counter()
    predicted: Counter[str] = Counter()
    labelled: Counter[str] = Counter()
    for example, entities in zip(examples, predictions, strict=True):
        spans = comparable(example, entities)
        correct.update(span.type for span in set(spans).intersection(example.spans))
        predicted.update(span.type for span in spans)
        labelled.update(span.type for span in example.spans)
    scores: Scores = {type: Score(correct[type], predicted[type], labelled[type]) for type in TYPES}
    return scores | {ALL: Score(correct.total(), predicted.total(), labelled.total())}


def comparable(example: Example, entities: Sequence[Entity] | Sequence[Span]) -> list[Span]:
    """The predictions in the example's own terms: whole words, where its labels are.

    Two predictions within one word stay two, so at most one of them is right.
    """
    if not example.whole_words:
        return [Span(entity.start, entity.end, entity.type) for entity in entities]
    text = example.text + " "
    return [
        Span(text.rfind(" ", 0, entity.start) + 1, text.index(" ", entity.end), entity.type)
        for entity in entities
    ]


def as_json(scores: Scores) -> dict[str, dict[str, float]]:
    return {
        type: {rate: round(getattr(score, rate), 2) for rate in ("precision", "recall", "f1")}
        | score._asdict()
        for type, score in scores.items()
    }


def as_table(scores: Scores) -> str:
    rows = [
        f"{type:<5}{it.precision:>11.1f}{it.recall:>8.1f}{it.f1:>7.1f}{it.labelled:>8}"
        for type, it in scores.items()
    ]
    return "\n".join([f"{'type':<5}{'precision':>11}{'recall':>8}{'F1':>7}{'names':>8}", *rows])
