"""The models topic, which carries a store's versions and its pointer between machines.

A version travels in pieces, keyed `ID/NUMBER`, ahead of the pointer that names it, keyed `current`.
"""

import logging
import re
from collections import defaultdict
from contextlib import suppress

from aiokafka import ConsumerRecord

from jadwal.stream.kafka import clients, replay
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.messages import Message, Parcel
from jadwal.stream.kafka.retention import keep_for_good
from jadwal.stream.kafka.sending import send
from jadwal.stream.kafka.topics import size_limits
from jadwal.tagger.adaptation import version as versions
from jadwal.tagger.adaptation.pointer import Pointer
from jadwal.tagger.adaptation.store import Store
from jadwal.tagger.adaptation.version import Version
from jadwal.tagger.errors import JadwalError

log = logging.getLogger(__name__)

TOPIC = "models"
_POINTER_KEY = b"current"
_PIECE_KEY = re.compile(rb"([0-9a-f]{8})/(\d{1,6})")
_ROOM_FOR_KEY = 64


class Published:
    """What the topic has said so far. `pointer` is the last one that named a whole version."""

    def __init__(self) -> None:
        self.pointer: Pointer | None = None
        self.ends_damaged = False
        self.pieces: dict[str, dict[int, bytes]] = defaultdict(dict)
        self._read: dict[int, int] = {}

    @classmethod
    async def read(cls, broker: Broker) -> "Published":
        published = cls()
        async for record in replay.read_to_end(broker, TOPIC):
            try:
                published.absorb(record)
            except JadwalError as error:
                log.warning("Passed over a record of %s: %s", record.topic, error)
        return published

    def absorb(self, record: ConsumerRecord) -> None:
        """Take in a record, unless it has been seen before. A damaged model raises JadwalError."""
        if record.offset <= self._read.get(record.partition, -1):
            return
        self._read[record.partition] = record.offset
        if piece := _PIECE_KEY.fullmatch(record.key or b""):
            if record.value is None:
                self.pieces.pop(piece[1].decode(), None)
            else:
                self.pieces[piece[1].decode()][int(piece[2])] = record.value
        elif record.key == _POINTER_KEY:
            self.ends_damaged = True
            pointer = Pointer.decode(record.value or b"", f"{record.topic}@{record.offset}")
            self.version(pointer.current)
            self.pointer, self.ends_damaged = pointer, False

    def content(self, id: str) -> bytes:
        return b"".join(piece for _, piece in sorted(self.pieces.get(id, {}).items()))

    def version(self, id: str | None) -> Version:
        return versions.BASE if id is None else versions.decode(self.content(id), id)

    def whole_ids(self) -> set[str]:
        ids = set()
        for id in self.pieces:
            with suppress(JadwalError):
                self.version(id)
                ids.add(id)
        return ids


async def pull(broker: Broker, store: Store) -> Published:
    """Give the store the topic's versions, and its pointer if that is the later one."""
    published = await Published.read(broker)
    with store.locked():
        for id in published.whole_ids() - store.whole_ids():
            store.put(published.content(id))
        pointer = published.pointer
        if pointer and pointer.changed > store.pointer().changed:
            store.version(pointer.current)
            store.point(pointer)
    return published


async def push(broker: Broker, store: Store, published: Published) -> None:
    """Publish how the store differs from what `pull` found."""
    await keep_for_good(broker, TOPIC)
    limit = (await size_limits(broker, TOPIC))[TOPIC]
    if messages := _changes(store, published, limit - _ROOM_FOR_KEY):
        async with clients.producer(broker) as producer, clients.deadline("publish the model"):
            await send(producer, [Parcel(broker.named(TOPIC), messages, 0, limit)])


def _changes(store: Store, published: Published, size: int) -> list[Message]:
    whole = published.whole_ids()
    with store.locked():
        pointer = store.pointer()
        contents = {id: store.content(id) for id in sorted(store.whole_ids() - whole)}

    def deletions(ids: set[str]) -> list[Message]:
        return [Message(_key(id, it), None) for id in ids for it in published.pieces.get(id, ())]

    # Pieces that were left by a publisher that died may have been cut to another size.
    messages = deletions(set(contents))
    for id, content in contents.items():
        starts = enumerate(range(0, len(content), size))
        messages += [Message(_key(id, it), content[start : start + size]) for it, start in starts]
    if pointer.changed and (pointer != published.pointer or published.ends_damaged):
        messages.append(Message(_POINTER_KEY, pointer.encode()))
    return messages + deletions(whole - store.ids())


def _key(id: str, piece: int) -> bytes:
    return f"{id}/{piece}".encode()
