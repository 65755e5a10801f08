"""The annotations topic: a labelled text in each record, keyed by the text's hash."""

import asyncio
import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field

import msgspec
from aiokafka import ConsumerRecord

from jadwal.stream.kafka import clients, replay
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.delivery import commit
from jadwal.stream.kafka.messages import Message, Parcel
from jadwal.stream.kafka.retention import keep_for_good
from jadwal.stream.kafka.topics import size_limits
from jadwal.tagger.adaptation.ledger import Export, Ledger, news
from jadwal.tagger.annotations import Problem
from jadwal.tagger.annotations.documents import parse
from jadwal.tagger.annotations.stored import Stored, text_key
from jadwal.tagger.errors import JadwalError

TOPIC = "annotations"
#: Records that are fewer seconds apart count as one export, whose labels are screened together.
_GAP = 2.0


@dataclass
class Annotations:
    """All that the topic holds, in the order in which it arrived."""

    exports: list[Export] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @classmethod
    async def read(cls, broker: Broker) -> "Annotations":
        records = [record async for record in replay.read_to_end(broker, TOPIC)]
        await keep_for_good(broker, TOPIC)
        return await asyncio.to_thread(cls._of, records)

    @classmethod
    def _of(cls, records: list[ConsumerRecord]) -> "Annotations":
        deleted = {record.key: record.offset for record in records if record.value is None}
        annotations = cls()
        for record in sorted(records, key=lambda record: record.timestamp):
            if record.value is not None and record.offset > deleted.get(record.key, -1):
                annotations._add(record)
        return annotations

    def ledger(self) -> Ledger:
        """The latest annotation of each text."""
        ledger: Ledger = {}
        for export in self.exports:
            ledger |= {annotation.text: annotation for annotation in news(ledger, export)}
        return ledger

    def _add(self, record: ConsumerRecord) -> None:
        place, time = f"{record.topic}/{record.partition}@{record.offset}", record.timestamp / 1000
        corpus = parse(record.value.decode("utf-8-sig", "surrogateescape"), place)
        self.problems += corpus.problems
        if corpus.unknown_labels:
            labels = corpus.named_unknown_labels()
            self.problems.append(Problem(place, f"unknown labels, read as no name: {labels}"))
        if self.exports and time - self.exports[-1].time < _GAP:
            self.exports[-1].time = time
            self.exports[-1].examples += corpus.examples
        else:
            self.exports.append(Export(f"the annotations from {place}", time, corpus.examples))


async def publish(broker: Broker, annotations: Iterable[Stored]) -> None:
    """Send annotations in one transaction, so that no round sees a part of them."""
    limit = (await size_limits(broker, TOPIC))[TOPIC]
    messages = []
    for annotation in annotations:
        key, value = text_key(annotation.text).encode(), msgspec.json.encode(annotation)
        if len(key) + len(value) > limit:
            raise JadwalError(
                f"the text that begins {annotation.text[:30]!r} is too long for "
                f"{broker.named(TOPIC)}, which takes {limit:,} bytes; nothing was sent"
            )
        messages.append(Message(key, value))
    if messages:
        async with clients.producer(broker, f"{TOPIC}-{uuid.uuid4().hex}") as producer:
            await commit(producer, [Parcel(broker.named(TOPIC), messages, 0, limit)])
