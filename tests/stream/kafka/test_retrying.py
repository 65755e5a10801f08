import asyncio

import pytest

from jadwal.stream.kafka import clients, retrying
from jadwal.stream.kafka.retrying import keep_trying
from jadwal.tagger.errors import JadwalError


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(retrying, "FIRST_PAUSE", 0.001)
    monkeypatch.setattr(retrying, "GRACE", 0.01)


async def test_a_session_that_meets_silence_is_started_again(caplog):
    failures = []

    async def session():
        async with clients.deadline("commit", seconds=0.01):
            if len(failures) < 2:
                await asyncio.Event().wait()

    await keep_trying(session, asyncio.Event(), lambda: failures.append(1))
    assert len(failures) == 2
    assert caplog.messages[0].startswith("cannot commit: no answer from Kafka")


@pytest.mark.parametrize("error", [JadwalError, TimeoutError])
async def test_a_failure_that_is_not_the_brokers_is_raised(error):
    async def session():
        raise error

    with pytest.raises(error):
        await keep_trying(session, asyncio.Event())


async def test_a_hung_session_does_not_outlast_a_stop():
    stop = asyncio.Event()

    async def session():
        stop.set()
        await asyncio.Event().wait()

    await asyncio.wait_for(keep_trying(session, stop), 60)
