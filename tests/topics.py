"""Writing to and reading from a test's topics, named without their prefix."""

import asyncio

import msgspec
from aiokafka import TopicPartition

from jadwal.stream.kafka import clients
from jadwal.stream.kafka.messages import Message, Parcel
from jadwal.stream.kafka.sending import send
from jadwal.stream.kafka.topics import ensure_topics


async def write(broker, topic, values, partition=None):
    """Send each value: bytes as they are, anything else as JSON."""
    await ensure_topics(broker, topic)
    encoded = [v if isinstance(v, bytes | None) else msgspec.json.encode(v) for v in values]
    messages = [Message(b"%d" % number, value) for number, value in enumerate(encoded)]
    async with clients.producer(broker) as producer:
        await send(producer, [Parcel(broker.named(topic), messages, partition)])


async def read(broker, topic, at_least=0, seconds=120):
    """Every committed record of a topic, once there are `at_least` of them."""
    count = (await ensure_topics(broker, topic))[topic]
    partitions = [TopicPartition(broker.named(topic), number) for number in range(count)]
    records = []
    async with clients.consumer(broker, fetch_max_wait_ms=50) as consumer, asyncio.timeout(seconds):
        consumer.assign(partitions)
        while True:
            ends = await consumer.end_offsets(partitions) if len(records) >= at_least else None
            if ends and all([await consumer.position(each) >= ends[each] for each in ends]):
                return records
            for fetched in (await consumer.getmany(timeout_ms=100)).values():
                records += fetched


async def read_json(broker, topic, at_least=0, seconds=120):
    records = await read(broker, topic, at_least, seconds)
    return [msgspec.json.decode(record.value) for record in records]


async def delete_all(broker):
    async with clients.admin(broker) as admin:
        if ours := [name for name in await admin.list_topics() if name.startswith(broker.prefix)]:
            await admin.delete_topics(ours)
