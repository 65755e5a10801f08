"""One worker's throughput against a plain Faust agent, its memory, and its latency."""

import argparse
import asyncio
import os
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import msgspec
import psutil
from aiokafka import TopicPartition

from benchmarks.crfsuite_baseline import Baseline
from benchmarks.posts import distinct_posts
from jadwal.stream.kafka import clients, replay
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.messages import Message, Parcel
from jadwal.stream.kafka.sending import send
from jadwal.stream.kafka.topics import ensure_topics
from jadwal.stream.lifetime import alongside
from jadwal.stream.records import Post
from jadwal.tagger.tagger import Tagger
from tests import topics
from tests.kafka_node import KafkaNode
from tests.processes import JADWAL

WORKER = [JADWAL, "worker", "--port", "0"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
FAUST = [sys.executable, "-m", "benchmarks.faust_agent", "--quiet", "worker"]


def post(number: int, text: str) -> Post:
    return Post(str(number), text, datetime.now(UTC), "x")


@asynccontextmanager
async def fresh_topics(address: str) -> AsyncIterator[Broker]:
    broker = Broker(address, f"benchmark-{uuid.uuid4().hex[:8]}")
    await ensure_topics(broker, "posts", "entities")
    yield broker
    await topics.delete_all(broker)


@contextmanager
def running(command: Sequence[object], broker: Broker, one_core: bool) -> Iterator[psutil.Process]:
    with tempfile.TemporaryDirectory() as folder:
        settings = {"JADWAL_BROKER": broker.servers, "JADWAL_PREFIX": broker.prefix}
        environment = os.environ | settings | {"FAUST_DATADIR": folder}
        process = psutil.Popen(command, env=environment, **QUIET)
        if one_core:
            process.cpu_affinity(process.cpu_affinity()[-1:])
        try:
            yield process
        finally:
            process.kill()
            process.wait()


async def throughput(
    address: str, command: Sequence[object], texts: Sequence[str], one_core: bool = True
) -> tuple[float, float, float]:
    """Posts a second, posts a CPU-second and peak megabytes over a backlog of `texts`.

    The backlog is committed once the process has answered a first post, which leaves out start-up.
    Faust reads uncommitted records, so it has a moment's head start.
    """
    async with fresh_topics(address) as broker, clients.producer(broker, "backlog") as producer:
        with running(command, broker, one_core) as process:
            await topics.write(broker, "posts", [post(-1, "مصر")])
            await topics.read(broker, "entities", at_least=1)
            await producer.begin_transaction()
            await send(producer, [parcel(broker, [post(*each) for each in enumerate(texts)])])
            began, cpu, peak = time.monotonic(), sum(process.cpu_times()[:2]), 0
            await producer.commit_transaction()
            async with clients.consumer(broker) as surveyor, asyncio.timeout(600):
                partitions = [TopicPartition(broker.named("entities"), n) for n in range(6)]
                surveyor.assign(partitions)
                surveyor.pause(*partitions)
                # Each transaction's marker takes an offset too: about one in a thousand.
                while sum((await surveyor.end_offsets(partitions)).values()) <= len(texts):
                    peak = max(peak, process.memory_info().rss)
                    await asyncio.sleep(0.02)
            seconds, cpu = time.monotonic() - began, sum(process.cpu_times()[:2]) - cpu
            assert len(await topics.read(broker, "entities", len(texts) + 1)) == len(texts) + 1
    return len(texts) / seconds, len(texts) / cpu, peak / 1e6


async def latencies(address: str, texts: Sequence[str], rate: int) -> tuple[list[float], float]:
    """Seconds from each post's sending to a subscriber's receipt, and the worker's CPU use."""
    sent: list[float] = []
    taken: list[float] = []

    async def keep_sending(broker: Broker) -> None:
        async with clients.producer(broker) as producer:
            began = time.monotonic()
            while len(sent) < len(texts):
                due = range(len(sent), min(len(texts), int(rate * (time.monotonic() - began))))
                sent.extend([time.monotonic()] * len(due))
                await send(producer, [parcel(broker, [post(n, texts[n]) for n in due])])
                await asyncio.sleep(0.01)

    async with fresh_topics(address) as broker:
        with running(WORKER, broker, one_core=True) as process:
            for partition in range(6):
                await topics.write(broker, "posts", [post(-1, "مصر")], partition)
            await topics.read(broker, "entities", at_least=6)
            process.cpu_percent()
            async with alongside(keep_sending(broker)):
                async for records in replay.follow(broker, "entities"):
                    numbers = [int(msgspec.json.decode(record.value)["id"]) for record in records]
                    taken += [time.monotonic() - sent[number] for number in numbers if number >= 0]
                    if len(taken) == len(texts):
                        break
            return taken, process.cpu_percent()


def parcel(broker: Broker, posts: Sequence[Post]) -> Parcel:
    messages = [Message(each.id.encode(), msgspec.json.encode(each)) for each in posts]
    return Parcel(broker.named("posts"), messages)


async def report(address: str, texts: Sequence[str], baseline_posts: int, seconds: int) -> None:
    print("| | posts a second | posts a CPU-second | peak memory | against Faust |")
    print("|---|---|---|---|---|")
    baseline = await throughput(address, FAUST, texts[:: len(texts) // baseline_posts])
    for name, (rate, cpu_rate, memory) in {
        "Faust agent with python-crfsuite, one core": baseline,
        "`jadwal worker`, one core": await throughput(address, WORKER, texts),
        "`jadwal worker`, any core": await throughput(address, WORKER, texts, one_core=False),
    }.items():
        ratio = rate / baseline[0]
        print(f"| {name} | {rate:,.0f} | {cpu_rate:,.0f} | {memory:.0f} MB | {ratio:.1f}× |")
    taken, cpu = await latencies(address, texts[: 1000 * seconds], rate=1000)
    centiles = statistics.quantiles(taken, n=100)
    figures = " | ".join(f"{1000 * s:.0f} ms" for s in (centiles[49], centiles[98], max(taken)))
    print("\n| load | median | p99 | longest | worker's use of a core |\n|---|---|---|---|---|")
    print(f"| 1,000 posts a second | {figures} | {cpu:.0f}% |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--posts", type=int, default=200_000)
    parser.add_argument("--baseline-posts", type=int, default=20_000)
    parser.add_argument("--seconds", type=int, default=30, help="of load for the latency")
    asked = parser.parse_args()
    texts = distinct_posts(asked.data, asked.posts)
    # This trains the baseline and compiles the kernels, if the cache lacks them.
    Baseline(asked.data)
    Tagger.load().tag(texts[0])
    with tempfile.TemporaryDirectory() as folder, KafkaNode(folder) as node:
        asyncio.run(report(node.address, texts, asked.baseline_posts, asked.seconds))


if __name__ == "__main__":
    main()
