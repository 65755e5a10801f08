"""Gathers what the sources read, and holds them back while it is not being taken."""

import asyncio
from contextlib import suppress

from jadwal.stream.sources.batch import Batch

#: About how many characters may wait: some five thousand posts.
CAPACITY = 1_000_000
_RECORD_WEIGHT = 100
IDLE_SECONDS = 1.0


class Inbox:
    """An async iterator of batches. After a second with no record it gives a batch without any."""

    def __init__(self) -> None:
        self._waiting = Batch()
        self._weight = 0
        self._stopped = False
        self._ready = asyncio.Event()
        self._room = asyncio.Event()

    async def put(self, batch: Batch) -> None:
        """Add a batch, whole, and return once there is room for another."""
        self._waiting.extend(batch)
        if records := len(batch.posts) + len(batch.rejections):
            self._weight += records * _RECORD_WEIGHT
            self._weight += sum(len(post.text) for post in batch.posts)
            self._weight += sum(len(rejection.original) for rejection in batch.rejections)
            self._ready.set()
        if self._weight >= CAPACITY or self._stopped:
            self._room.clear()
            await self._room.wait()

    def stop(self) -> None:
        """End the iteration after what has been read."""
        self._stopped = True
        self._ready.set()

    def __aiter__(self) -> "Inbox":
        return self

    async def __anext__(self) -> Batch:
        if not self._stopped:
            with suppress(TimeoutError):
                async with asyncio.timeout(IDLE_SECONDS):
                    await self._ready.wait()
        batch, self._waiting, self._weight = self._waiting, Batch(), 0
        if not self._stopped:
            self._ready.clear()
            self._room.set()
        elif batch == Batch():
            raise StopAsyncIteration
        return batch
