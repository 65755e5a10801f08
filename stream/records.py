"""The records that flow through the pipeline."""

from datetime import datetime

from msgspec import Struct

from jadwal.tagger.entity import Dialect, Entity


class Post(Struct, frozen=True, gc=False):
    """A text to tag, known by its source and id. `time` is in UTC."""

    id: str
    text: str
    time: datetime | None = None
    source: str | None = None
    url: str | None = None


class Event(Struct, frozen=True, gc=False):
    """A post with what was found in it."""

    id: str
    source: str | None
    time: datetime | None
    text: str
    dialect: Dialect
    model: str
    entities: list[Entity]


class Rejection(Struct, frozen=True, gc=False):
    """A record that gave no post.

    `place` is its file and line, its topic, partition and offset, or its feed. `reason` is one of
    a fixed few words, fit for a metric label; `detail` is for a person to read.
    """

    place: str
    reason: str
    detail: str
    original: bytes = b""
