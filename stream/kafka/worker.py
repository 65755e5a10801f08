"""The worker: `posts` to `entities`, each partition in a loop of its own.

The loops share one thread for tagging, so one partition's batch is tagged while the others'
are being fetched and committed.
"""

import asyncio
import logging
import time
from collections import Counter as Tally
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from aiokafka import AIOKafkaConsumer, ConsumerRecord, TopicPartition
from prometheus_client import CollectorRegistry, Counter, Gauge

from jadwal.stream.address import Address
from jadwal.stream.health import Progress
from jadwal.stream.kafka import clients, delivery, output
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.group import share
from jadwal.stream.kafka.retrying import keep_trying
from jadwal.stream.kafka.topics import ensure_topics, size_limits
from jadwal.stream.metrics import EventMetrics, RecordMetrics, new_registry
from jadwal.stream.review import Sampler
from jadwal.stream.server import serve
from jadwal.stream.serving import Serving
from jadwal.stream.swapping import kept_current

log = logging.getLogger(__name__)

GROUP = "workers"
#: The records that a worker has in hand, whatever the number of partitions that share them.
RECORDS_IN_HAND = 9000
SMALLEST_BATCH, LARGEST_BATCH = 100, 3000
#: About the size of a tweet as a record.
RECORD_BYTES = 256
#: The broker gathers a quiet partition's posts for this long, since a transaction has a fixed cost.
GATHER_MILLISECONDS = 80


async def work(
    broker: Broker,
    serving: Serving,
    address: Address,
    stop: asyncio.Event,
    review_per_hour: int = 0,
) -> None:
    """Serve the metrics and tag this worker's share of the posts until `stop` is set."""
    registry, progress = new_registry(), Progress()
    with ThreadPoolExecutor(1, "tagging") as thread:
        worker = Worker(broker, serving, Sampler(review_per_hour), registry, progress, thread)
        await ensure_topics(broker, "posts", *output.TOPICS)
        async with (
            serve(address, registry, progress),
            kept_current(serving, registry, stop, broker),
        ):
            # The first call may compile the decoder, which must not hold up any partition.
            await asyncio.to_thread(serving.tagger.tag, "مصر")
            membership = partial(share, broker, "posts", GROUP, worker.hold, progress, stop)
            await keep_trying(membership, stop, worker.failures.inc)


class Worker:
    def __init__(
        self,
        broker: Broker,
        serving: Serving,
        sampler: Sampler,
        registry: CollectorRegistry,
        progress: Progress,
        thread: ThreadPoolExecutor,
    ):
        self._broker, self._serving, self._sampler = broker, serving, sampler
        self._progress, self._thread = progress, thread
        self._held = 0
        self._records = RecordMetrics(registry)
        self._events = EventMetrics(registry, lambda: serving.tagger.version)
        self._lag = Gauge(
            "jadwal_lag_posts", "Records still to be tagged.", ["partition"], registry=registry
        )
        self.failures = Counter(
            "jadwal_broker_failures", "Times that clients were started afresh.", registry=registry
        )

    async def hold(self, partition: TopicPartition, revoked: asyncio.Event) -> None:
        """Tag a partition's posts, through any failure of the broker, until it is revoked."""
        self._held += 1
        self._lag.labels(partition.partition)
        try:
            with self._progress.part(f"partition {partition.partition}") as progress:
                relay = partial(self._relay, partition, progress, revoked)
                await keep_trying(relay, revoked, self.failures.inc)
        finally:
            self._held -= 1
            self._lag.remove(partition.partition)

    async def _relay(
        self, partition: TopicPartition, progress: Progress, revoked: asyncio.Event
    ) -> None:
        limits = await size_limits(self._broker, *output.TOPICS)
        processor = output.Processor(self._broker, limits, self._sampler)
        most = min(max(SMALLEST_BATCH, RECORDS_IN_HAND // self._held), LARGEST_BATCH)
        async with (
            delivery.claim(self._broker, GROUP, partition) as claim,
            clients.consumer(
                self._broker,
                max_partition_fetch_bytes=most * RECORD_BYTES,
                fetch_min_bytes=most * RECORD_BYTES // 2,
                fetch_max_wait_ms=GATHER_MILLISECONDS,
            ) as consumer,
        ):
            consumer.assign([partition])
            if claim.start is not None:
                consumer.seek(partition, claim.start)
            log.info("Reading %s/%d from offset %d", *partition, claim.start or 0)
            began = time.time()
            while not revoked.is_set():
                records = await clients.poll(consumer, began, seconds=0.25, most=most)
                async with clients.deadline("find the first offset"):
                    position = await consumer.position(partition)
                if records:
                    await self._deliver(records, position, claim, processor)
                self._lag.labels(partition.partition).set(_lag(consumer, partition, position))
                progress.beat()

    async def _deliver(
        self,
        records: list[ConsumerRecord],
        position: int,
        claim: delivery.Claim,
        processor: output.Processor,
    ) -> None:
        outputs = await asyncio.get_running_loop().run_in_executor(
            self._thread, lambda: processor.process(records, self._serving.tagger)
        )
        await claim.commit([parcel for each in outputs for parcel in each.parcels], position)
        now = time.time()
        for milliseconds, count in Tally([record.timestamp for record in records]).items():
            self._events.took(max(0, now - milliseconds / 1000), count)
        for each in outputs:
            self._records.count(each.batch)
            self._events.count(each.tagged)


def _lag(consumer: AIOKafkaConsumer, partition: TopicPartition, position: int) -> int:
    return max(0, int(consumer.highwater(partition) or 0) - position)
