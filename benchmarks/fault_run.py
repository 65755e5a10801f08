"""Runs ingest, two workers and trends under load, strikes them, and audits what came out."""

import asyncio
import json
import random
import signal
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from benchmarks.jetstream import Jetstream
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.trends.counts import MAX_NAME_LENGTH
from jadwal.tagger.tagger import Tagger
from tests import topics
from tests.kafka_node import KafkaNode
from tests.processes import Process
from tests.waiting import eventually

ROLES = ("ingest", "worker 1", "worker 2", "trends")
#: The counter that shows a process at work.
PROGRESS = {
    "ingest": "jadwal_ingested_posts_total",
    "worker": "jadwal_posts_total",
    "trends": "jadwal_trend_counted_posts_total",
}

#: ("kill", role), ("stall", a worker) or ("restart", "broker").
Fault = tuple[str, str]


@dataclass
class Audit:
    posts: int
    lost: int
    repeated: int
    names_compared: int
    #: Each figure of the trends that differs from an offline count: (theirs, the offline one).
    miscounted: dict[object, tuple[int, int]]
    #: For each fault, the seconds until what was struck was at work again.
    recoveries: list[tuple[Fault, float]]


async def run_faults(
    node: KafkaNode, folder: Path, texts: Sequence[str], rate: int, faults: Sequence[Fault]
) -> Audit:
    stream, pauses, recoveries = Jetstream(texts, rate), random.Random(0), []
    async with stream.serving() as source:
        desk = _Desk(node, folder, source)
        try:
            for role in ROLES:
                await desk.at_work(role)
            for fault in faults:
                await asyncio.sleep(pauses.random())
                recoveries.append((fault, await desk.strike(*fault)))
            sent = stream.finish()
            return Audit(len(sent), *await desk.audit(sent), recoveries)
        finally:
            desk.close()


class _Desk:
    def __init__(self, node: KafkaNode, folder: Path, source: str):
        self._node, self._folder, self._source = node, folder, source
        self._broker = Broker(node.address, "faults")
        self._processes = {role: self._start(role) for role in ROLES}

    def _start(self, role: str) -> Process:
        command = [role.split()[0], *([self._source] if role == "ingest" else [])]
        folder = tempfile.mkdtemp(prefix=f"{role} ", dir=self._folder)
        return Process(folder, *command, "--port", 0, broker=self._broker)

    def close(self) -> None:
        for process in self._processes.values():
            process.kill()
            process.wait()

    async def at_work(self, role: str) -> None:
        def done() -> float:
            return self._processes[role].metric(PROGRESS[role.split()[0]])

        before = await asyncio.to_thread(done)
        await eventually(lambda: done() > before, seconds=180)

    async def strike(self, action: str, role: str) -> float:
        began = time.monotonic()
        if action == "kill":
            self._processes[role].kill()
            self._processes[role].wait()
            self._processes[role] = self._start(role)
        elif action == "stall":
            self._processes[role].send_signal(signal.SIGSTOP)
            other = self._processes["worker 1" if role == "worker 2" else "worker 2"]
            await eventually(
                lambda: sum(s.name == "jadwal_lag_posts" for s in other.samples()) == 6
            )
            await asyncio.sleep(1)
            began = time.monotonic()
            self._processes[role].send_signal(signal.SIGCONT)
        else:
            await asyncio.to_thread(self._node.restart)
        for struck in ROLES if role == "broker" else [role]:
            await self.at_work(struck)
        return time.monotonic() - began

    async def audit(self, sent: list[str]) -> tuple[int, int, int, dict[object, tuple[int, int]]]:
        with suppress(AssertionError):
            await eventually(lambda: self._report().get("posts", 0) >= len(sent), seconds=180)
        # Anything that is repeated late has this long to show.
        await asyncio.sleep(2)
        events = await topics.read_json(self._broker, "entities", seconds=600)
        seen = {int(event["id"].rpartition("/")[2]): event["entities"] for event in events}
        expected = await asyncio.to_thread(Tagger.load().tag_many, sent)
        # An event with other entities than offline tagging finds is as bad as none.
        lost = sum(seen.get(n) != msgspec.to_builtins(each) for n, each in enumerate(expected))

        offline: Counter[tuple[str, str]] = Counter()
        for entities in expected:
            names = {entity.name: entity.type for entity in reversed(entities)}
            offline.update(each for each in names.items() if len(each[0]) <= MAX_NAME_LENGTH)
        report = await asyncio.to_thread(self._report)
        pairs: dict[object, tuple[int, int]] = {
            "posts": (report["posts"], len(sent)),
            "names": (report["names"], len(offline)),
        }
        for trend in report["top"]:
            name = trend["name"], trend["type"]
            pairs[name] = trend["count"], offline[name]
        miscounted = {figure: pair for figure, pair in pairs.items() if pair[0] != pair[1]}
        return lost, len(events) - len(seen), len(report["top"]), miscounted

    def _report(self) -> dict:
        return json.loads(self._processes["trends"].get("/api/trends?window=24h&limit=1000")[1])
