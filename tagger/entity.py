"""What the tagger finds in a text."""

from typing import Literal

from msgspec import Struct

EntityType = Literal["PER", "LOC", "ORG"]
Dialect = Literal["MSA", "EGY", "GLF", "LEV", "MGR"]

TYPES: tuple[EntityType, ...] = ("PER", "LOC", "ORG")

#: The longest text that is tagged, in code points: about forty long news articles.
MAX_TEXT_LENGTH = 250_000


class Entity(Struct, frozen=True, gc=False):
    """A name in a text. `start` and `end` count code points and leave out proclitics and `#`."""

    start: int
    end: int
    type: EntityType
    text: str
    name: str
    confidence: float
    en: str | None = None
    fr: str | None = None


class Reading(Struct, frozen=True):
    """All that one pass over a batch of texts finds; the lists have an item for each text."""

    entities: list[list[Entity]]
    dialects: list[Dialect]
    words: int
    unknown_words: int
