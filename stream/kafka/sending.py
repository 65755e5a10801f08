"""Sends messages as whole Kafka batches, which is twice as fast as one by one."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Sequence
from zlib import crc32

from aiokafka import AIOKafkaProducer

from jadwal.stream.kafka.messages import Message, Parcel


async def send(producer: AIOKafkaProducer, parcels: Iterable[Parcel]) -> None:
    """Return once the broker has every message, and raise if it refused any."""
    routes: dict[tuple[str, int], list[Message]] = defaultdict(list)
    for parcel in parcels:
        if not parcel.messages:
            continue
        count = len(await producer.partitions_for(parcel.topic))
        if parcel.partition is not None:
            routes[parcel.topic, parcel.partition % count] += parcel.messages
        else:
            for message in parcel.messages:
                routes[parcel.topic, crc32(message.key or b"") % count].append(message)
    await asyncio.gather(*(_send(producer, *route, routes[route]) for route in routes))


async def _send(
    producer: AIOKafkaProducer, topic: str, partition: int, messages: Sequence[Message]
) -> None:
    batch = producer.create_batch()
    for message in messages:
        key, value, headers = message.key, message.value, list(message.headers)
        while batch.append(timestamp=None, key=key, value=value, headers=headers) is None:
            await (await producer.send_batch(batch, topic, partition=partition))
            batch = producer.create_batch()
    await (await producer.send_batch(batch, topic, partition=partition))
