"""`jadwal trends`: keeps the table running, serves its page, and publishes its reports."""

import asyncio
import time
from typing import get_args

import msgspec
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, TopicPartition
from prometheus_client import CollectorRegistry, Counter, Gauge

from jadwal.stream.address import Address
from jadwal.stream.health import Progress
from jadwal.stream.kafka import clients
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.retrying import keep_trying
from jadwal.stream.kafka.topics import TOPICS, Layout, ensure_topics
from jadwal.stream.lifetime import alongside
from jadwal.stream.metrics import new_registry
from jadwal.stream.server import serve
from jadwal.stream.trends.checkpoint import PIECE_BYTES
from jadwal.stream.trends.live import Trends
from jadwal.stream.trends.report import Query, WindowName
from jadwal.stream.trends.table import CHANGELOG, CountsTable, Tally
from jadwal.stream.trends.tail import sample_events
from jadwal.tagger.errors import JadwalError

SECONDS_A_ROUND = 0.5
SECONDS_BETWEEN_REPORTS = 5
#: Faust is started afresh when it has had work and done none of it for this many seconds.
PATIENCE = 60

_CHANGELOG_CONFIGS = {
    # Kafka compacts only closed segments, and a start reads all that is not compacted.
    "segment.bytes": str(16 * 2**20),
    "min.cleanable.dirty.ratio": "0.1",
    "max.message.bytes": str(2 * PIECE_BYTES),
}
_LAYOUTS = {
    **{name: TOPICS[name] for name in ("counts", "entities", "trends")},
    CHANGELOG: Layout(1, kept_for_good=True, configs=_CHANGELOG_CONFIGS),
}


async def run(broker: Broker, address: Address, stop: asyncio.Event) -> int:
    """Serve until `stop` is set, and return the number of messages that could not be read."""
    partitions = await ensure_topics(broker, *_LAYOUTS, layouts=_LAYOUTS)
    registry = new_registry()
    service = _Service(broker, partitions["entities"], registry)
    async with (
        serve(address, registry, service.progress, service.trends.routes()),
        alongside(keep_trying(service.session, stop, service.failures.inc)),
    ):
        await stop.wait()
    return service.tally.unreadable


class _Service:
    def __init__(self, broker: Broker, event_partitions: int, registry: CollectorRegistry) -> None:
        self.trends = Trends()
        self.trends.standing_by = True
        self.tally = Tally(self.trends)
        self.progress = Progress()
        self.failures = Counter(
            "jadwal_broker_failures", "Connections to Kafka that failed.", registry=registry
        )
        self._lag = Gauge(
            "jadwal_trend_lag_offsets", "Offsets of counts not yet read.", registry=registry
        )
        registry.register(self.trends.collector())
        self._broker = broker
        self._counts = TopicPartition(broker.named("counts"), 0)
        self._event_partitions = event_partitions
        self._published: dict[str, bytes] = {}
        self._published_at = 0.0

    async def session(self) -> None:
        broker = self._broker
        table = CountsTable(broker, self.tally)
        async with (
            clients.consumer(broker) as surveyor,
            clients.producer(broker) as producer,
            table.running(),
            alongside(sample_events(broker, self._event_partitions, self.trends)),
        ):
            surveyor.assign([self._counts])
            surveyor.pause(self._counts)
            await self._watch(table, surveyor, producer)

    async def _watch(
        self, table: CountsTable, surveyor: AIOKafkaConsumer, producer: AIOKafkaProducer
    ) -> None:
        moved_at, last_position, last_end = time.monotonic(), -1, None
        while True:
            await asyncio.sleep(SECONDS_A_ROUND)
            if table.is_settled():
                position, counted = table.position, self.tally.offset
                async with clients.deadline("find the end of the counts"):
                    end = (await surveyor.end_offsets([self._counts]))[self._counts]
                if end < counted:
                    raise JadwalError(
                        f"{self._counts.topic} is shorter than the saved trends say; if it was "
                        f"deleted, delete {self._broker.named(CHANGELOG)} too"
                    )
                self._lag.set(0 if position is None else max(0, end - position))
                if position is None or position >= end or position > last_position:
                    moved_at = time.monotonic()
                    self.progress.beat()
                if position is None:
                    self.trends.standing_by, last_end = True, None
                    continue
                if last_end is None:
                    last_end = end
                if position >= last_end:
                    self.trends.standing_by = False
                    await self._publish(producer)
                last_position = position
                if self.tally.save_is_due:
                    await table.save()
            if time.monotonic() - moved_at > PATIENCE:
                raise clients.BrokerError(f"cannot read the counts: no progress in {PATIENCE} s")

    async def _publish(self, producer: AIOKafkaProducer) -> None:
        if time.monotonic() - self._published_at < SECONDS_BETWEEN_REPORTS:
            return
        for window in get_args(WindowName):
            report = await asyncio.to_thread(self.trends.report, Query(window))
            value = msgspec.json.encode(report)
            if value != self._published.get(window) and self.trends.board.state.posts:
                async with clients.deadline("publish the trends"):
                    topic = self._broker.named("trends")
                    await producer.send_and_wait(topic, value, key=window.encode())
                self._published[window], self._published_at = value, time.monotonic()
