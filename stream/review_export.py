"""Turns saved events, or the review topic, into a file of tasks for a labelling tool."""

import asyncio
import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import msgspec

from jadwal.stream.kafka import replay
from jadwal.stream.kafka.annotations import Annotations
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.records import Event
from jadwal.stream.review import least_certain
from jadwal.tagger.adaptation import ledger
from jadwal.tagger.adaptation.review import Novelty, doccano_task, label_studio_task
from jadwal.tagger.adaptation.store import Store
from jadwal.tagger.annotations import Corpus, Problem
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.textfile import read_lines

log = logging.getLogger(__name__)

#: A place, and the JSON that lies there.
Line = tuple[str, bytes | str]


def export_tasks(
    files: Sequence[Path], broker: Broker | None, models: Path | None, tool: str, count: int
) -> tuple[bytes, bool]:
    """The tasks as the tool imports them, and whether every event could be read."""
    labelled = set(ledger.read(Store(models))) if models and Store.is_at(models) else set()
    queued: list[Line] = []
    if broker:
        labelled.update(asyncio.run(Annotations.read(broker)).ledger())
        queued = [] if files else asyncio.run(_queue(broker))
    saved = (
        (f"{path}:{at}", line) for path in files for at, line in enumerate(read_lines(path), 1)
    )
    problems: list[Problem] = []
    events = least_certain(_events(chain(queued, saved), problems), count, Novelty(), labelled)
    if problems and not events:
        raise JadwalError(f"{problems[0]}; give the events that `jadwal tag` writes")
    Corpus(problems=problems).report()
    log.info("Posts to review: %d", len(events))
    if tool == "doccano":
        tasks = [doccano_task(event.text, event.entities, event.model) for event in events]
        return msgspec.json.Encoder().encode_lines(tasks), not problems
    tasks = [label_studio_task(event.text, event.entities, event.model) for event in events]
    return msgspec.json.format(msgspec.json.encode(tasks)) + b"\n", not problems


async def _queue(broker: Broker) -> list[Line]:
    records = replay.read_to_end(broker, "review")
    return [(f"{it.topic}/{it.partition}@{it.offset}", it.value or b"") async for it in records]


def _events(lines: Iterable[Line], problems: list[Problem]) -> Iterator[Event]:
    decoder = msgspec.json.Decoder(Event)
    for place, line in lines:
        try:
            if line.strip():
                yield decoder.decode(line)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            problems.append(Problem(place, f"it is not an event ({error})"))
