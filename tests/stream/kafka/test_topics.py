from aiokafka.admin import NewTopic
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from jadwal.stream.kafka import clients
from jadwal.stream.kafka.delivery import commit
from jadwal.stream.kafka.messages import Message, Parcel
from jadwal.stream.kafka.topics import ensure_topics
from tests import topics


async def test_missing_topics_are_created_and_existing_ones_kept(broker):
    async with clients.admin(broker) as admin:
        await admin.create_topics([NewTopic(broker.named("posts"), 2, 1)])
    counts = await ensure_topics(broker, "posts", "entities", "models")
    assert counts == {"posts": 2, "entities": 6, "models": 1}


async def test_annotations_are_compacted_and_never_expire(broker):
    await ensure_topics(broker, "annotations")
    topic = ConfigResource(ConfigResourceType.TOPIC, broker.named("annotations"))
    async with clients.admin(broker) as admin:
        [response] = await admin.describe_configs([topic])
    configs = {entry[0]: entry[1] for entry in response.resources[0][4]}
    assert (configs["cleanup.policy"], configs["retention.ms"]) == ("compact", "-1")


async def test_a_parcel_larger_than_a_kafka_batch_arrives_whole_and_in_order(broker):
    await ensure_topics(broker, "posts")
    values = [b"%07d" % number * 1000 for number in range(500)]
    parcel = Parcel(broker.named("posts"), [Message(None, value) for value in values], partition=7)
    async with clients.producer(broker, "writer") as producer:
        await commit(producer, [parcel])
    records = await topics.read(broker, "posts", at_least=500)
    assert [record.value for record in records] == values
    assert {record.partition for record in records} == {1}
