"""Exactly one event for each post, through the failures of workers and of the broker."""

import asyncio
import itertools
import signal
from collections import Counter
from contextlib import asynccontextmanager
from functools import partial

import msgspec

from jadwal.stream.kafka import clients
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.messages import Message, Parcel
from jadwal.stream.kafka.sending import send
from jadwal.stream.kafka.topics import ensure_topics
from jadwal.stream.lifetime import alongside
from jadwal.stream.trends.counts import decode
from tests import topics
from tests.waiting import eventually


@asynccontextmanager
async def steady_posts(broker):
    """Send posts for the length of the block. The idempotent producer outlasts a restart."""
    sent, stop = [], asyncio.Event()

    async def keep_sending(producer):
        numbers = map(str, itertools.count())
        while not stop.is_set():
            ids = list(itertools.islice(numbers, 50))
            values = [msgspec.json.encode({"id": id, "text": "وصل إلى القاهرة"}) for id in ids]
            messages = [Message(id.encode(), value) for id, value in zip(ids, values, strict=True)]
            await send(producer, [Parcel(broker.named("posts"), messages)])
            sent.extend(ids)
            await asyncio.sleep(0.03)

    await ensure_topics(broker, "posts")
    async with clients.producer(broker) as producer, alongside() as tasks:
        tasks.create_task(keep_sending(producer))
        yield sent
        stop.set()


def partitions(worker):
    return {s.labels["partition"] for s in worker.samples() if s.name == "jadwal_lag_posts"}


async def at_work(worker, partition_count):
    """Wait until the worker holds so many partitions, and has then committed more posts."""
    await eventually(lambda: len(partitions(worker)) == partition_count)
    before = await asyncio.to_thread(worker.metric, "jadwal_posts_total")
    await eventually(lambda: worker.metric("jadwal_posts_total") > before + 200)


async def assert_exactly_once(broker, sent, workers):
    await topics.read(broker, "entities", at_least=len(sent))
    for worker in workers:
        await eventually(lambda worker=worker: worker.metric("jadwal_lag_posts") == 0)
    for worker in workers:
        worker.terminate()
        assert worker.wait(60) == 0
        assert "Traceback" not in worker.log
    events = await topics.read_json(broker, "entities")
    assert Counter(event["id"] for event in events) == Counter(sent)
    counts = [decode(record.value) for record in await topics.read(broker, "counts")]
    assert sum(row[2] for each in counts for row in each.mentions) == len(sent)


async def test_a_killed_worker_and_a_stalled_one_that_wakes_after_the_rebalance(broker, spawn):
    start = partial(spawn, "worker", "--port", 0, broker=broker)
    async with steady_posts(broker) as sent:
        first, second = start(), start()
        await at_work(first, 3)
        first.kill()
        third = start()
        await at_work(third, 3)
        second.send_signal(signal.SIGSTOP)
        await at_work(third, 6)
        second.send_signal(signal.SIGCONT)
        await at_work(third, 3)
        await at_work(second, 3)
    await assert_exactly_once(broker, sent, [second, third])


async def test_a_broker_outage_during_which_a_worker_is_stopped(own_kafka, spawn):
    broker = Broker(own_kafka.address, "restarted")
    async with steady_posts(broker) as sent:
        staying, leaving = (spawn("worker", "--port", 0, broker=broker) for _ in range(2))
        await at_work(staying, 3)
        own_kafka.stop()
        try:
            leaving.terminate()
            assert await asyncio.to_thread(leaving.wait, 60) == 0
        finally:
            await asyncio.to_thread(own_kafka.start)
        await at_work(staying, 6)
    assert "Traceback" not in leaving.log
    await assert_exactly_once(broker, sent, [staying])
