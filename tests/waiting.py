"""Waiting on a condition, so that no test depends on the machine's speed."""

import asyncio
import time


def wait_until(condition, seconds=90):
    """Return the first true value of `condition()`."""
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, f"still waiting after {seconds} s"
        time.sleep(0.05)
    return value


async def eventually(condition, seconds=90):
    """`wait_until`, with the event loop left running."""
    return await asyncio.to_thread(wait_until, condition, seconds)
