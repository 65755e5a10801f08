"""Reads back the posts that were sent last, so that a restarted ingest knows their repeats."""

import time

from aiokafka import TopicPartition

from jadwal.stream.kafka import clients
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.replay import behind
from jadwal.stream.kafka.topics import ensure_topics
from jadwal.stream.records import Post
from jadwal.stream.sources.record import read_records

#: More than five minutes of X's stream at 100 posts a second, which is the longest replay.
LATEST_OFFSETS = 48_000


async def latest_posts(broker: Broker) -> list[Post]:
    count = (await ensure_topics(broker, "posts"))["posts"]
    partitions = [TopicPartition(broker.named("posts"), number) for number in range(count)]
    posts: list[Post] = []
    async with clients.consumer(broker, fetch_max_wait_ms=100) as consumer:
        consumer.assign(partitions)
        async with clients.deadline("find the latest posts"):
            starts = await consumer.beginning_offsets(partitions)
            ends = await consumer.end_offsets(partitions)
        for partition, end in ends.items():
            consumer.seek(partition, max(starts[partition], end - LATEST_OFFSETS // count))
        began = time.time()
        while await behind(consumer, ends):
            records = await clients.poll(consumer, began, seconds=0.05)
            posts += read_records([record.value or b"" for record in records], str).posts
    return posts
