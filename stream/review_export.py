"""Turns saved posts, or the review topic, into a file of tasks for a labelling tool."""

import asyncio
import heapq
import logging
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

import msgspec

from jadwal.stream.kafka import replay
from jadwal.stream.kafka.annotations import Annotations
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.models import Published
from jadwal.stream.sources.batch import Batch
from jadwal.stream.sources.files import read_file
from jadwal.stream.sources.record import read_record
from jadwal.stream.unlabelled import texts_of
from jadwal.tagger.adaptation import ledger
from jadwal.tagger.adaptation.base import Base
from jadwal.tagger.adaptation.doubt import LONGEST_TEXT, most_doubtful
from jadwal.tagger.adaptation.store import Store
from jadwal.tagger.adaptation.tasks import doccano_task, label_studio_task
from jadwal.tagger.annotations import Corpus
from jadwal.tagger.annotations.stored import text_key
from jadwal.tagger.tagger import Tagger

log = logging.getLogger(__name__)

#: Of more posts than this, a sample of this size is weighed.
POOL = 50_000


def export_tasks(
    files: Sequence[str], broker: Broker | None, model: Path | None, tool: str, count: int
) -> tuple[bytes, bool]:
    """The tasks as the tool imports them, and whether every record could be read."""
    tagger = _published_tagger(broker) if broker and not model else Tagger.load(model)
    labelled = set(ledger.read(Store(model))) if model and Store.is_at(model) else set()
    batches: Iterable[Batch] = chain.from_iterable(map(read_file, files))
    if broker:
        labelled.update(asyncio.run(Annotations.read(broker)).ledger())
        batches = batches if files else asyncio.run(_queue(broker))
    skipped = Corpus()
    unlabelled = (
        it for it in texts_of(batches, skipped) if len(it) <= LONGEST_TEXT and it not in labelled
    )
    pool = list(dict.fromkeys(heapq.nsmallest(POOL, unlabelled, key=text_key)))
    texts = [pool[number] for number in most_doubtful(pool, tagger, count)]
    skipped.report()
    log.info("Chose %d posts to review, of %d", len(texts), len(pool))

    task = doccano_task if tool == "doccano" else label_studio_task
    tasks = [task(text, tagger.tag(text), tagger.version) for text in texts]
    if tool == "doccano":
        return msgspec.json.Encoder().encode_lines(tasks), not skipped.problems
    return msgspec.json.format(msgspec.json.encode(tasks)) + b"\n", not skipped.problems


def _published_tagger(broker: Broker) -> Tagger:
    published = asyncio.run(Published.read(broker))
    current = published.pointer.current if published.pointer else None
    return Base.load().tagger(current, published.version(current))


async def _queue(broker: Broker) -> list[Batch]:
    return [
        read_record(record.value or b"", f"{record.topic}/{record.partition}@{record.offset}")
        async for record in replay.read_to_end(broker, "review")
    ]
