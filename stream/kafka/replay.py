"""Reads a whole topic from its start, outside any consumer group."""

import time
from collections.abc import AsyncIterator

from aiokafka import AIOKafkaConsumer, ConsumerRecord, TopicPartition

from jadwal.stream.kafka import clients
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.topics import ensure_topics


async def read_to_end(broker: Broker, topic: str) -> AsyncIterator[ConsumerRecord]:
    """Every record that was committed before the call.

    A committed record can lie behind another writer's open transaction, so this reads up to the
    topic's true end, and waits for such a transaction to be settled.
    """
    partitions = await _partitions(broker, topic)
    async with (
        clients.consumer(broker, isolation_level="read_uncommitted") as surveyor,
        clients.deadline(f"find the end of {broker.named(topic)}"),
    ):
        surveyor.assign(partitions)
        surveyor.pause(*partitions)
        ends = await surveyor.end_offsets(partitions)
    async with clients.consumer(broker, fetch_max_wait_ms=100) as consumer:
        consumer.assign(partitions)
        began = time.time()
        while await behind(consumer, ends):
            for record in await clients.poll(consumer, began, seconds=0.05):
                yield record


async def follow(broker: Broker, topic: str) -> AsyncIterator[list[ConsumerRecord]]:
    """Committed records for ever, a list at a time; an empty list when a second brings none."""
    partitions = await _partitions(broker, topic)
    async with clients.consumer(broker) as consumer:
        consumer.assign(partitions)
        began = time.time()
        while True:
            yield await clients.poll(consumer, began, seconds=1)


async def _partitions(broker: Broker, topic: str) -> list[TopicPartition]:
    count = (await ensure_topics(broker, topic))[topic]
    return [TopicPartition(broker.named(topic), number) for number in range(count)]


async def behind(consumer: AIOKafkaConsumer, ends: dict[TopicPartition, int]) -> bool:
    async with clients.deadline("find the start of a topic"):
        return any([await consumer.position(partition) < end for partition, end in ends.items()])
