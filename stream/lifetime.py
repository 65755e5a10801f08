"""Runs a long-lived command until it is done or told to stop."""

import asyncio
import signal
from collections.abc import Awaitable, Callable
from typing import TypeVar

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

    return asyncio.run(supervised())
