"""A batch of events, summed into the messages of the `counts` topic."""

import time
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal

import msgspec

from jadwal.stream.records import Event
from jadwal.tagger.entity import Dialect, EntityType
from jadwal.tagger.errors import JadwalError

FORMAT = 1
#: Event time is kept to this many seconds.
TICK = 10
#: How far ahead of our own clock a post may be dated, in seconds, before its date is ignored.
CLOCK_SKEW = 60
#: A longer name is not counted, and a longer source is cut to this.
MAX_NAME_LENGTH = 120
MAX_MESSAGE_BYTES = 256_000

_Number = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
#: A post's tick, or why it has none.
When = _Number | Literal["undated", "future"]
#: When, a source ("" for none) and a dialect.
Origin = tuple[When, str, Dialect]
#: A name, its type, and its English and French.
Label = tuple[str, EntityType, str | None, str | None]


class Counts(msgspec.Struct, frozen=True, gc=False):
    """The posts of one batch, and the posts that mention each name.

    `mentions` holds an index into `origins`, a label, and a number of posts; `posts` has a number
    for each origin. `arrived` is the tick at which the batch was summed.
    """

    format: int
    arrived: _Number
    origins: list[Origin]
    posts: list[_Number]
    mentions: list[tuple[_Number, Label, _Number]]
    overlong_names: int = 0


def summed(events: Iterable[Event], now: float) -> Counts:
    """Sum a batch that arrived at `now`, in seconds since the epoch."""
    arrived = int(now // TICK)
    origins: dict[Origin, int] = {}
    posts: list[int] = []
    mentions: list[tuple[int, Label]] = []
    for event in events:
        tick: When = "undated"
        if event.time is not None:
            seconds = event.time.timestamp()
            if seconds > now:
                tick = arrived if seconds <= now + CLOCK_SKEW else "future"
            else:
                tick = int(seconds // TICK) if seconds > 0 else 0
        origin = origins.setdefault((tick, source_of(event), event.dialect), len(origins))
        posts.append(origin)
        seen = set()
        for entity in event.entities:
            if entity.name not in seen:
                seen.add(entity.name)
                mentions.append((origin, (entity.name, entity.type, entity.en, entity.fr)))
    rows = [
        (origin, label, count)
        for (origin, label), count in Counter(mentions).items()
        if len(label[0]) <= MAX_NAME_LENGTH
    ]
    overlong_names = len(mentions) - sum(row[2] for row in rows)
    totals = list(Counter(posts).values())
    return Counts(FORMAT, arrived, [*origins], totals, rows, overlong_names)


def source_of(event: Event) -> str:
    return (event.source or "")[:MAX_NAME_LENGTH]


def count_messages(
    events: Iterable[Event], now: float | None = None, limit: int = MAX_MESSAGE_BYTES
) -> list[bytes]:
    """The values to commit with a batch, in order, to partition 0 of `counts`: usually one."""
    counts = summed(events, time.time() if now is None else now)
    return _encode(counts, min(limit, MAX_MESSAGE_BYTES)) if counts.origins else []


def decode(message: bytes) -> Counts:
    """Read a message; raise ValueError if it is not one, and JadwalError if it is too new."""
    try:
        format = msgspec.json.decode(message, type=_Versioned).format
        if format > FORMAT:
            raise JadwalError(
                f"a worker sent counts in format {format}, and this Jadwal reads format {FORMAT}; "
                "upgrade Jadwal"
            )
        counts = msgspec.json.decode(message, type=Counts)
    except msgspec.DecodeError as error:
        raise ValueError(str(error)) from None
    size = len(counts.origins)
    if len(counts.posts) != size or not all(row[0] < size for row in counts.mentions):
        raise ValueError("its counts do not match its origins")
    return counts


class _Versioned(msgspec.Struct):
    format: int


def _encode(counts: Counts, limit: int) -> list[bytes]:
    message = msgspec.json.encode(counts)
    if len(message) <= limit or max(len(counts.origins), len(counts.mentions)) == 1:
        return [message]
    return [part for half in _halves(counts) for part in _encode(half, limit)]


def _halves(counts: Counts) -> tuple[Counts, Counts]:
    origins, posts, mentions = counts.origins, counts.posts, counts.mentions
    if len(origins) == 1:
        cut = len(mentions) // 2
        first = origins, posts, mentions[:cut]
        second = origins, [0], mentions[cut:]
    else:
        cut = len(origins) // 2
        first = origins[:cut], posts[:cut], [row for row in mentions if row[0] < cut]
        moved = [(origin - cut, label, n) for origin, label, n in mentions if origin >= cut]
        second = origins[cut:], posts[cut:], moved
    return (
        Counts(FORMAT, counts.arrived, *first, counts.overlong_names),
        Counts(FORMAT, counts.arrived, *second),
    )
