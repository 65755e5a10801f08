"""Faust, made to read only committed records, from the offset that its table says."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import faust
from aiokafka.errors import IllegalStateError
from faust.transport.drivers import aiokafka as driver
from faust.types import TP
from faust.types.auth import CredentialsT
from faust.types.transports import TransportT
from mode.threads import WorkerThread

from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.clients import DEADLINE, STOP_DEADLINE

# Faust logs a traceback for each retry; its failures reach the user once, as a BrokerError.
for _name in ("faust", "mode", __name__):
    logging.getLogger(_name).setLevel(logging.CRITICAL)


class App(faust.App):
    """An app with one source partition. `resume` gives its offset once the tables are recovered."""

    def __init__(self, broker: Broker, source: TP, resume: Callable[[], int]) -> None:
        super().__init__(
            broker.named("trends"),
            broker=[f"kafka://{server}" for server in broker.servers.split(",")],
            broker_credentials=_credentials(broker),
            broker_client_id=broker.prefix,
            broker_request_timeout=DEADLINE,
            # The least that a broker allows by default: how soon a dead process is replaced.
            broker_session_timeout=6,
            broker_heartbeat_interval=1,
            broker_rebalance_timeout=10,
            broker_max_poll_records=64,
            consumer_max_fetch_size=2**20,
            producer_request_timeout=DEADLINE,
            key_serializer="raw",
            value_serializer="raw",
            store="memory://",
            stream_buffer_maxsize=256,
            stream_wait_empty=False,
            table_standby_replicas=0,
            topic_allow_declare=False,
            topic_disable_leader=True,
            web_enabled=False,
            loop=asyncio.get_running_loop(),
        )
        self.source = source
        self.resume = resume
        #: The offset at which a fetch of the source last found nothing.
        self.drained = 0

    @property
    def holds_source(self) -> bool:
        return self.source in self.consumer.assignment()

    def _new_transport(self) -> TransportT:
        return _Transport(self.conf.broker_consumer, self)

    def _create_directories(self) -> None:
        """Tables in memory need no folder, and the working directory may be read-only."""


class _Thread(WorkerThread):
    """Faust would wait for ever on a consumer that hangs as it stops."""

    def start(self) -> None:
        self.daemon = True
        super().start()

    def run(self) -> None:
        # A failure also crashes the app, and is reported from there.
        with suppress(Exception):
            super().run()

    def stop(self) -> None:
        self.join(STOP_DEADLINE)


class _ConsumerThread(driver.AIOKafkaConsumerThread):
    Worker = _Thread

    def _create_worker_consumer(self, transport: driver.Transport) -> Any:
        # Faust reads uncommitted records unless it is itself transactional, and has no setting.
        consumer = super()._create_worker_consumer(transport)
        consumer._isolation_level = "read_committed"
        consumer._fetch_max_wait_ms = 200
        return consumer

    async def on_thread_stop(self) -> None:
        # With the broker away, aiokafka's stop raises CancelledError before it closes its client.
        with suppress(Exception, asyncio.CancelledError):
            await asyncio.wait_for(super().on_thread_stop(), STOP_DEADLINE)
        if self._consumer is not None:
            await self._consumer._client.close()

    def on_crash(self, msg: str, *fmt: Any, **kwargs: Any) -> None:
        """The app crashes too, and that is reported."""


class _Consumer(driver.Consumer):
    app: App

    def _new_consumer_thread(self) -> _ConsumerThread:
        return _ConsumerThread(self, loop=self.loop, beacon=self.beacon)

    async def perform_seek(self) -> None:
        if self.app.holds_source:
            await self.seek_wait({self.app.source: self.app.resume()})

    async def _getmany(self, active_partitions: set[TP] | None, timeout: float) -> Any:  # noqa: ASYNC109
        # Faust resumes a source before it seeks and empties its queues, which could lose the
        # first records of a fetch and deliver the rest.
        app = self.app
        if app.rebalancing:
            active_partitions = (active_partitions or set()) - {app.source}
            if not active_partitions:
                await asyncio.sleep(0.05)
                return {}
        records = await super()._getmany(active_partitions, min(timeout, 0.25))
        if not records and not app.rebalancing and app.holds_source:
            with suppress(IllegalStateError):
                app.drained = await self.position(app.source) or 0
        return records


class _Transport(driver.Transport):
    Consumer = _Consumer


def _credentials(broker: Broker) -> CredentialsT | None:
    context = broker.tls.context() if broker.tls else None
    if sasl := broker.sasl:
        return faust.SASLCredentials(
            username=sasl.username,
            password=sasl.password,
            mechanism=sasl.mechanism,
            ssl_context=context,
        )
    return faust.SSLCredentials(context) if context else None
