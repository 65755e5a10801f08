"""A labelled text, to train on or to score against."""

from typing import NamedTuple

from msgspec import Struct

from jadwal.tagger.entity import EntityType


class Span(NamedTuple):
    """A name's place in a text, in code points."""

    start: int
    end: int
    type: EntityType


class Example(Struct, frozen=True):
    """A text with its names, in order and without overlap.

    With `whole_words`, the spans cover whole space-separated words, clitics and `#` included,
    as in a CoNLL file whose words were joined by spaces.
    """

    text: str
    spans: tuple[Span, ...]
    whole_words: bool = False
