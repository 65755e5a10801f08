"""Reads a group's committed offset in a way that can be trusted.

aiokafka's own request is too old to wait for a transaction that is still being settled, and it
takes a coordinator that is still loading for "nothing committed", which would replay the topic.
This is version 7 of OffsetFetch (KIP-447, Kafka 2.5), with every error looked at.
"""

import asyncio
from typing import Any

from aiokafka import AIOKafkaClient, TopicPartition
from aiokafka.client import CoordinationType
from aiokafka.errors import KafkaError, for_code
from aiokafka.protocol.api import Request, RequestStruct, Response
from aiokafka.protocol.types import (
    Boolean,
    CompactArray,
    CompactString,
    Int16,
    Int32,
    Int64,
    Schema,
    TaggedFields,
)

UNSTABLE_OFFSET_COMMIT = 88
_TEXT, _TAGS = CompactString("utf-8"), ("tags", TaggedFields)


class _Answer(Response):  # type: ignore[misc]
    API_KEY, API_VERSION = 9, 7
    _partitions = CompactArray(
        ("partition", Int32),
        ("offset", Int64),
        ("leader_epoch", Int32),
        ("metadata", _TEXT),
        ("error_code", Int16),
        _TAGS,
    )
    SCHEMA = Schema(
        ("throttle_time_ms", Int32),
        ("topics", CompactArray(("topic", _TEXT), ("partitions", _partitions), _TAGS)),
        ("error_code", Int16),
        _TAGS,
    )


class _Question(RequestStruct):  # type: ignore[misc]
    API_KEY, API_VERSION, FLEXIBLE_VERSION = 9, 7, True
    RESPONSE_TYPE = _Answer
    SCHEMA = Schema(
        ("group", _TEXT),
        ("topics", CompactArray(("topic", _TEXT), ("partitions", CompactArray(Int32)), _TAGS)),
        ("require_stable", Boolean),
        _TAGS,
    )


class _StableOffsetFetch(Request[_Question]):  # type: ignore[misc]
    API_KEY = 9

    def __init__(self, group: str, partition: TopicPartition):
        self._fields: Any = group, [(partition.topic, [partition.partition], {})], True, {}

    def build(self, request_struct_class: type[_Question]) -> _Question:
        return request_struct_class(*self._fields)


async def committed(client: AIOKafkaClient, group: str, partition: TopicPartition) -> int | None:
    """The offset to go on from, or None if the group has never committed one. Give a deadline."""
    while True:
        try:
            coordinator = await client.coordinator_lookup(CoordinationType.GROUP, group)
            answer = await client.send(coordinator, _StableOffsetFetch(group, partition))
            if answer.error_code:
                raise for_code(answer.error_code)(group)
            [(_, [(_, offset, _, _, error_code, _)], _)] = answer.topics
            if not error_code:
                return offset if offset >= 0 else None
            if error_code != UNSTABLE_OFFSET_COMMIT:
                raise for_code(error_code)(partition.topic)
        except KafkaError as error:
            if not error.retriable:
                raise
        await asyncio.sleep(0.1)
