import pytest
from aiokafka import TopicPartition

from jadwal.stream.kafka import clients, delivery, replay
from jadwal.stream.kafka.messages import Message, Parcel
from jadwal.stream.kafka.sending import send
from jadwal.stream.kafka.topics import ensure_topics


@pytest.fixture
async def partition(broker):
    await ensure_topics(broker, "posts", "entities")
    return TopicPartition(broker.named("posts"), 3)


def output(broker, *values):
    return [Parcel(broker.named("entities"), [Message(None, value) for value in values])]


async def published(broker):
    return [record.value async for record in replay.read_to_end(broker, "entities")]


async def test_a_new_claim_goes_on_from_the_last_commit_and_fences_the_old(broker, partition):
    async with delivery.claim(broker, "workers", partition) as old:
        assert old.start is None
        await old.commit(output(broker, b"first"), 7)
        async with delivery.claim(broker, "workers", partition) as new:
            assert new.start == 7
            with pytest.raises(clients.BrokerError):
                await old.commit(output(broker, b"stale"), 8)
            await new.commit(output(broker, b"second"), 8)
    assert await published(broker) == [b"first", b"second"]


async def test_a_transaction_left_open_is_undone_by_the_next_claim(broker, partition):
    async with delivery.claim(broker, "workers", partition) as old:
        await old.producer.begin_transaction()
        await send(old.producer, output(broker, b"unfinished"))
        await old.producer.send_offsets_to_transaction({partition: 5}, old.group)
        async with delivery.claim(broker, "workers", partition) as new:
            assert new.start is None
    assert await published(broker) == []


async def test_a_batch_is_not_committed_when_the_broker_refuses_part_of_it(broker, partition):
    async with delivery.claim(broker, "workers", partition) as claim:
        with pytest.raises(clients.BrokerError, match="TooLarge"):
            await claim.commit(output(broker, b"small", b"x" * 2_000_000), 2)
    async with delivery.claim(broker, "workers", partition) as claim:
        assert claim.start is None
    assert await published(broker) == []
