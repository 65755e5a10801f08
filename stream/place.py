"""Where a command finds the models and annotations: a store, and the topics if it has a broker."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from jadwal.stream.kafka import annotations, models
from jadwal.stream.kafka.broker import Broker
from jadwal.tagger.adaptation import ledger
from jadwal.tagger.adaptation.store import Store
from jadwal.tagger.adaptation.verdict import Verdict, settle

log = logging.getLogger(__name__)

Result = TypeVar("Result")


@dataclass(frozen=True)
class Place:
    store: Store
    broker: Broker | None

    def look(self, read: Callable[[Store], Result]) -> Result:
        """Read the store once it has the published models."""
        if self.broker:
            asyncio.run(models.pull(self.broker, self.store))
        return read(self.store)

    def apply(self, change: Callable[[Store], Result]) -> Result:
        """Change the store once it has the published models, and publish the change."""
        if self.broker is None:
            return change(self.store)
        published = asyncio.run(models.pull(self.broker, self.store))
        result = change(self.store)
        asyncio.run(models.push(self.broker, self.store, published))
        return result

    def take(self, files: Sequence[Path]) -> bool:
        """Keep the files' annotations, and tell whether all of them were sound.

        With a broker, the store and the topic each get what only the other had.
        """
        from jadwal.tagger.adaptation import round
        from jadwal.tagger.adaptation.base import Base

        read = [round.read_export(path, time.time()) for path in files]
        base, published = Base.load(), annotations.Annotations()
        if self.broker:
            published = asyncio.run(annotations.Annotations.read(self.broker))
            round.take(self.store, published.exports, base)
        set_aside = round.take(self.store, [export for export, _ in read], base)
        if self.broker:
            known = {annotation.example for annotation in published.ledger().values()}
            news = [it for it in ledger.read(self.store).values() if it.example not in known]
            asyncio.run(annotations.publish(self.broker, news))
            log.info("Sent %d annotations to %s", len(news), self.broker.named(annotations.TOPIC))
        return not set_aside and not any(malformed for _, malformed in read)

    def adapt(self, posts: Sequence[str]) -> Verdict:
        """Run a round, and again if another has been promoted meanwhile."""
        from jadwal.tagger.adaptation import round
        from jadwal.tagger.adaptation.base import Base

        base = Base.load()
        while True:
            verdict = self.look(lambda store: round.judge(store, base, posts, again=True))
            if self.apply(partial(settle, verdict=verdict)):
                return verdict
