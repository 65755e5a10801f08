"""Recognises labels that cannot be right: shuffled, emptied or given the wrong types.

A correction can learn such labels and then score well on more of them. But good labels agree with
most of the names that the base model is sure of, in any domain.
"""

from collections import Counter
from collections.abc import Sequence

from jadwal.tagger.entity import TYPES, Entity, EntityType
from jadwal.tagger.example import Example

SURE = 0.8
#: Labels cannot be right if they contradict this share of those names, and this many more.
CONTRADICTED, BEYOND_CHANCE = 0.6, 2


def fault(examples: Sequence[Example], predictions: Sequence[Sequence[Entity]]) -> str | None:
    """Say what is wrong with the labels, given the base model's names in the same texts."""
    # A name counts once, since a user may well label many posts to correct one frequent mistake.
    labels: dict[tuple[EntityType, str], str | None] = {}
    for example, entities in zip(examples, predictions, strict=True):
        for entity in entities:
            if entity.confidence >= SURE and labels.get((entity.type, entity.name)) != entity.type:
                labels[entity.type, entity.name] = _label(example, entity)
    for types in [TYPES, *((type,) for type in TYPES)]:
        sure = {(type, name): label for (type, name), label in labels.items() if type in types}
        wrong = {(type, name): label for (type, name), label in sure.items() if label != type}
        if len(wrong) >= CONTRADICTED * len(sure) + BEYOND_CHANCE:
            cause = _describe(wrong, len(sure), any(example.spans for example in examples))
            return f"{cause}; if you chose only the model's mistakes, add posts that it gets right"
    return None


def _label(example: Example, entity: Entity) -> str | None:
    """The type of the span that covers most of an entity and ends where a word does."""
    for start, end, type in example.spans:
        shared = min(end, entity.end) - max(start, entity.start)
        if 2 * shared > entity.end - entity.start and not example.text[end : end + 1].isalpha():
            return type
    return None


def _describe(wrong: dict[tuple[EntityType, str], str | None], sure: int, has_names: bool) -> str:
    label, _ = Counter(wrong.values()).most_common(1)[0]
    type, name = next(name for name, given in wrong.items() if given == label)
    count = f"{len(wrong)} of {sure} well-known names"
    if not has_names:
        return f"the labels are empty: {count}, such as {name!r}, have none"
    if label is None:
        return f"the labels are shuffled or incomplete: {count}, such as {name!r}, have none"
    return f"the types are mixed up in {count}: {name!r} is a {type}, but is labelled {label}"
