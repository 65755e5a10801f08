"""Keeps a running stream on the current model, from a store or from the models topic."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache, partial

from aiokafka import ConsumerRecord
from prometheus_client import CollectorRegistry, Counter

from jadwal.stream.kafka import models, replay
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.retrying import keep_trying
from jadwal.stream.lifetime import alongside
from jadwal.stream.serving import Serving
from jadwal.stream.watching import adapt_from_folder
from jadwal.tagger.adaptation.base import Base
from jadwal.tagger.adaptation.store import Store
from jadwal.tagger.adaptation.version import Version
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.tagger import Tagger

log = logging.getLogger(__name__)

#: Seconds between two looks at a store's pointer.
LOOK_EVERY = 0.5


@asynccontextmanager
async def kept_current(
    serving: Serving, registry: CollectorRegistry, stop: asyncio.Event, broker: Broker | None = None
) -> AsyncIterator[None]:
    """Follow the store that the user named or, if they named no model, the broker's topic.

    The block starts on the current model.
    """
    swapper, followers = Swapper(serving, registry), []
    if serving.model and Store.is_at(serving.model):
        followers.append(swapper.follow_store(Store(serving.model)))
        if serving.annotations:
            followers.append(adapt_from_folder(serving.annotations, Store(serving.model), registry))
    elif broker and not serving.model:
        await keep_trying(partial(swapper.catch_up, broker), stop)
        followers.append(keep_trying(partial(swapper.follow_topic, broker), stop))
    async with alongside(*followers):
        yield


class Swapper:
    def __init__(self, serving: Serving, registry: CollectorRegistry) -> None:
        self._serving, self._base = serving, cache(Base.load)
        # None is the base model; a store's version is known by the name that its tagger has.
        self._id = serving.tagger.version if serving.model else None
        self._published = models.Published()
        self._swaps = Counter(
            "jadwal_model_swaps", "New models, by their fate.", ["outcome"], registry=registry
        )
        for outcome in "swapped", "refused":
            self._swaps.labels(outcome)

    async def follow_store(self, store: Store) -> None:
        reported = None
        while True:
            try:
                await self._serve(store.pointer().current, store.version)
                reported = None
            except (JadwalError, OSError) as error:
                if str(error) != reported:
                    self._refuse(error)
                reported = str(error)
            await asyncio.sleep(LOOK_EVERY)

    async def catch_up(self, broker: Broker) -> None:
        await self._absorb([record async for record in replay.read_to_end(broker, models.TOPIC)])

    async def follow_topic(self, broker: Broker) -> None:
        async for records in replay.follow(broker, models.TOPIC):
            if records:
                await self._absorb(records)

    async def _absorb(self, records: list[ConsumerRecord]) -> None:
        for record in records:
            try:
                await asyncio.to_thread(self._published.absorb, record)
            except JadwalError as error:
                self._refuse(error)
        if pointer := self._published.pointer:
            try:
                await self._serve(pointer.current, self._published.version)
            except (JadwalError, OSError) as error:
                self._refuse(error)

    async def _serve(self, id: str | None, version: Callable[[str | None], Version]) -> None:
        """Verify and load a version beside the batches; the next batch then picks it up."""
        old = self._serving.tagger

        def load() -> Tagger:
            tagger = self._base().tagger(id, version(id), old.min_confidence)
            # The first call may compile the decoder, which must not hold up a batch.
            tagger.tag("مصر")
            return tagger

        if id != self._id:
            new, self._id = await asyncio.to_thread(load), id
            if new.version != old.version:
                self._serving.tagger = new
                self._swaps.labels("swapped").inc()
                log.info("Now tagging with model %s", new.version)

    def _refuse(self, error: Exception) -> None:
        self._swaps.labels("refused").inc()
        log.warning("Keeping model %s: %s", self._serving.tagger.version, error)
