"""One source's way out: its posts, its cursor and its health."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple, TypeVar

import msgspec
from prometheus_client import CollectorRegistry, Counter, Gauge

from jadwal.stream.sources.batch import Batch
from jadwal.stream.sources.inbox import Inbox
from jadwal.stream.sources.recent import Recent
from jadwal.stream.terminal import harmless
from jadwal.tagger.errors import JadwalError

log = logging.getLogger(__name__)

CURSOR_FORMAT = 1
Position = TypeVar("Position")


class Source(NamedTuple):
    """`name` is for logs and metrics, and holds no secret. `key` is that of the cursor, if any."""

    kind: str
    name: str
    key: str | None
    read: Callable[["Outlet"], Awaitable[None]]


class _Cursor(msgspec.Struct):
    format: int
    position: msgspec.Raw


class SourceMetrics:
    def __init__(self, registry: CollectorRegistry | None) -> None:
        def gauge(name: str, meaning: str) -> Gauge:
            return Gauge(f"jadwal_source_{name}", meaning, ["source", "kind"], registry=registry)

        def counter(name: str, meaning: str) -> Counter:
            return Counter(f"jadwal_source_{name}", meaning, ["source", "kind"], registry=registry)

        self.up = gauge("up", "0 if the source's last poll, connection or read failed, else 1")
        self.success = gauge("last_success_timestamp_seconds", "When the source last answered well")
        self.posts = counter("posts", "Posts taken from the source")
        self.failures = counter("failures", "Failed polls, connections and reads")


class Outlet:
    def __init__(
        self,
        source: Source,
        inbox: Inbox,
        recent: Recent,
        metrics: SourceMetrics,
        cursors: Mapping[str, bytes] | None,
    ) -> None:
        self.name = source.name
        self.key = source.key if cursors is not None else None
        self._stored = cursors.get(source.key or "") if cursors else None
        self._inbox, self._recent = inbox, recent
        labels = source.name, source.kind
        self._up, self._success = metrics.up.labels(*labels), metrics.success.labels(*labels)
        self._posts, self._failures = (
            metrics.posts.labels(*labels),
            metrics.failures.labels(*labels),
        )
        self._up.set(1)

    def resume(self, start: Position) -> Position:
        """The stored position, or `start` if there is none."""
        if self._stored is None:
            return start
        try:
            cursor = msgspec.json.decode(self._stored, type=_Cursor)
            if cursor.format == CURSOR_FORMAT:
                return msgspec.json.decode(cursor.position, type=type(start))
        except msgspec.DecodeError:
            pass
        raise JadwalError("its stored cursor is damaged, or is from a later Jadwal")

    async def send(self, batch: Batch, position: object = None) -> None:
        """Pass on a batch with the position just after it, and wait until more is wanted."""
        read, batch.posts = len(batch.posts), self._recent.admit(batch.posts)
        if repeats := read - len(batch.posts):
            batch.skipped["duplicate"] += repeats
        if self.key and position is not None:
            cursor = {"format": CURSOR_FORMAT, "position": position}
            batch.cursors[self.key] = msgspec.json.encode(cursor)
        self._posts.inc(len(batch.posts))
        if any(rejection.reason == "unreadable" for rejection in batch.rejections):
            self._fail()
        else:
            self.succeed()
        await self._inbox.put(batch)

    def succeed(self) -> None:
        self._up.set(1)
        self._success.set_to_current_time()

    async def retry(self, cause: str, seconds: float) -> None:
        """Report a failure, and wait before the next try."""
        self._fail()
        log.warning("%s: %s; trying again in %.4g s", self.name, harmless(cause), seconds)
        await self.pause(seconds)

    async def pause(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    def _fail(self) -> None:
        self._up.set(0)
        self._failures.inc()
