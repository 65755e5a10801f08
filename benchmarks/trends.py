"""Times the counting and the live page's API, and `jadwal trends` against a plain Faust table."""

import argparse
import asyncio
import random
import statistics
import sys
import tempfile
import time
import uuid
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

import aiohttp
import psutil
from msgspec.structs import replace

from benchmarks.soak import texts
from jadwal import Tagger
from jadwal.stream.address import Address
from jadwal.stream.health import Progress
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.topics import Layout, ensure_topics
from jadwal.stream.metrics import new_registry
from jadwal.stream.records import Post
from jadwal.stream.server import serve
from jadwal.stream.step import tag_posts
from jadwal.stream.trends.checkpoint import Checkpoint
from jadwal.stream.trends.counts import count_messages, decode
from jadwal.stream.trends.live import Trends
from jadwal.stream.trends.report import Query
from tests import topics
from tests.processes import Process
from tests.waiting import eventually

BATCH = 1000
REQUESTS = {
    "`/api/trends?window=5m`": "/api/trends?window=5m",
    "`/api/trends?window=24h`": "/api/trends?window=24h",
    "the same, filtered": "/api/trends?window=24h&type=PER&source=feed1&dialect=EGY",
    "the same, with `search`": "/api/trends?window=24h&search=مصر",
    "`/api/posts`": "/api/posts?name=مصر",
    "`/metrics`": "/metrics",
}


def batches(items):
    return [items[start : start + BATCH] for start in range(0, len(items), BATCH)]


def timed(step, inputs):
    began = time.process_time()
    outputs = [step(each) for each in inputs]
    return outputs, time.process_time() - began


def counting(real):
    """Prints each step's rate, and gives the events by batch."""
    start, tagger = time.time() - len(real) / 1000, Tagger.load()
    posts = [
        Post(str(n), text, datetime.fromtimestamp(start + n / 1000, UTC), f"feed{n % 3}")
        for n, text in enumerate(real)
    ]
    tagger.tag("مصر")
    events, tagging = timed(lambda batch: tag_posts(tagger, batch).events, batches(posts))
    messages, summing = timed(count_messages, events)
    trends = Trends()
    _, adding = timed(lambda batch: [trends.count(decode(each)) for each in batch], messages)
    _, embedded = timed(Trends().add, events)
    print("| step | posts a CPU-second | cost beside tagging |\n|---|---:|---:|")
    for step, seconds in {
        "tagging": tagging,
        "a worker sums its batch": summing,
        "`trends` adds the sums": adding,
        "`run` sums, adds and samples": embedded,
    }.items():
        print(f"| {step} | {len(posts) / seconds:,.0f} | {seconds / tagging:.0%} |")
    return events


def false_alarms(events):
    """Shuffled in time, no name is rising; then one rare name is given ten more mentions."""
    flat, draw, end = [event for batch in events for event in batch], random.Random(0), time.time()
    alarms, found, trials = [], 0, 10
    for _ in range(trials):
        trends = Trends(now=lambda: end)
        times = (datetime.fromtimestamp(end - draw.uniform(0, 3600), UTC) for _ in flat)
        trends.add([replace(event, time=at) for event, at in zip(flat, times, strict=True)])
        report = trends.report(Query("5m", limit=1000))
        alarms.append(len(report.rising))
        rare = report.top[-1].name
        post = next(e for e in flat if rare in [each.name for each in e.entities])
        trends.add([replace(post, time=None)] * 10)
        found += rare in [trend.name for trend in trends.report(Query("5m")).rising]
    print(
        f"\nShuffled over an hour, {statistics.mean(alarms):.1f} of about {report.names:,} names "
        f"rise by chance in `5m`; ten more posts lift a rare name in {found} of {trials} trials."
    )


