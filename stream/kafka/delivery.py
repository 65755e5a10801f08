"""The delivery guarantee: a reader of committed records sees each post's output exactly once.

1. A batch's output and the offset after it are committed in one transaction.
2. Each input partition has one transactional id. Starting a producer with it settles the last
   owner's open transaction and fences that owner, however long it has been stalled.
3. The committed offset is read only after that, so nobody can still move it.
4. Nothing is repaired in place: after any failure the partition is claimed afresh.

The consumer group only shares out the work. Two workers that both believe a partition is theirs
slow each other down, but cannot repeat or lose a record.
"""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiokafka import AIOKafkaProducer, TopicPartition

from jadwal.stream.kafka import clients, offsets
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.messages import Parcel
from jadwal.stream.kafka.sending import send


@dataclass(frozen=True)
class Claim:
    """The sole right to commit a partition's output. `start` is None for a new group."""

    producer: AIOKafkaProducer
    group: str
    partition: TopicPartition
    start: int | None

    async def commit(self, parcels: Iterable[Parcel], next_offset: int) -> None:
        async with _transaction(self.producer, parcels):
            position = {self.partition: next_offset}
            await self.producer.send_offsets_to_transaction(position, self.group)


@asynccontextmanager
async def claim(broker: Broker, group: str, partition: TopicPartition) -> AsyncIterator[Claim]:
    async with clients.producer(broker, f"{group}-{partition.partition}") as producer:
        async with clients.deadline("read the committed offset"):
            start = await offsets.committed(producer.client, broker.named(group), partition)
        yield Claim(producer, broker.named(group), partition, start)


async def commit(producer: AIOKafkaProducer, parcels: Iterable[Parcel]) -> None:
    """Write the parcels in one transaction.

    After a BrokerError the outcome is unknown. Start a new producer with the same id, which
    settles it, and read back what was committed.
    """
    async with _transaction(producer, parcels):
        pass


@asynccontextmanager
async def _transaction(
    producer: AIOKafkaProducer, parcels: Iterable[Parcel]
) -> AsyncIterator[None]:
    async with clients.deadline("commit a batch"):
        await producer.begin_transaction()
        # aiokafka would commit a transaction whose sends failed, so their outcome comes first.
        await send(producer, parcels)
        yield
        await producer.commit_transaction()
