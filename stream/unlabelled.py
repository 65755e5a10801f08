"""Unlabelled posts for adaptation's second pass, from files or from the end of `entities`."""

import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from aiokafka import TopicPartition

from jadwal.stream.kafka import clients
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.topics import ensure_topics
from jadwal.stream.sources.batch import Batch
from jadwal.stream.sources.files import read_file
from jadwal.stream.sources.record import read_records
from jadwal.tagger.annotations import Corpus, Problem

#: The second pass takes this many of the latest posts, and this many characters of each.
POSTS, CHARACTERS = 10_000, 500


def texts_of(batches: Iterable[Batch], skipped: Corpus) -> Iterator[str]:
    """The posts' texts. What could not be read is noted in `skipped`."""
    for batch in batches:
        skipped.problems += [Problem(it.place, it.detail) for it in batch.rejections]
        yield from (post.text for post in batch.posts)


def from_files(files: Sequence[str], skipped: Corpus) -> list[str]:
    return _latest(texts_of((batch for file in files for batch in read_file(file)), skipped))


async def from_topic(broker: Broker) -> list[str]:
    count = (await ensure_topics(broker, "entities"))["entities"]
    partitions = [TopicPartition(broker.named("entities"), number) for number in range(count)]
    values = []
    async with clients.consumer(broker, fetch_max_wait_ms=100) as consumer:
        consumer.assign(partitions)
        async with clients.deadline("read the latest events"):
            starts = await consumer.beginning_offsets(partitions)
            ends, began = await consumer.end_offsets(partitions), time.time()
            for partition in partitions:
                consumer.seek(partition, max(starts[partition], ends[partition] - POSTS // count))
            while any([await consumer.position(each) < ends[each] for each in partitions]):
                values += [
                    record.value or b"" for record in await clients.poll(consumer, began, 0.1)
                ]
    return _latest(post.text for post in read_records(values, str).posts)


def _latest(texts: Iterable[str]) -> list[str]:
    # Copies of one post are no evidence that a name is tagged consistently.
    return list(dict.fromkeys(deque((text[:CHARACTERS] for text in texts), POSTS)))
