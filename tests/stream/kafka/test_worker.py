import asyncio
import json
import re
import socket
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from aiokafka.admin import NewTopic

from jadwal.stream.address import Address
from jadwal.stream.kafka import clients
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.kafka.messages import Message, Parcel
from jadwal.stream.kafka.sending import send
from jadwal.stream.kafka.topics import ensure_topics
from jadwal.stream.kafka.worker import work
from jadwal.stream.lifetime import alongside
from jadwal.stream.serving import Serving
from jadwal.stream.trends.counts import decode
from jadwal.tagger.tagger import Tagger
from tests import topics
from tests.waiting import eventually

TEXT = "وصل محمد صلاح إلى القاهرة"


def posts(count, text=TEXT):
    return [{"id": str(number), "text": text, "source": "x"} for number in range(count)]


@asynccontextmanager
async def working(broker):
    stop = asyncio.Event()
    async with alongside() as tasks:
        tasks.create_task(work(broker, Serving(Tagger.load()), Address(), stop))
        yield
        stop.set()


async def test_it_tags_counts_and_rejects_then_stops_cleanly(broker, spawn):
    await topics.write(broker, "posts", posts(30))
    await topics.write(broker, "posts", [b"\xff{broken", None, {"text": TEXT}], partition=2)
    worker = spawn("worker", "--port", 0, broker=broker)
    await topics.read(broker, "entities", at_least=31)
    await eventually(lambda: worker.metric("jadwal_posts_total") == 31)

    assert worker.get("/healthz") == (200, "ok\n")
    assert worker.metric("jadwal_entities_total", type="LOC") == 31
    assert worker.metric("jadwal_rejections_total") == worker.metric("jadwal_skipped_total") == 1
    assert worker.metric("jadwal_latency_seconds_count") == 33
    await eventually(lambda: worker.metric("jadwal_lag_posts") == 0)
    worker.terminate()
    assert worker.wait(60) == 0
    assert "Traceback" not in worker.log

    events = {
        record.key: json.loads(record.value) for record in await topics.read(broker, "entities")
    }
    assert len(events) == 31
    assert [entity["text"] for entity in events[b"x:7"]["entities"]] == ["محمد صلاح", "القاهرة"]
    counts = [decode(record.value) for record in await topics.read(broker, "counts")]
    assert sum(sum(each.posts) for each in counts) == 31
    [rejected] = await topics.read(broker, "rejected")
    place = dict(rejected.headers)["place"].decode()
    assert rejected.value == b"\xff{broken"
    assert re.fullmatch(rf"{broker.prefix}\.posts/2@\d+", place)
    assert f"\n{place}: " in worker.log


async def test_an_event_too_large_for_its_topic_is_rejected_and_the_rest_go_on(broker):
    small = {"max.message.bytes": "20000"}
    async with clients.admin(broker) as admin:
        await admin.create_topics([NewTopic(broker.named("entities"), 2, 1, topic_configs=small)])
    large = {"id": "large", "text": f"{TEXT}. " * 200}
    await topics.write(broker, "posts", [*posts(300), large, *posts(1)], partition=5)
    async with working(broker):
        events = await topics.read_json(broker, "entities", at_least=301)
        [rejected] = await topics.read(broker, "rejected", at_least=1)
    assert [event["id"] for event in events] == [*map(str, range(300)), "0"]
    assert json.loads(rejected.value) == large
    assert dict(rejected.headers)["reason"] == b"too_large"
    assert dict(rejected.headers)["place"].endswith(b"posts/5@300")


async def test_an_unreadable_record_at_the_brokers_limit_is_cut_to_fit(broker):
    await topics.write(broker, "posts", [b"x" * 1_048_400, *posts(1)], partition=0)
    async with working(broker):
        await topics.read(broker, "entities", at_least=1)
        [rejected] = await topics.read(broker, "rejected", at_least=1)
    assert dict(rejected.headers)["cut-from"] == b"1048400"


async def test_a_post_that_sets_off_a_bug_is_rejected_alone(broker, monkeypatch):
    read = Tagger.read

    def faulty(tagger, texts):
        if "poison" in texts:
            raise IndexError("a bug")
        return read(tagger, texts)

    monkeypatch.setattr(Tagger, "read", faulty)
    await topics.write(broker, "posts", [*posts(9), {"text": "poison"}, *posts(4)], partition=0)
    async with working(broker):
        events = await topics.read_json(broker, "entities", at_least=13)
        [rejected] = await topics.read(broker, "rejected", at_least=1)
    assert "".join(event["id"] for event in events) == "0123456780123"
    assert dict(rejected.headers)["reason"] == b"fault"
    assert dict(rejected.headers)["place"].endswith(b"@9")


async def test_the_counts_fit_a_topic_that_takes_only_small_messages(broker):
    small = {"max.message.bytes": "2000"}
    async with clients.admin(broker) as admin:
        await admin.create_topics([NewTopic(broker.named("counts"), 1, 1, topic_configs=small)])
    sent = [post | {"source": f"source {post['id']}"} for post in posts(200)]
    await topics.write(broker, "posts", sent, partition=0)
    async with working(broker):
        await topics.read(broker, "entities", at_least=200)
    counts = [decode(record.value) for record in await topics.read(broker, "counts")]
    assert sum(sum(each.posts) for each in counts) == 200


async def test_posts_of_an_aborted_transaction_are_not_tagged(broker):
    await ensure_topics(broker, "posts")
    async with clients.producer(broker, "writer") as producer:
        await producer.begin_transaction()
        aborted = Message(None, b'{"id": "aborted", "text": ""}')
        await send(producer, [Parcel(broker.named("posts"), [aborted], partition=0)])
        await producer.abort_transaction()
    await topics.write(broker, "posts", posts(1), partition=0)
    async with working(broker):
        events = await topics.read_json(broker, "entities", at_least=1)
    assert [event["id"] for event in events] == ["0"]


async def test_the_documented_subscriber_prints_each_name(broker, tmp_path):
    page = (Path(__file__).parents[3] / "docs/events.md").read_text()
    example = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    await topics.write(broker, "posts", posts(1))
    async with working(broker):
        await topics.read(broker, "entities", at_least=1)
    subscriber = await asyncio.create_subprocess_exec(
        sys.executable,
        "-c",
        example,
        broker.servers,
        broker.named("entities"),
        stdout=subprocess.PIPE,
    )
    try:
        lines = [(await subscriber.stdout.readline()).decode() for _ in range(2)]
    finally:
        subscriber.kill()
        await subscriber.wait()
    assert lines == ["PER محمد صلاح\n", "LOC القاهرة\n"]


def test_an_unreachable_broker_is_one_line(spawn):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        worker = spawn("worker", "--port", 0, broker=Broker(address))
        assert worker.wait(120) == 1
    [line] = worker.log.splitlines()
    assert line.startswith(f"Error: cannot connect to Kafka at {address}")
