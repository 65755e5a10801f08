import asyncio
import signal

import pytest

from jadwal.stream.lifetime import alongside, run_until_stopped
from jadwal.tagger.errors import JadwalError


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_lets_the_work_finish(number):
    async def main(stop):
        signal.raise_signal(number)
        await stop.wait()
        return "finished"

    before = signal.getsignal(number)
    assert run_until_stopped(main) == "finished"
    assert signal.getsignal(number) is before


async def test_a_companion_ends_with_the_block():
    ended = []

    async def companion():
        try:
            await asyncio.Event().wait()
        finally:
            ended.append(True)

    async with alongside(companion()):
        await asyncio.sleep(0)
    assert ended


async def test_a_companions_failure_ends_the_block_and_is_raised_as_it_is():
    async def companion():
        raise JadwalError("the cause")

    with pytest.raises(JadwalError, match="the cause"):
        async with alongside(companion()):
            await asyncio.Event().wait()
