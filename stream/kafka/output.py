"""What a batch of records from `posts` turns into: events, counts, dead letters and doubts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import msgspec
from aiokafka import ConsumerRecord

from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.messages import Message, Parcel, dead_letter, post_key
from jadwal.stream.metrics import FAULT, TOO_LARGE
from jadwal.stream.records import Event
from jadwal.stream.review import Sampler
from jadwal.stream.sources.batch import Batch
from jadwal.stream.sources.record import read_record, read_records
from jadwal.stream.step import Tagged, tag_posts
from jadwal.stream.trends.counts import count_messages
from jadwal.tagger.tagger import Tagger

TOPICS = ("entities", "counts", "rejected", "review")

_encode = msgspec.json.Encoder().encode


@dataclass(frozen=True)
class Output:
    """The parcels to commit together, and what to count once they are."""

    parcels: list[Parcel]
    batch: Batch
    tagged: Tagged


@dataclass(frozen=True)
class Processor:
    """For one partition. `limits` has the size limit of each of `TOPICS`."""

    broker: Broker
    limits: Mapping[str, int]
    sampler: Sampler

    def process(self, records: Sequence[ConsumerRecord], tagger: Tagger) -> list[Output]:
        """One output, unless a record sets off a fault in Jadwal.

        That record is then found by halving, and rejected, or it would stop every worker in turn.
        """
        try:
            batch = read_records([r.value or b"" for r in records], lambda i: _place(records[i]))
            return [self._output(records, batch, tagger)]
        except MemoryError:
            raise
        except Exception as error:
            if half := len(records) // 2:
                return self.process(records[:half], tagger) + self.process(records[half:], tagger)
            batch, detail = Batch(), f"it set off a fault in Jadwal: {error!r}"
            batch.reject(_place(records[0]), FAULT, detail, records[0].value or b"")
            return [self._output(records, batch, tagger)]

    def _output(self, records: Sequence[ConsumerRecord], batch: Batch, tagger: Tagger) -> Output:
        tagged = tag_posts(tagger, batch.posts)
        named, limits = self.broker.named, self.limits
        events, published, limit = [], [], limits["entities"]
        for event in tagged.events:
            key, value = post_key(event.source, event.id), _encode(event)
            if (size := len(key) + len(value)) <= limit:
                events.append(event)
                published.append(Message(key, value))
            else:
                record = _record_of(event, records)
                detail = f"its event has {size:,} bytes, and {named('entities')} takes {limit:,}"
                batch.reject(_place(record), TOO_LARGE, detail, record.value)
        counts = count_messages(events, limit=limits["counts"])
        messages = {
            "entities": published,
            "counts": [Message(None, value) for value in counts],
            "rejected": _dead_letters(batch, records, limits["rejected"]),
            "review": _for_review(self.sampler.sample(events, tagger), limits["review"]),
        }
        # Following the input's partition keeps the order of each key without hashing it again.
        partitions = dict.fromkeys(TOPICS, records[0].partition) | {"counts": 0}
        parcels = [Parcel(named(t), messages[t], partitions[t], limits[t]) for t in TOPICS]
        return Output(parcels, batch, msgspec.structs.replace(tagged, events=events))


def _for_review(events: Sequence[Event], limit: int) -> list[Message]:
    pairs = [(post_key(event.source, event.id), _encode(event)) for event in events]
    return [Message(key, value) for key, value in pairs if len(key) + len(value) <= limit]


def _place(record: ConsumerRecord) -> str:
    return f"{record.topic}/{record.partition}@{record.offset}"


def _record_of(event: Event, records: Sequence[ConsumerRecord]) -> ConsumerRecord:
    return next(
        record
        for record in records
        for post in read_record(record.value or b"", _place(record)).posts
        if (post.source, post.id, post.text) == (event.source, event.id, event.text)
    )


def _dead_letters(batch: Batch, records: Sequence[ConsumerRecord], limit: int) -> list[Message]:
    if not batch.rejections:
        return []
    keys = {_place(record): record.key for record in records}
    return [dead_letter(each, keys.get(each.place), limit) for each in batch.rejections]
