"""Exact counts on a Faust table.

The table holds the board together with the offset that it has counted up to, and reading goes on
from that offset, never from the group's. So a crash at any point loses only work that is done
again. An older checkpoint is deleted only once a newer one is whole on the broker.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from faust.types import TP, StreamT

from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.clients import STOP_DEADLINE, BrokerError, deadline
from jadwal.stream.trends import checkpoint
from jadwal.stream.trends.board import Board
from jadwal.stream.trends.counts import decode
from jadwal.stream.trends.faust_app import App
from jadwal.stream.trends.live import Trends
from jadwal.tagger.errors import JadwalError

log = logging.getLogger(__name__)

CHANGELOG = "trends-changelog"
#: Seconds between checkpoints. Within these, one is saved when the counts read since the last
#: are as large as it, so that the changelog is never busier than its source.
SOONEST, LATEST = 5, 600


class Tally:
    """A board and its place in the `counts` topic, which outlive a connection."""

    def __init__(self, trends: Trends) -> None:
        self.trends = trends
        self.offset = 0
        self.unreadable = 0
        self.unsaved_bytes = 0
        self.saved_bytes = 0
        self.saved_at = time.monotonic()

    def apply(self, topic: str, offset: int, message: bytes) -> None:
        if offset < self.offset:
            return
        try:
            counts = decode(message)
        except ValueError as error:
            self.unreadable += 1
            log.warning("%s/0@%d: not a counts message: %s", topic, offset, error)
        else:
            self.trends.count(counts)
        self.offset = offset + 1
        self.unsaved_bytes += len(message)

    def restore(self, saved: checkpoint.Checkpoint | None) -> None:
        if saved and saved.offset > self.offset:
            self.trends.board, self.offset = Board(saved.state()), saved.offset
            self.unsaved_bytes = 0

    @property
    def save_is_due(self) -> bool:
        wait = SOONEST if self.unsaved_bytes >= self.saved_bytes else LATEST
        return self.unsaved_bytes > 0 and time.monotonic() - self.saved_at >= wait


class CountsTable:
    """One connection of a tally to Kafka: a Faust agent that feeds it, and the table."""

    def __init__(self, broker: Broker, tally: Tally) -> None:
        self._tally = tally
        self._failure: BaseException | None = None
        self.source = TP(broker.named("counts"), 0)
        self._app = app = App(broker, self.source, self._resume)
        raw: dict[str, Any] = {"key_type": bytes, "value_type": bytes}
        changelog = app.topic(broker.named(CHANGELOG), acks=False, allow_empty=True, **raw)
        self._table = app.Table("trends", changelog_topic=changelog, recovery_buffer_size=8, **raw)
        counts = app.topic(self.source.topic, acks=False, allow_empty=True, **raw)
        app.agent(counts, name="count")(self._count)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._starting = asyncio.ensure_future(self._app.start())
        try:
            yield
        finally:
            self._starting.cancel()
            stopping = asyncio.ensure_future(self._app.stop())
            await asyncio.wait([stopping], timeout=2 * STOP_DEADLINE)
            stopping.cancel()
            await asyncio.gather(self._starting, stopping, return_exceptions=True)

    def is_settled(self) -> bool:
        """Whether Faust has its assignment and its table; raises if it has failed."""
        failure = self._failure or self._app.crash_reason
        if self._starting.done() and not failure:
            failure = self._starting.exception()
        if isinstance(failure, JadwalError):
            raise failure
        if failure:
            raise BrokerError(f"cannot read {self.source.topic}: {failure!r}")
        return self._starting.done() and not self._app.rebalancing

    @property
    def position(self) -> int | None:
        """The offset that is dealt with, transaction markers included; None on standby."""
        return max(self._tally.offset, self._app.drained) if self._app.holds_source else None

    async def save(self) -> None:
        tally, table = self._tally, self._table
        saved = checkpoint.Checkpoint.of(tally.trends.board.state, tally.offset)
        topic = table.changelog_topic.get_topic_name()
        covered = tally.unsaved_bytes
        pieces = await asyncio.to_thread(saved.pieces)
        async with deadline("save the trends"):
            # Setting an item would send it too, but Faust ignores a failure of that send.
            for key, value in pieces.items():
                await self._app.producer.send_and_wait(topic, key, value, 0, None, None)
                table.data[key] = value
            for key in checkpoint.older(table.data, saved.offset):
                table.send_changelog(0, key, None)
                del table.data[key]
        tally.unsaved_bytes = max(0, tally.unsaved_bytes - covered)
        tally.saved_bytes, tally.saved_at = sum(map(len, pieces.values())), time.monotonic()

    def _resume(self) -> int:
        try:
            self._tally.restore(checkpoint.newest(self._table.data))
        except Exception as error:
            self._failure = error
        return self._tally.offset

    async def _count(self, stream: StreamT[bytes]) -> None:
        async for event in stream.events():
            message = event.message
            # Faust would restart a failed agent on the next message, and so skip this one.
            if self._failure is None and message.partition == 0:
                try:
                    self._tally.apply(message.topic, message.offset, message.value or b"")
                except Exception as error:
                    self._failure = error
