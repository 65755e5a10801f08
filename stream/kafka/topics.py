"""Our topics, and how the missing ones are created."""

import asyncio
from collections.abc import Mapping
from typing import NamedTuple

from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType
from aiokafka.errors import TopicAlreadyExistsError, for_code

from jadwal.stream.kafka import clients
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.messages import FRAMING_BYTES, MAX_MESSAGE_BYTES


class Layout(NamedTuple):
    partitions: int
    kept_for_good: bool = False
    configs: Mapping[str, str] = {}


# Kafka compacts only closed segments, and these topics are read whole at every start.
_COMPACTED_SOON = {
    "segment.bytes": str(4 * 2**20),
    "segment.ms": "3600000",
    "delete.retention.ms": "3600000",
}

#: A topic whose records must be read in the order written has one partition.
TOPICS = {
    "posts": Layout(6),
    "entities": Layout(6),
    "rejected": Layout(6),
    "review": Layout(6),
    "counts": Layout(1),
    "trends": Layout(1),
    "annotations": Layout(1, kept_for_good=True),
    "models": Layout(1, kept_for_good=True, configs=_COMPACTED_SOON),
    "cursors": Layout(1, kept_for_good=True, configs=_COMPACTED_SOON),
}


async def ensure_topics(
    broker: Broker, *names: str, layouts: Mapping[str, Layout] = TOPICS
) -> dict[str, int]:
    """Create those of the named topics that are missing, and give each one's partition count."""
    async with clients.admin(broker) as admin, clients.deadline("create the topics"):
        existing = await admin.list_topics()
        if missing := [name for name in names if broker.named(name) not in existing]:
            await _create(
                admin, [_new_topic(broker.named(name), layouts[name]) for name in missing]
            )
        while True:
            described = await admin.describe_topics([broker.named(name) for name in names])
            counts = {topic["topic"]: len(topic["partitions"]) for topic in described}
            if all(counts.values()):
                return {name: counts[broker.named(name)] for name in names}
            await asyncio.sleep(0.05)


async def size_limits(broker: Broker, *names: str) -> dict[str, int]:
    """The most bytes in one message of each topic; the default where the broker will not say."""
    asked = {"max.message.bytes": None}
    topics = [ConfigResource(ConfigResourceType.TOPIC, broker.named(n), asked) for n in names]
    async with clients.admin(broker) as admin, clients.deadline("read the topics' settings"):
        [response] = await admin.describe_configs(topics)
    limits = {
        topic: int(value) - FRAMING_BYTES
        for _, _, _, topic, configs in response.resources
        for _, value, *_ in configs
    }
    return {name: limits.get(broker.named(name), MAX_MESSAGE_BYTES) for name in names}


def _new_topic(name: str, layout: Layout) -> NewTopic:
    partitions, kept_for_good, others = layout
    configs = {"cleanup.policy": "compact", "retention.ms": "-1"} if kept_for_good else {}
    topic = NewTopic(name, partitions, 1, topic_configs={**configs, **others})
    # Kafka reads -1 as its default replication (KIP-464), but the constructor refuses it.
    topic.replication_factor = -1
    return topic


async def _create(admin: AIOKafkaAdminClient, topics: list[NewTopic]) -> None:
    response = await admin.create_topics(topics)
    for topic, code, message in response.topic_errors:
        if code not in (0, TopicAlreadyExistsError.errno):
            raise clients.BrokerError(
                f"cannot create the topic {topic}: {message or for_code(code).__name__}"
            )
