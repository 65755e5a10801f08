"""Sends the posts of any sources to the posts topic."""

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack

import msgspec
from aiokafka import AIOKafkaProducer
from prometheus_client import Counter

from jadwal.stream.address import Address
from jadwal.stream.health import Progress
from jadwal.stream.kafka import clients
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.cursors import Ledger
from jadwal.stream.kafka.latest import latest_posts
from jadwal.stream.kafka.messages import Message, Parcel, dead_letter, post_key
from jadwal.stream.kafka.retrying import keep_trying
from jadwal.stream.kafka.topics import ensure_topics, size_limits
from jadwal.stream.metrics import TOO_LARGE, RecordMetrics, new_registry
from jadwal.stream.server import serve
from jadwal.stream.sources.batch import Batch
from jadwal.stream.sources.catalogue import find_sources
from jadwal.stream.sources.inbox import Inbox
from jadwal.stream.sources.reading import read_sources
from jadwal.stream.sources.recent import Recent
from jadwal.stream.sources.settings import SourceSettings
from jadwal.tagger.errors import JadwalError

log = logging.getLogger(__name__)

#: The shortest time between two commits of a live stream, in seconds.
_PACE = 0.05
_encode = msgspec.json.Encoder().encode


async def ingest(
    names: Sequence[str],
    settings: SourceSettings,
    broker: Broker,
    address: Address,
    stop: asyncio.Event,
) -> int:
    """Run until the sources end or `stop` is set, and give the number of rejected records."""
    async with AsyncExitStack() as resources:
        run = _Ingest(names, settings, broker, stop, resources)
        await resources.enter_async_context(serve(address, run.registry, run.progress))
        await ensure_topics(broker, "posts", "rejected", "cursors")
        await keep_trying(run.session, stop, run.broker_failures.inc)
    if run.interrupted:
        raise JadwalError("stopped while Kafka was away, with posts that were read and not sent")
    log.info("Sent %d posts; rejected %d, dropped %d repeats", *run.totals())
    return run.records.rejected


class _Ingest:
    def __init__(
        self,
        names: Sequence[str],
        settings: SourceSettings,
        broker: Broker,
        stop: asyncio.Event,
        resources: AsyncExitStack,
    ) -> None:
        self._sources = find_sources(names, settings)
        self._broker, self._stop, self._resources = broker, stop, resources
        self._ledger = Ledger(broker, [source.key for source in self._sources])
        self._inbox: Inbox | None = None
        self._pending: tuple[Batch, int] | None = None
        self._sent = self._repeats = 0
        self.registry, self.progress = new_registry(), Progress()
        self.records = RecordMetrics(self.registry)
        self._posts = Counter("jadwal_ingested_posts", "Posts committed.", registry=self.registry)
        self.broker_failures = Counter(
            "jadwal_broker_failures", "Failed exchanges with Kafka.", registry=self.registry
        )

    @property
    def interrupted(self) -> bool:
        return self._pending is not None

    def totals(self) -> tuple[int, int, int]:
        return self._sent, self.records.rejected, self._repeats

    async def session(self) -> None:
        """Send batches with one producer, for as long as the broker lets it."""
        limits = await size_limits(self._broker, "posts", "rejected")
        async with clients.producer(self._broker, self._ledger.transactional_id) as producer:
            cursors = await self._ledger.settle()
            self._inbox = self._inbox or await self._open_sources(producer, cursors)
            if self._pending:
                await self._deliver(producer, limits, *self._pending)
            async for batch in self._inbox:
                began = time.monotonic()
                await self._deliver(producer, limits, batch, self._ledger.commits + 1)
                if len(batch.posts) < 1000:
                    await asyncio.sleep(began + _PACE - time.monotonic())

    async def _open_sources(self, producer: AIOKafkaProducer, cursors: dict[str, bytes]) -> Inbox:
        # A first receipt tells any earlier ingest of these sources that it has been replaced.
        await self._ledger.commit(producer, [], {})
        recent = Recent()
        recent.admit(await latest_posts(self._broker))
        reading = read_sources(self._sources, self.registry, cursors, recent)
        inbox = await self._resources.enter_async_context(reading)
        stopping = asyncio.create_task(self._stop.wait())
        stopping.add_done_callback(lambda _: inbox.stop())
        self._resources.callback(stopping.cancel)
        self.progress.beat()
        return inbox

    async def _deliver(
        self, producer: AIOKafkaProducer, limits: dict[str, int], batch: Batch, commit: int
    ) -> None:
        """Make the batch this run's commit of that number, unless it is so already."""
        self._pending = batch, commit
        if self._ledger.commits < commit and (batch.posts or batch.rejections or batch.cursors):
            await self._ledger.commit(
                producer, _parcels(batch, self._broker, limits), batch.cursors
            )
        self._pending = None
        self._sent += len(batch.posts)
        self._repeats += batch.skipped.get("duplicate", 0)
        self._posts.inc(len(batch.posts))
        self.records.count(batch)
        self.progress.beat()


def _parcels(batch: Batch, broker: Broker, limits: dict[str, int]) -> list[Parcel]:
    """The batch as messages. A post too large for its topic becomes one of its rejections."""
    messages, posts, batch.posts = [], batch.posts, []
    for post in posts:
        key, value = post_key(post.source, post.id), _encode(post)
        if len(key) + len(value) <= limits["posts"]:
            messages.append(Message(key, value))
            batch.posts.append(post)
        else:
            detail = f"the post takes {len(value):,} bytes; the topic allows {limits['posts']:,}"
            batch.reject(f"post {post.id}", TOO_LARGE, detail, value)
    letters = [dead_letter(rejection, limit=limits["rejected"]) for rejection in batch.rejections]
    return [
        Parcel(broker.named("posts"), messages, limit=limits["posts"]),
        Parcel(broker.named("rejected"), letters, limit=limits["rejected"]),
    ]
