"""Decides whether what the annotations teach may replace the current model."""

from collections.abc import Callable, Sequence
from pathlib import Path
from zlib import crc32

from jadwal.features.letters import fold
from jadwal.tagger import annotations
from jadwal.tagger.adaptation.version import Comparison
from jadwal.tagger.evaluation import ALL, evaluate
from jadwal.tagger.example import Example, Span
from jadwal.tagger.tagger import Tagger

CHECK_SET = Path(__file__).parent / "data" / "check.jsonl"

#: The most F1 that a candidate may lose on the check set, against the base model.
MARGIN = 1.0
#: With fewer labelled names or texts than these, a comparison is mostly chance.
FEWEST_NAMES, FEWEST_TEXTS = 50, 25
#: Labels on which a candidate has less F1 than this are noise, however it compares.
LEAST_F1 = 25
FOLDS = 5
#: No further fold is held out once this many names have been.
ENOUGH_NAMES = 1000


def shortage(examples: Sequence[Example]) -> str | None:
    """Say how many more labels are needed, if any are."""
    names = sum(len(example.spans) for example in examples)
    texts = len({fold(example.text) for example in examples})
    needed = {"names": FEWEST_NAMES - names, "texts": FEWEST_TEXTS - texts}
    more = " and ".join(f"{count} more {what}" for what, count in needed.items() if count > 0)
    return f"{texts} texts with {names} names are too few to judge; label {more}" if more else None


def fold_of(text: str) -> int:
    """A text stays in its fold for good, together with its other spellings."""
    return crc32(fold(text).encode()) % FOLDS


def held_out_guesses(
    examples: Sequence[Example], learn: Callable[[list[Example]], Tagger]
) -> dict[Example, list[Span]]:
    """The names found in each example by a tagger that has learned from the other folds."""
    folds = {example: fold_of(example.text) for example in examples}
    found: dict[Example, list[Span]] = {}
    for held in range(FOLDS):
        held_out = [example for example in examples if folds[example] == held]
        if held_out and sum(len(example.spans) for example in found) < ENOUGH_NAMES:
            found |= guesses(held_out, learn([it for it in examples if folds[it] != held]))
    return found


def guesses(examples: Sequence[Example], tagger: Tagger) -> dict[Example, list[Span]]:
    found = tagger.tag_many([example.text for example in examples])
    return {
        example: [Span(entity.start, entity.end, entity.type) for entity in entities]
        for example, entities in zip(examples, found, strict=True)
    }


def compare(before: dict[Example, list[Span]], after: dict[Example, list[Span]]) -> Comparison:
    """Score two models on the examples that the second has guesses for."""
    return Comparison(
        evaluate(after, map(before.__getitem__, after)), evaluate(after, after.values())
    )


def check(base: Tagger, candidate: Tagger) -> Comparison:
    """Score on general text. The base model sets the bar, so small losses cannot add up."""
    examples = annotations.read(CHECK_SET).examples
    return compare(guesses(examples, base), guesses(examples, candidate))


def loss(comparison: Comparison) -> float:
    return comparison.before[ALL].f1 - comparison.after[ALL].f1


def objection(held_out: Comparison, general: Comparison) -> str | None:
    """Say why a candidate with these scores is refused, if it is."""
    before, after = held_out.before[ALL].f1, held_out.after[ALL].f1
    if after < LEAST_F1:
        return f"the labels cannot be learned (F1 {after:.1f}); see whether they fit their texts"
    if after <= before:
        return (
            f"it is no better on your held-out labels (F1 {after:.1f}, against {before:.1f}); "
            "label more posts, or look for labels that contradict each other"
        )
    if loss(general) > MARGIN:
        return (
            f"it loses {loss(general):.1f} points of F1 on general text, and may lose {MARGIN:g}; "
            "look for labels that are wrong or missing"
        )
    return None
