import random

import pytest
from aiokafka.admin import NewTopic

from jadwal.stream.kafka import clients
from jadwal.stream.kafka.delivery import commit
from jadwal.stream.kafka.messages import Message, Parcel, dead_letter
from jadwal.stream.kafka.topics import size_limits
from jadwal.stream.records import Rejection
from tests import topics


@pytest.mark.parametrize("topic_limit", [4000, 100_000])
async def test_any_mix_of_messages_within_a_topics_limit_is_accepted(broker, topic_limit):
    configs = {"max.message.bytes": str(topic_limit)}
    async with clients.admin(broker) as admin:
        await admin.create_topics([NewTopic(broker.named("rejected"), 1, 1, topic_configs=configs)])
    await topics.read(broker, "rejected")
    limit = (await size_limits(broker, "rejected"))["rejected"]
    draw = random.Random(topic_limit)

    def message():
        size = draw.choice([0, 1, draw.randrange(200), draw.randrange(limit), limit])
        if draw.random() < 0.7:
            return Message(None, bytes(size))
        words = "😍" * draw.choice([1, 5000])
        return dead_letter(Rejection(words, "malformed", words, bytes(2 * size)), limit=limit)

    messages = [message() for _ in range(150)] + [Message(None, b"")] * 5000
    async with clients.producer(broker, "writer") as producer:
        await commit(producer, [Parcel(broker.named("rejected"), messages, limit=limit)])
    records = await topics.read(broker, "rejected", at_least=len(messages))
    assert [record.value for record in records] == [each.value for each in messages]
