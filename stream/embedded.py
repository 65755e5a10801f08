"""The whole pipeline in one process, with no broker."""

import asyncio
import logging
import time
from collections.abc import AsyncIterable, Callable, Sequence

from prometheus_client import CollectorRegistry

from jadwal.stream.address import Address
from jadwal.stream.health import Progress
from jadwal.stream.lifetime import alongside
from jadwal.stream.metrics import EventMetrics, RecordMetrics, new_registry
from jadwal.stream.printing import print_events
from jadwal.stream.records import Event, Post
from jadwal.stream.server import serve
from jadwal.stream.serving import Serving
from jadwal.stream.sources.batch import Batch
from jadwal.stream.sources.reading import open_sources
from jadwal.stream.sources.settings import SourceSettings
from jadwal.stream.step import Tagged, tag_posts
from jadwal.stream.swapping import kept_current
from jadwal.stream.trends.live import Trends

log = logging.getLogger(__name__)


async def run_sources(
    names: Sequence[str],
    settings: SourceSettings,
    serving: Serving,
    address: Address,
    stop: asyncio.Event,
    linger: bool = False,
) -> int:
    """`run` over the named sources, to standard output."""
    registry = new_registry()

    async def stop_reading() -> None:
        await stop.wait()
        batches.stop()

    async with open_sources(names, settings, registry) as batches, alongside(stop_reading()):
        return await run(batches, serving, address, print_events, stop, registry, linger)


async def run(
    batches: AsyncIterable[Batch],
    serving: Serving,
    address: Address,
    write: Callable[[Sequence[Event]], object],
    stop: asyncio.Event,
    registry: CollectorRegistry | None = None,
    linger: bool = False,
    on_serving: Callable[[str], object] = lambda url: None,
) -> int:
    """Tag, write and count the batches, and give the number of records that were rejected.

    The batches are to end soon after `stop` is set. With `linger`, the live page outlasts them
    and is served until then. `on_serving` is given the page's URL.
    """
    registry, progress, trends = registry or new_registry(), Progress(), Trends()
    records = RecordMetrics(registry)
    events = EventMetrics(registry, lambda: serving.tagger.version)
    registry.register(trends.collector())

    def handle(posts: Sequence[Post]) -> Tagged:
        tagged = tag_posts(serving.tagger, posts)
        trends.add(tagged.events)
        write(tagged.events)
        return tagged

    # A quiet source is no fault of this process, but a batch that never comes out is.
    async with (
        serve(address, registry, progress, trends.routes()) as url,
        alongside(_idle(progress)),
        kept_current(serving, registry, stop),
    ):
        on_serving(url)
        async for batch in batches:
            began = time.monotonic()
            records.count(batch)
            if batch.posts:
                with progress.part("a batch"):
                    tagged = await asyncio.to_thread(handle, batch.posts)
                events.count(tagged)
                events.took(time.monotonic() - began, len(batch.posts))
        if linger and not stop.is_set():
            log.info("The sources have ended; %s is served until you press Ctrl-C", url)
            await stop.wait()
    return records.rejected


async def _idle(progress: Progress) -> None:
    while True:
        progress.beat()
        await asyncio.sleep(1)
