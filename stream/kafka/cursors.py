"""Ingest's guarantee: a source's posts are sent once, however the process or the broker fails.

1. A batch's posts, the cursors after them and a numbered receipt are one transaction.
2. A list of sources has one transactional id. Starting a producer with it settles the transaction
   that an earlier one left open, and only then are the cursors read.
3. After a failed commit, the stored receipt says whether that batch went through.
"""

import hashlib
import uuid
from collections.abc import Sequence

from aiokafka import AIOKafkaProducer

from jadwal.stream.kafka import delivery
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.messages import Message, Parcel
from jadwal.stream.kafka.replay import read_to_end
from jadwal.tagger.errors import JadwalError


class Ledger:
    """`keys` are those of the sources' cursors, with None for a source that has none."""

    def __init__(self, broker: Broker, keys: Sequence[str | None]) -> None:
        self._broker = broker
        self._run = uuid.uuid4().hex
        # Two processes that each read a pipe have different posts, and must not fence each other.
        sources = "\n".join(sorted(filter(None, keys))) or self._run
        self.transactional_id = f"ingest-{hashlib.sha256(sources.encode()).hexdigest()[:16]}"
        #: How many of this run's transactions are known to be committed.
        self.commits = 0

    async def settle(self) -> dict[str, bytes]:
        """Learn how the last commit ended, and give the cursors. Call it on each new producer."""
        stored = {}
        async for record in read_to_end(self._broker, "cursors"):
            stored[(record.key or b"").decode(errors="replace")] = record.value
        receipt = stored.get(self.transactional_id)
        if receipt == self._receipt(self.commits + 1):
            self.commits += 1
        elif self.commits and receipt not in (None, self._receipt(self.commits)):
            raise JadwalError("another ingest has taken over these sources")
        return {key: cursor for key, cursor in stored.items() if cursor}

    async def commit(
        self, producer: AIOKafkaProducer, parcels: Sequence[Parcel], cursors: dict[str, bytes]
    ) -> None:
        entries = {**cursors, self.transactional_id: self._receipt(self.commits + 1)}
        messages = [Message(key.encode(), value) for key, value in entries.items()]
        await delivery.commit(producer, [*parcels, Parcel(self._broker.named("cursors"), messages)])
        self.commits += 1

    def _receipt(self, number: int) -> bytes:
        return f"{self._run}:{number}".encode()
