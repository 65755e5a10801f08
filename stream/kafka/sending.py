"""Sends messages as whole Kafka batches, which is twice as fast as one by one."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from zlib import crc32

from aiokafka import AIOKafkaProducer

from jadwal.stream.kafka.messages import Message, Parcel

#: The most that Kafka adds to each message or header in a batch.
_OVERHEAD = 24


async def send(producer: AIOKafkaProducer, parcels: Iterable[Parcel]) -> None:
    """Return once the broker has every message, and raise if it refused any."""
    routes: dict[tuple[str, int], list[Message]] = defaultdict(list)
    limits = {}
    for parcel in parcels:
        if not parcel.messages:
            continue
        limits[parcel.topic] = parcel.limit
        count = len(await producer.partitions_for(parcel.topic))
        if parcel.partition is not None:
            routes[parcel.topic, parcel.partition % count] += parcel.messages
        else:
            for message in parcel.messages:
                routes[parcel.topic, crc32(message.key or b"") % count].append(message)
    await asyncio.gather(
        *(
            _send(producer, topic, partition, messages, limits[topic])
            for (topic, partition), messages in routes.items()
        )
    )


async def _send(
    producer: AIOKafkaProducer, topic: str, partition: int, messages: Sequence[Message], limit: int
) -> None:
    batch, filled, now = producer.create_batch(), 0, int(1000 * time.time())
    for message in messages:
        key, value, headers = message.key, message.value, message.headers
        size = len(key or b"") + len(value or b"") + _OVERHEAD
        if headers:
            size += sum(len(name) + len(fact) + _OVERHEAD for name, fact in headers)
        if filled and filled + size > limit:
            await (await producer.send_batch(batch, topic, partition=partition))
            batch, filled = producer.create_batch(), 0
        batch.append(timestamp=now, key=key, value=value, headers=headers)
        filled += size
    await (await producer.send_batch(batch, topic, partition=partition))
