"""Samples the newest events on Kafka for the live page, at a cost that does not grow with them."""

import asyncio
from contextlib import suppress

import msgspec
from aiokafka import TopicPartition

from jadwal.stream.kafka import clients
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.records import Event
from jadwal.stream.trends.live import Trends

#: At most this many events are read in each round; a partition further behind is skipped ahead.
EVENTS_A_ROUND = 1000
SECONDS_A_ROUND = 0.25
BACKLOG = 2000

_decode = msgspec.json.Decoder(Event).decode


async def sample_events(broker: Broker, partitions: int, trends: Trends) -> None:
    """Runs until it is cancelled."""
    assigned = [TopicPartition(broker.named("entities"), n) for n in range(partitions)]
    async with clients.consumer(broker, max_partition_fetch_bytes=200_000) as consumer:
        consumer.assign(assigned)
        while True:
            async with clients.deadline("read the latest events"):
                for partition, end in (await consumer.end_offsets(assigned)).items():
                    if end - await consumer.position(partition) > 2 * BACKLOG:
                        consumer.seek(partition, end - BACKLOG)
                fetched = await consumer.getmany(timeout_ms=1000, max_records=EVENTS_A_ROUND)
            events = []
            for records in fetched.values():
                for record in records:
                    # Whatever else was written to the topic is not the page's to report.
                    with suppress(ValueError):
                        events.append(_decode(record.value or b""))
            trends.sample(events)
            await asyncio.sleep(SECONDS_A_ROUND)
