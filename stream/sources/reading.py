"""Reads any list of sources at once, as one stream of batches."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from prometheus_client import CollectorRegistry

from jadwal.stream.sources.batch import Batch
from jadwal.stream.sources.catalogue import find_sources
from jadwal.stream.sources.inbox import Inbox
from jadwal.stream.sources.outlet import Outlet, Source, SourceMetrics
from jadwal.stream.sources.recent import Recent
from jadwal.stream.sources.settings import SourceSettings
from jadwal.tagger.errors import JadwalError

log = logging.getLogger(__name__)


def open_sources(
    names: Sequence[str], settings: SourceSettings, registry: CollectorRegistry | None = None
) -> AbstractAsyncContextManager[Inbox]:
    """Read the named sources from their start, keeping no cursors."""
    return read_sources(find_sources(names, settings), registry, None, Recent())


@asynccontextmanager
async def read_sources(
    sources: Sequence[Source],
    registry: CollectorRegistry | None,
    cursors: Mapping[str, bytes] | None,
    recent: Recent,
) -> AsyncIterator[Inbox]:
    """The batches end when every source has ended, or after `stop()`."""
    inbox, metrics = Inbox(), SourceMetrics(registry)

    async def read_in_turn(lane: list[Source]) -> None:
        for source in lane:
            outlet = Outlet(source, inbox, recent, metrics, cursors)
            try:
                await source.read(outlet)
            except Exception as error:
                if not isinstance(error, JadwalError):
                    log.exception("%s: an unforeseen failure", source.name)
                last = Batch()
                last.reject(source.name, "unreadable", str(error))
                await outlet.send(last)

    # Files are read one after another, in order; every other source may have to wait for data.
    lanes = [[source for source in sources if _is_file(source)]]
    lanes += ([source] for source in sources if not _is_file(source))
    tasks = [asyncio.create_task(read_in_turn(lane)) for lane in lanes]
    reading = asyncio.gather(*tasks, return_exceptions=True)
    reading.add_done_callback(lambda _: inbox.stop())
    try:
        yield inbox
    finally:
        for task in tasks:
            task.cancel()
        await reading


def _is_file(source: Source) -> bool:
    return source.kind == "file" and source.key is not None
