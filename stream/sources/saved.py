"""A file as a source. It resumes after the records that were sent, if it still begins with them."""

import logging
import zlib
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from jadwal.stream.sources.background import in_background
from jadwal.stream.sources.batch import Batch
from jadwal.stream.sources.files import read_file
from jadwal.stream.sources.origin import Origin
from jadwal.stream.sources.outlet import Outlet, Source
from jadwal.stream.terminal import harmless

log = logging.getLogger(__name__)


class Tally(NamedTuple):
    """How many records have gone by, and a checksum of them that no batching changes."""

    records: int = 0
    checksum: int = 0

    def after(self, marks: list[str]) -> "Tally":
        checksum = zlib.crc32("".join(marks).encode("utf-16-le", "replace"), self.checksum)
        return Tally(self.records + len(marks), checksum)


class Position(NamedTuple):
    """The two are apart because a half-written last line is a rejection now and a post later."""

    posts: Tally = Tally()
    rejections: Tally = Tally()

    def after(self, batch: Batch) -> "Position":
        return Position(
            self.posts.after([post.id + post.text for post in batch.posts]),
            self.rejections.after([each.place.rpartition(":")[2] for each in batch.rejections]),
        )


def saved(name: str, format: str | None) -> Source:
    origin = Origin(name)
    key = f"file:{origin.key}" if origin.is_file else None
    return Source("file", origin.name, key, partial(_send, name, format))


async def _send(name: str, format: str | None, outlet: Outlet) -> None:
    steps: Iterator[tuple[Batch, Position | None]]
    if outlet.key:
        steps = _unsent(name, format, outlet.resume(Position()))
    else:
        steps = ((batch, None) for batch in read_file(name, format))
    while step := await in_background(lambda: next(steps, None)):
        await outlet.send(*step)


def _unsent(name: str, format: str | None, sent: Position) -> Iterator[tuple[Batch, Position]]:
    position = _confirmed(name, format, sent)
    if position.posts != sent.posts:
        log.warning(
            "%s has changed since it was last read, and is read from its start", harmless(name)
        )
    elif position.posts.records:
        log.info("%s: resuming after %d posts", harmless(name), position.posts.records)
    posts, rejections = position.posts.records, position.rejections.records
    for batch in read_file(name, format):
        old_posts, old_rejections = batch.posts[:posts], batch.rejections[:rejections]
        del batch.posts[:posts], batch.rejections[:rejections]
        posts, rejections = posts - len(old_posts), rejections - len(old_rejections)
        if batch.posts or batch.rejections or not (old_posts or old_rejections):
            # A file that cannot be opened keeps its cursor, and is reported on every run.
            if not any(rejection.reason == "unreadable" for rejection in batch.rejections):
                position = position.after(batch)
            yield batch, position


def _confirmed(name: str, format: str | None, sent: Position) -> Position:
    """Each tally of `sent` that the file's beginning still matches; an empty one for any other."""
    found = Position()
    for batch in read_file(name, format) if sent != found else ():
        if any(rejection.reason == "unreadable" for rejection in batch.rejections):
            return sent if found == Position() else _matching(sent, found)
        del batch.posts[sent.posts.records - found.posts.records :]
        del batch.rejections[sent.rejections.records - found.rejections.records :]
        found = found.after(batch)
        if [tally.records for tally in found] == [tally.records for tally in sent]:
            break
    return _matching(sent, found)


def _matching(sent: Position, found: Position) -> Position:
    return Position(*(old if old == new else Tally() for old, new in zip(sent, found, strict=True)))
