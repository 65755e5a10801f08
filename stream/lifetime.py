"""Runs a long-lived command until it is done or told to stop."""

import asyncio
import gc
import signal
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, TypeVar

Result = TypeVar("Result")

SIGNALS = (signal.SIGINT, signal.SIGTERM)


def run_until_stopped(main: Callable[[asyncio.Event], Awaitable[Result]]) -> Result:
    """Run `main(stop)`. SIGINT or SIGTERM sets `stop`; a second signal ends the process at once."""

    async def supervised() -> Result:
        loop, stop = asyncio.get_running_loop(), asyncio.Event()

        def ask_to_stop(*_: object) -> None:
            loop.call_soon_threadsafe(stop.set)
            for number in SIGNALS:
                signal.signal(number, signal.SIG_DFL)

        previous = [signal.signal(number, ask_to_stop) for number in SIGNALS]
        try:
            return await main(stop)
        finally:
            for number, handler in zip(SIGNALS, previous, strict=True):
                signal.signal(number, handler)

    # Every batch's records would set the collector to walk the modules and the model again.
    gc.freeze()
    gc.set_threshold(10_000)
    return asyncio.run(supervised())


@asynccontextmanager
async def alongside(*companions: Coroutine[Any, Any, object]) -> AsyncIterator[asyncio.TaskGroup]:
    """Run the companions for the length of the block. The first failure ends all, and is raised.

    The block's end cancels the companions, but waits for any task added to the yielded group.
    """
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(companion) for companion in companions]
            yield group
            for task in tasks:
                task.cancel()
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