def full_board(events):
    """A week of the posts, ten times over, with a tenth of the names made new each time."""
    trends, flat = Trends(), [event for batch in events for event in batch]
    total, end = 10 * len(flat), time.time()
    for first in range(0, total, BATCH):
        at = datetime.fromtimestamp(end - 7 * 86400 * (1 - (first + BATCH) / total), UTC)
        batch = []
        for n in range(first, first + BATCH):
            event = flat[n % len(flat)]
            entities = event.entities
            if n % 10 == 0:
                entities = [replace(each, name=f"{each.name}{n}") for each in entities]
            batch.append(replace(event, time=at, source=f"feed{n % 23}", entities=entities))
        trends.add(batch)
    return trends


async def latencies(trends):
    registry, found = new_registry(), []
    registry.register(trends.collector())
    async with (
        serve(Address(), registry, Progress(), trends.routes()) as url,
        aiohttp.ClientSession(url, raise_for_status=True) as session,
    ):
        for path in REQUESTS.values():
            seconds = []
            for _ in range(21):
                began = time.perf_counter()
                await (await session.get(path)).read()
                seconds.append(time.perf_counter() - began)
            found.append(1000 * statistics.median(seconds))
    return found


async def api(events):
    small, full = Trends(), full_board(events)
    small.add(events[-1] + events[-2])
    heads = ["{:,} names, {:,} counts".format(*each.sizes()) for each in (small, full)]
    print(f"\n| median, ms | {' | '.join(heads)} |\n|---|---:|---:|")
    for name, *times in zip(REQUESTS, await latencies(small), await latencies(full), strict=True):
        print(f"| {name} | {times[0]:.1f} | {times[1]:.1f} |")
    pieces = Checkpoint.of(full.board.state, 0).pieces().values()
    print(f"\nThe larger board's checkpoint takes {sum(map(len, pieces)) / 1e6:.1f} MB.")


async def against_faust(events, servers):
    """Both read the same batches, already summed; start-up is left out of both."""
    broker = Broker(servers, f"trends-{uuid.uuid4().hex[:8]}")
    layouts = {"names": Layout(1), "plain-counts-changelog": Layout(1, kept_for_good=True)}
    await ensure_topics(broker, *layouts, layouts=layouts)
    try:
        few = events[:40]
        sums = [Counter(n for e in batch for n in {x.name for x in e.entities}) for batch in few]
        names = [[name, count] for each in sums for name, count in each.items()]
        await topics.write(broker, "names", names)
        plain = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "benchmarks.trends_baseline", servers, broker.prefix),
            str(len(names)),
            stdout=asyncio.subprocess.PIPE,
        )
        baseline = sum(map(len, few)) / float((await plain.communicate())[0])
        ours = await trends_rate(broker, events * 10)
    finally:
        await topics.delete_all(broker)
    print("\n| on Kafka | posts a CPU-second | ratio |\n|---|---:|---:|")
    print(f"| a Faust table with a key for each name | {baseline:,.0f} | 1× |")
    print(f"| `jadwal trends` | {ours:,.0f} | {ours / baseline:.0f}× |")


async def trends_rate(broker, events):
    posts = sum(map(len, events))
    messages = [message for batch in events for message in count_messages(batch)]
    with tempfile.TemporaryDirectory() as folder:
        process = Process(folder, "trends", "--port", 0, broker=broker)

        def counted():
            time.sleep(1)
            return process.metric("jadwal_trend_counted_posts_total") == posts

        try:
            await eventually(lambda: process.metric("jadwal_trend_active"))
            before = sum(psutil.Process(process.pid).cpu_times()[:2])
            await topics.write(broker, "counts", messages, partition=0)
            await eventually(counted, seconds=600)
            return posts / (sum(psutil.Process(process.pid).cpu_times()[:2]) - before)
        finally:
            process.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--broker", help="also time `jadwal trends` on this broker")
    arguments = parser.parse_args()
    events = counting(texts(arguments.data))
    false_alarms(events)
    asyncio.run(api(events))
    if arguments.broker:
        asyncio.run(against_faust(events, arguments.broker))


if __name__ == "__main__":
    main()
