"""Shares a topic's partitions among the workers, and runs a task for each of this one's."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from aiokafka import AIOKafkaConsumer, ConsumerRebalanceListener, TopicPartition

from jadwal.stream.health import Progress
from jadwal.stream.kafka import clients
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.lifetime import alongside

#: The work on one partition, which is to end soon after its event is set.
Duty = Callable[[TopicPartition, asyncio.Event], Coroutine[Any, Any, None]]

#: How long a dead worker keeps its partitions: the least that a broker allows by default.
SESSION_SECONDS = 6
#: How long a duty has to finish its batch. One that is cut short is redone by the next owner.
HANDOVER_SECONDS = 4


async def share(
    broker: Broker, topic: str, group: str, duty: Duty, progress: Progress, stop: asyncio.Event
) -> None:
    """Be a member of the group until `stop` is set. The member itself reads no record."""
    async with (
        clients.consumer(
            broker,
            group=group,
            session_timeout_ms=1000 * SESSION_SECONDS,
            heartbeat_interval_ms=500,
            rebalance_timeout_ms=1000 * (SESSION_SECONDS + HANDOVER_SECONDS),
            metadata_max_age_ms=30_000,
        ) as member,
        alongside(_watch(member, TopicPartition(broker.named(topic), 0), progress)) as tasks,
    ):
        duties = _Duties(member, duty, tasks)
        member.subscribe([broker.named(topic)], listener=duties)
        await stop.wait()
        await duties.close()


async def _watch(member: AIOKafkaConsumer, partition: TopicPartition, progress: Progress) -> None:
    while True:
        async with clients.deadline("stay in the consumer group"):
            # The first waits out a rebalance, and the second needs the coordinator's answer.
            await member.getmany()
            await member.committed(partition)
        progress.beat()
        await asyncio.sleep(1)


class _Duties(ConsumerRebalanceListener):  # type: ignore[misc]
    def __init__(self, member: AIOKafkaConsumer, duty: Duty, tasks: asyncio.TaskGroup):
        self._member, self._duty, self._tasks = member, duty, tasks
        self._running: list[asyncio.Task[None]] = []
        self._revoked = asyncio.Event()
        self._closed = False

    def on_partitions_assigned(self, assigned: Iterable[TopicPartition]) -> None:
        self._member.pause(*assigned)
        if not self._closed:
            self._revoked = asyncio.Event()
            self._running = [
                self._tasks.create_task(self._duty(partition, self._revoked))
                for partition in sorted(assigned)
            ]

    async def on_partitions_revoked(self, revoked: Iterable[TopicPartition]) -> None:
        self._revoked.set()
        if running := self._running:
            await asyncio.wait(running, timeout=HANDOVER_SECONDS)
            for task in running:
                task.cancel()
            await asyncio.wait(running)

    async def close(self) -> None:
        self._closed = True
        await self.on_partitions_revoked(())
