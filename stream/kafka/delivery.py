"""The delivery guarantee: all of a batch is committed, or none of it."""

from collections.abc import Iterable

from aiokafka import AIOKafkaProducer

from jadwal.stream.kafka.clients import deadline
from jadwal.stream.kafka.messages import Parcel
from jadwal.stream.kafka.sending import send


async def commit(producer: AIOKafkaProducer, parcels: Iterable[Parcel]) -> None:
    """Write the parcels in one transaction.

    After a BrokerError the outcome is unknown. Open a new producer with the same id, which
    settles it, and read back what was committed.
    """
    async with deadline("commit a batch"):
        await producer.begin_transaction()
        # aiokafka would commit a transaction whose sends failed, so their outcome comes first.
        await send(producer, parcels)
        await producer.commit_transaction()
