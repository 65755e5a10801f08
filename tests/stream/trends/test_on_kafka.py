"""`jadwal trends` as a process, against Apache Kafka."""

import json
import signal
import time
from collections import Counter

import msgspec
from aiokafka import TopicPartition
from aiokafka.admin import RecordsToDelete

from jadwal.stream.kafka import clients
from jadwal.stream.kafka.broker import Broker, Sasl, Tls
from jadwal.stream.kafka.topics import ensure_topics
from jadwal.stream.trends.checkpoint import Piece
from jadwal.stream.trends.counts import count_messages
from jadwal.stream.trends.table import CHANGELOG
from tests import kafka_node, topics
from tests.stream.trends.mentions import event
from tests.waiting import eventually


async def commit(broker, *names, abort=False, times=1):
    """What a worker commits for a batch of one post a name; returns what should be counted."""
    await ensure_topics(broker, "counts", "entities")
    async with clients.producer(broker, "worker") as producer:
        for _ in range(times):
            events = [event(name, at=time.time()) for name in names]
            await producer.begin_transaction()
            for message in count_messages(events):
                await producer.send(broker.named("counts"), message, partition=0)
            await producer.send(broker.named("entities"), msgspec.json.encode(events[0]))
            await producer.flush()
            await (producer.abort_transaction() if abort else producer.commit_transaction())
    return Counter() if abort else Counter(names * times)


def top(process):
    status, body = process.get("/api/trends?window=24h")
    return {row["name"]: row["count"] for row in json.loads(body)["top"]} if status == 200 else None


async def shows(process, expected):
    """Waits for the latest name, so that a wrong count of the others fails at once."""
    await eventually(lambda: list(expected)[-1] in (top(process) or {}))
    assert top(process) == expected


async def checkpoint_saved(broker, past):
    async with clients.consumer(broker, CHANGELOG) as consumer:
        async for record in consumer:
            if Piece.of(record.key).offset > past:
                return


async def test_counts_are_exact_through_an_aborted_batch_a_crash_and_a_stall(broker, spawn):
    first = spawn("trends", "--port", 0, broker=broker)
    expected = await commit(broker, "مصر", "مصر", "تونس", times=30)
    await commit(broker, "مصر", "ملغاة", abort=True)
    expected += await commit(broker, "قطر")
    await shows(first, expected)
    await checkpoint_saved(broker, past=0)
    second = spawn("trends", "--port", 0, broker=broker)
    await eventually(lambda: second.get("/healthz")[0] == 200)
    expected += await commit(broker, "مصر", "لبنان")
    await eventually(lambda: [top(first), top(second)].count(expected) == 1)
    active, standby = (first, second) if top(first) else (second, first)
    assert standby.metric("jadwal_trend_mentions") == standby.metric("jadwal_trend_active") == 0

    active.send_signal(signal.SIGSTOP)
    expected += await commit(broker, "مصر", "عدن")
    await shows(standby, expected)
    active.send_signal(signal.SIGCONT)
    standby.kill()
    expected += await commit(broker, "مصر", "وهران")
    await shows(active, expected)
    assert active.metric("jadwal_trend_counted_posts_total") == expected.total()
    active.terminate()
    assert active.wait(60) == 0
    assert "Traceback" not in active.log


async def test_a_restart_needs_only_the_changelog(broker, spawn):
    first = spawn("trends", "--port", 0, broker=broker)
    expected = await commit(broker, "مصر", "مصر", "تونس")
    await shows(first, expected)
    await eventually(
        lambda: json.loads(first.get("/api/posts?name=%D9%85%D8%B5%D8%B1")[1])["posts"]
    )
    reports = {each["window"]: each for each in await topics.read_json(broker, "trends", 3)}
    assert [(row["name"], row["count"]) for row in reports["5m"]["top"]] == [*expected.items()]
    await checkpoint_saved(broker, past=0)
    first.terminate()
    await topics.write(broker, "counts", [b"not counts"])
    await forget(broker, "counts", before=2)
    second = spawn("trends", "--port", 0, broker=broker)
    expected += await commit(broker, "قطر")
    await shows(second, expected)
    assert "counts/0@2: not a counts message" in second.log
    second.terminate()
    assert second.wait(60) == 1


async def forget(broker, topic, before):
    """Delete a topic's first records, as retention would."""
    async with clients.admin(broker) as admin:
        await admin.delete_records(
            {TopicPartition(broker.named(topic), 0): RecordsToDelete(before)}
        )


async def test_it_signs_in_over_tls(own_kafka, spawn):
    user, password = kafka_node.USER, kafka_node.PASSWORD
    tls, sasl = Tls(own_kafka.certificate), Sasl("SCRAM-SHA-512", user, password)
    broker = Broker(own_kafka.addresses["SASL_SSL"], "secure-trends", tls, sasl)
    process = spawn(
        *("trends", "--port", 0, "--tls-ca", tls.ca, "--sasl", sasl.mechanism),
        broker=broker,
        env={"JADWAL_SASL_USERNAME": user, "JADWAL_SASL_PASSWORD": password},
    )
    await shows(process, await commit(broker, "مصر"))
    assert password not in process.log
