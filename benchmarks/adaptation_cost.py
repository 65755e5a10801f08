"""What adapting costs: a round's time and memory, tagging speed, and the pause of a swap."""

import argparse
import asyncio
import os
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import msgspec
import numpy as np

from benchmarks.adaptation import draw
from benchmarks.posts import distinct_posts
from benchmarks.worker import WORKER, fresh_topics, parcel, post, running
from jadwal import Tagger
from jadwal.stream.kafka import clients, models, replay
from jadwal.stream.kafka.sending import send
from jadwal.stream.lifetime import alongside
from jadwal.tagger.adaptation.naming import add_name
from jadwal.tagger.adaptation.store import SHIPPED, Store
from jadwal.tagger.annotations.stored import Stored
from jadwal.tagger.names.overrides import Override
from tests import topics
from tests.kafka_node import KafkaNode
from tests.processes import JADWAL

RATE, SWAPS, SECONDS_BETWEEN = 1000, 6, 2


def one_round(folder, examples):
    """Seconds and peak megabytes of the whole `jadwal adapt` process."""
    labels = folder.with_suffix(".jsonl")
    labels.write_bytes(msgspec.json.Encoder().encode_lines(Stored.of(it, 0) for it in examples))
    began = time.monotonic()
    process = subprocess.Popen(
        [JADWAL, "adapt", labels, "--models", folder], stdout=subprocess.PIPE
    )
    _, _, usage = os.wait4(process.pid, 0)
    return time.monotonic() - began, usage.ru_maxrss / 1000


def rates(folders, texts):
    """Each model's best of five runs in turn, in posts a CPU-second from a cold cache."""
    best = dict.fromkeys(folders, 0.0)
    for folder in folders * 5:
        tagger, began = Tagger.load(folder), time.process_time()
        tagger.tag_many(texts)
        best[folder] = max(best[folder], len(texts) / (time.process_time() - began))
    return best.values()


async def swaps(address, store, texts):
    """What a subscriber sees of a worker through the swaps, and for as long again after them."""
    sent, received = [], defaultdict(list)
    texts, adapted = texts[: RATE * SECONDS_BETWEEN * (SWAPS + 1) * 2], store.pointer().current

    async def keep_sending(broker):
        async with clients.producer(broker) as producer:
            began = time.monotonic()
            while len(sent) < len(texts):
                due = range(len(sent), min(len(texts), int(RATE * (time.monotonic() - began))))
                sent.extend([time.monotonic()] * len(due))
                await send(producer, [parcel(broker, [post(n, texts[n]) for n in due])])
                await asyncio.sleep(0.01)

    async def keep_swapping(broker):
        for swap in range(SWAPS):
            _, published = await asyncio.gather(
                asyncio.sleep(SECONDS_BETWEEN), models.pull(broker, store)
            )
            store.roll_back(SHIPPED if swap % 2 else adapted)
            await models.push(broker, store, published)

    async with fresh_topics(address) as broker:
        with running(WORKER, broker, one_core=False):
            for partition in range(6):
                await topics.write(broker, "posts", [post(-1, "مصر")], partition)
            await topics.read(broker, "entities", at_least=6)
            async with alongside(keep_sending(broker), keep_swapping(broker)):
                async for records in replay.follow(broker, "entities"):
                    for event in (msgspec.json.decode(record.value) for record in records):
                        received[int(event["id"])].append((time.monotonic(), event["model"]))
                    if len(received) > len(texts) and not records:
                        break
    del received[-1]
    times = sorted(moment for events in received.values() for moment, _ in events)
    during, after = (1000 * half.max() for half in np.array_split(np.diff(times), 2))
    return {
        "events lost, and repeated": f"{len(texts) - len(received)}, {len(times) - len(received)}",
        "models that tagged them": len({model for it in received.values() for _, model in it}),
        "longest pause between events": f"{during:.0f} ms ({after:.0f} ms without swaps)",
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--broker", help="in place of one that is started for the purpose")
    asked = parser.parse_args()
    pool, _ = draw(asked.data, 0)
    texts = distinct_posts(asked.data, 100_000)
    print("| | measured |\n|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        one_round(folder / "compiling", pool[:100])
        for count in 1000, 10_000:
            seconds, megabytes = one_round(folder / str(count), pool[:count])
            store = Store(folder / str(count))
            size = len(store.content(store.pointer().current)) / 1000
            figures = f"{seconds:.1f} s, {megabytes:.0f} MB; its version takes {size:.0f} kB"
            print(f"| a round on {count:,} sentences | {figures} |", flush=True)

        store = Store(folder / "1000")
        for example in pool[:300]:
            for start, end, type in example.spans[:1]:
                add_name(store, Override(example.text[start:end], type))
        added = len(store.version(store.pointer().current).names.added)
        shipped, adapted = rates([None, store.folder], texts)
        print(f"| tagging speed, adapted and with {added} names added | {adapted / shipped:.0%} |")

        # Publishing verifies every version, in the very loop that times the events.
        store.prune(0)
        if asked.broker:
            figures = asyncio.run(swaps(asked.broker, store, texts))
        else:
            with KafkaNode(folder) as node:
                figures = asyncio.run(swaps(node.address, store, texts))
        for name, figure in figures.items():
            print(f"| {SWAPS} swaps at {RATE:,} posts a second: {name} | {figure} |")


if __name__ == "__main__":
    main()
