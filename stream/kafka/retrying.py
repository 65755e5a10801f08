"""Outlasts a broker's failures by starting again with fresh clients."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from jadwal.stream.kafka.clients import DEADLINE, BrokerError
from jadwal.stream.lifetime import alongside

log = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = 0.5, 5.0
#: A silent broker must not hold a process past the ten seconds that Docker waits before it kills.
GRACE = 6.0


async def keep_trying(
    session: Callable[[], Awaitable[object]],
    stop: asyncio.Event,
    on_failure: Callable[[], object] = lambda: None,
) -> None:
    """Run `session()` until it returns. Once `stop` is set, it has `GRACE` seconds and no retry."""

    async def start_the_clock() -> None:
        await stop.wait()
        clock.reschedule(asyncio.get_running_loop().time() + GRACE)

    try:
        async with asyncio.timeout(None) as clock, alongside(start_the_clock()):
            await _retry(session, stop, on_failure)
    except TimeoutError:
        if not clock.expired():
            raise


async def _retry(
    session: Callable[[], Awaitable[object]], stop: asyncio.Event, on_failure: Callable[[], object]
) -> None:
    pause = FIRST_PAUSE
    while not stop.is_set():
        began = time.monotonic()
        try:
            await session()
            return
        except BrokerError as error:
            if stop.is_set():
                return
            if time.monotonic() - began > 2 * DEADLINE:
                pause = FIRST_PAUSE
            on_failure()
            log.warning("%s; trying again in %g s", error, pause)
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), pause)
        pause = min(2 * pause, LONGEST_PAUSE)
