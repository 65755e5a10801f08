"""A bounded sample of the latest posts that mention each name."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from operator import attrgetter, itemgetter
from typing import Annotated

import msgspec
from msgspec.structs import replace

from jadwal.stream.records import Event
from jadwal.stream.trends.counts import CLOCK_SKEW, MAX_NAME_LENGTH, source_of
from jadwal.stream.trends.report import Word
from jadwal.tagger.entity import Dialect, Entity, EntityType

#: Posts are kept for each name, type, source and dialect together, so that filters find some.
POSTS_A_SHELF = 5
MAX_SHELVES = 6000
MAX_POSTS = 50
#: Of a longer post, only this many characters around the name are kept.
EXCERPT = 500


class PostQuery(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: Word
    type: EntityType | None = None
    source: Word | None = None
    dialect: Dialect | None = None
    limit: Annotated[int, msgspec.Meta(ge=1, le=MAX_POSTS)] = 20


class _Shelf(msgspec.Struct, gc=False):
    """Posts by their time, then their order of arrival; `seen` says how much it is in use."""

    posts: list[tuple[float, int, Event]]
    seen: float = 0


class Sample:
    def __init__(self) -> None:
        self._shelves: dict[tuple[str, EntityType, str | None, Dialect], _Shelf] = {}
        self._order = 0

    def __len__(self) -> int:
        return sum(len(shelf.posts) for shelf in self._shelves.values())

    def add(self, events: Iterable[Event], now: float) -> None:
        shelves = self._shelves
        for event in events:
            if not event.entities:
                continue
            self._order += 1
            seconds = event.time.timestamp() if event.time else now
            # A post from the future would otherwise stay the latest for good.
            post = (seconds if seconds < now + CLOCK_SKEW else now, self._order, event)
            long = len(event.text) > EXCERPT or len(event.id) > MAX_NAME_LENGTH
            source = source_of(event)
            for entity in event.entities:
                key = (entity.name, entity.type, source, event.dialect)
                shelf = shelves.get(key)
                if shelf is None:
                    if len(entity.name) > MAX_NAME_LENGTH:
                        continue
                    shelf = shelves[key] = _Shelf([])
                elif shelf.posts[-1][1] == self._order:
                    continue
                shelf.seen += 1
                posts = shelf.posts
                posts.append((*post[:2], _excerpt(event, entity)) if long else post)
                if len(posts) > 2 * POSTS_A_SHELF:
                    shelf.posts = [*sorted(posts[:-1])[-POSTS_A_SHELF:], posts[-1]]
            if len(shelves) > MAX_SHELVES:
                self._keep_the_busiest()

    def latest(self, query: PostQuery) -> list[Event]:
        """The newest first; of posts with the same text, such as retweets, only the newest."""
        posts = [
            post
            for (name, type, source, dialect), shelf in self._shelves.items()
            if name == query.name
            and query.type in (None, type)
            and query.source in (None, source)
            and query.dialect in (None, dialect)
            for post in shelf.posts
        ]
        by_text: dict[str, Event] = {}
        for _, _, event in sorted(posts, key=itemgetter(0, 1), reverse=True):
            by_text.setdefault(event.text, event)
        return list(by_text.values())[: query.limit]

    def _keep_the_busiest(self) -> None:
        newest_first = reversed(self._shelves.items())
        kept = sorted(newest_first, key=lambda item: -item[1].seen)[: MAX_SHELVES * 2 // 3]
        self._shelves.clear()
        for key, shelf in kept:
            shelf.seen *= 0.9
            self._shelves[key] = shelf


def _excerpt(event: Event, around: Entity) -> Event:
    """The whole words near an entity, with `…` where text was left out."""
    text = event.text
    start = max(0, min(around.start - EXCERPT // 3, len(text) - EXCERPT))
    end = start + EXCERPT
    if start:
        start = max(start, text.find(" ", start, around.start) + 1)
    if end < len(text):
        space = text.rfind(" ", around.end, end)
        end = space if space > 0 else end
    before, after = "…" * (start > 0), "…" * (end < len(text))
    shift = len(before) - start
    first = bisect_left(event.entities, start, key=attrgetter("start"))
    last = bisect_right(event.entities, end, key=attrgetter("end"))
    return replace(
        event,
        id=event.id[-MAX_NAME_LENGTH:],
        text=before + text[start:end] + after,
        entities=[
            replace(entity, start=entity.start + shift, end=entity.end + shift)
            for entity in event.entities[first:last]
        ],
    )
