"""The batch step, from posts to events, that `tag`, `run` and the workers share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import msgspec

from jadwal.stream.records import Event, Post

if TYPE_CHECKING:
    from jadwal.tagger.tagger import Tagger

_ENCODER = msgspec.json.Encoder()


class Tagged(msgspec.Struct, frozen=True):
    """An event for each post, in order, and how many of their words the model knew."""

    events: list[Event]
    words: int
    unknown_words: int


def tag_posts(tagger: "Tagger", posts: Sequence[Post]) -> Tagged:
    reading, model = tagger.read([post.text for post in posts]), tagger.version
    events = [
        Event(post.id, post.source, post.time, post.text, dialect, model, entities)
        for post, dialect, entities in zip(posts, reading.dialects, reading.entities, strict=True)
    ]
    return Tagged(events, reading.words, reading.unknown_words)


def as_lines(events: Sequence[Event]) -> bytes:
    """One JSON event a line."""
    return _ENCODER.encode_lines(events)
