"""Kafka clients that start, work and stop within a deadline, since aiokafka can hang silently."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.errors import KafkaError

from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.messages import MAX_MESSAGE_BYTES
from jadwal.tagger.errors import JadwalError

#: Seconds that one exchange with the broker may take, retries included.
DEADLINE = 30.0
STOP_DEADLINE = 3.0

# aiokafka logs each retry, many a second; its failures reach the user once, as a BrokerError.
logging.getLogger("aiokafka").setLevel(logging.CRITICAL)


class BrokerError(JadwalError):
    """The broker refused or did not answer. Fresh clients may succeed later."""


@asynccontextmanager
async def deadline(action: str, seconds: float = DEADLINE) -> AsyncIterator[None]:
    """Turn a Kafka error or a long silence into "cannot ACTION: cause"."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise BrokerError(f"cannot {action}: no answer from Kafka in {seconds:g} s") from None
    except (KafkaError, ConnectionError) as error:
        raise BrokerError(f"cannot {action}: {error}") from error


@asynccontextmanager
async def producer(
    broker: Broker, transactional_id: str | None = None, **settings: Any
) -> AsyncIterator[AIOKafkaProducer]:
    """A started producer. One with an id fences every earlier producer with that id."""
    client = AIOKafkaProducer(
        transactional_id=transactional_id and broker.named(transactional_id),
        enable_idempotence=True,
        max_batch_size=MAX_MESSAGE_BYTES,
        **broker.client_settings(),
        **settings,
    )
    async with _running(broker, client.start, client.stop):
        yield client


@asynccontextmanager
async def consumer(
    broker: Broker, *topics: str, group: str | None = None, **settings: Any
) -> AsyncIterator[AIOKafkaConsumer]:
    """A started consumer of committed records, from the earliest, that commits no offset."""
    client = AIOKafkaConsumer(
        *map(broker.named, topics),
        group_id=group and broker.named(group),
        isolation_level="read_committed",
        auto_offset_reset="earliest",
        enable_auto_commit=False,
        **broker.client_settings(),
        **settings,
    )
    async with _running(broker, client.start, client.stop):
        yield client


@asynccontextmanager
async def admin(broker: Broker) -> AsyncIterator[AIOKafkaAdminClient]:
    client = AIOKafkaAdminClient(**broker.client_settings())
    async with _running(broker, client.start, client.close):
        yield client


@asynccontextmanager
async def _running(
    broker: Broker, start: Callable[[], Awaitable[None]], stop: Callable[[], Awaitable[None]]
) -> AsyncIterator[None]:
    try:
        async with deadline(f"connect to Kafka at {broker.servers}"):
            await start()
        yield
    finally:
        stopping = asyncio.ensure_future(stop())
        await asyncio.wait([stopping], timeout=STOP_DEADLINE)
        with suppress(asyncio.CancelledError, asyncio.InvalidStateError):
            stopping.exception()
        stopping.cancel()
