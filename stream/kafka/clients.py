"""Kafka clients that start, work and stop within a deadline, since aiokafka can hang silently."""

import asyncio
import logging
import ssl
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from itertools import chain
from typing import Any

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, ConsumerRecord
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.conn import collect_hosts, create_conn
from aiokafka.errors import KafkaConnectionError, KafkaError, UnsupportedSaslMechanismError

from jadwal.stream.kafka.broker import Broker
from jadwal.tagger.errors import JadwalError

#: Seconds that one exchange with the broker may take, retries included.
DEADLINE = 30.0
STOP_DEADLINE = 3.0
_STOPPING: set[asyncio.Future[None]] = set()

# aiokafka logs each retry, many a second, and leaves each failure in futures that nobody reads.
# The user hears of it once, as a BrokerError.
logging.getLogger("aiokafka").setLevel(logging.CRITICAL)
logging.getLogger("asyncio").addFilter(
    lambda record: not (record.exc_info and isinstance(record.exc_info[1], KafkaError))
)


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
        # `sending` cuts batches to each topic's own limit.
        max_batch_size=2**31 - 1,
        transaction_timeout_ms=int(1000 * DEADLINE),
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
        auto_offset_reset="earliest",
        enable_auto_commit=False,
        **broker.client_settings(),
        **{"isolation_level": "read_committed", **settings},
    )

    async def stop() -> None:
        try:
            await client.stop()
        finally:
            # Stopped between two failed fetches, aiokafka raises before it closes its connections.
            await client._client.close()

    async with _running(broker, client.start, stop):
        yield client


async def poll(
    consumer: AIOKafkaConsumer, began: float, seconds: float, most: int | None = None
) -> list[ConsumerRecord]:
    """What arrives within `seconds` for a consumer that was given its partitions at `began`.

    aiokafka reports a dead broker as a quiet topic, so this looks at when it last answered.
    """
    async with deadline("read from Kafka"):
        fetched = await consumer.getmany(timeout_ms=1000 * seconds, max_records=most)
    if not fetched:
        answers = (consumer.last_poll_timestamp(each) or 0 for each in consumer.assignment())
        if time.time() - max(began, min(answers) / 1000) > DEADLINE:
            raise BrokerError(f"cannot read from Kafka: no answer in {DEADLINE:g} s")
    return list(chain.from_iterable(fetched.values()))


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
            try:
                await start()
            except KafkaConnectionError:
                await _explain(broker)
                raise
        yield
    finally:
        # A client cannot stop while its broker is away. It is left to finish in the background,
        # since cancelling it would leak its connections.
        stopping = asyncio.ensure_future(stop())
        _STOPPING.add(stopping)
        stopping.add_done_callback(_stopped)
        await asyncio.wait([stopping], timeout=STOP_DEADLINE)


async def _explain(broker: Broker) -> None:
    """Raise the cause of a failure to connect, which aiokafka's bootstrap only logs."""
    settings = broker.client_settings()
    host, port, _ = collect_hosts(settings.pop("bootstrap_servers"))[0]
    try:
        (await create_conn(host, port, **settings)).close()
    except ssl.SSLCertVerificationError as error:
        cause = f"its certificate is not trusted ({error.verify_message}); see --tls-ca"
    except UnsupportedSaslMechanismError:
        cause = f"it does not offer {settings['sasl_mechanism']}; name another with --sasl"
    except ConnectionRefusedError:
        cause = "nothing listens there; start the broker, or check --broker"
    except (KafkaConnectionError, ConnectionError, ssl.SSLError):
        cause = "it hung up; check whether that port needs --tls, --tls-cert or --sasl"
    except (KafkaError, OSError) as error:
        cause = str(error)
    else:
        cause = "it hung up; check whether that port needs --sasl"
    raise BrokerError(f"cannot connect to Kafka at {broker.servers}: {cause}")


def _stopped(stopping: asyncio.Future[None]) -> None:
    _STOPPING.discard(stopping)
    if not stopping.cancelled():
        stopping.exception()
