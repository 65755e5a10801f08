"""The sidecar: `annotations` to `models`.

It keeps no state that the two topics lack. Each round reads them from their start, so a sidecar
that was killed at any point, or has lost its disk, goes on from what they hold.
"""

import asyncio
import logging
from functools import partial

from prometheus_client import CollectorRegistry, Counter

from jadwal.stream import unlabelled
from jadwal.stream.address import Address
from jadwal.stream.health import Progress
from jadwal.stream.kafka import annotations, models, replay
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.retrying import keep_trying
from jadwal.stream.kafka.topics import ensure_topics
from jadwal.stream.lifetime import alongside
from jadwal.stream.metrics import new_registry
from jadwal.stream.rounds import Rounds
from jadwal.stream.server import serve
from jadwal.tagger.adaptation.store import Store
from jadwal.tagger.adaptation.verdict import Request, settle
from jadwal.tagger.annotations import Corpus, Problem
from jadwal.tagger.errors import JadwalError

log = logging.getLogger(__name__)


async def retrain(
    broker: Broker, store: Store, interval: float, address: Address, stop: asyncio.Event
) -> None:
    """Adapt when annotations arrive, at most once in `interval` seconds, until `stop` is set."""
    registry, progress = new_registry(), Progress()
    sidecar = Sidecar(broker, store, registry)
    await ensure_topics(broker, annotations.TOPIC, models.TOPIC)
    async with (
        serve(address, registry, progress),
        alongside(keep_trying(partial(sidecar.listen, progress), stop), sidecar.learn(interval)),
    ):
        await stop.wait()


class Sidecar:
    def __init__(self, broker: Broker, store: Store, registry: CollectorRegistry) -> None:
        self._broker, self._store, self._rounds = broker, store, Rounds(registry)
        self._rejected = Counter(
            "jadwal_retrain_rejected_annotations", "Records that are malformed.", registry=registry
        )
        self._reported: set[Problem] = set()
        self._news = asyncio.Event()
        self._news.set()

    async def listen(self, progress: Progress) -> None:
        """Notice that annotations have arrived."""
        async for records in replay.follow(self._broker, annotations.TOPIC):
            progress.beat()
            if records:
                self._news.set()

    async def learn(self, interval: float) -> None:
        while await self._news.wait():
            self._news.clear()
            try:
                await self._round()
            except (JadwalError, OSError) as error:
                self._rounds.count_failure(error)
                self._news.set()
            await asyncio.sleep(interval)

    async def _round(self) -> None:
        found = await annotations.Annotations.read(self._broker)
        self._report(found.problems)
        await models.pull(self._broker, self._store)
        posts = await unlabelled.from_topic(self._broker)
        request = Request(str(self._store.folder), found.exports, posts=posts)
        verdict = await self._rounds.judge(request)
        # A name may have been added, or the model rolled back, from another machine meanwhile.
        published = await models.pull(self._broker, self._store)
        settled = settle(self._store, verdict)
        await models.push(self._broker, self._store, published)
        if settled:
            self._rounds.count(verdict)
        else:
            self._news.set()

    def _report(self, problems: list[Problem]) -> None:
        fresh = [problem for problem in problems if problem not in self._reported]
        self._reported.update(fresh)
        self._rejected.inc(len(fresh))
        Corpus(problems=fresh).report()
