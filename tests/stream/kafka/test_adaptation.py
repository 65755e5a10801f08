"""The sidecar, the two topics that it joins, and the workers that follow it."""

import asyncio
import json
from contextlib import asynccontextmanager

from aiokafka.admin import NewTopic
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType
from prometheus_client import CollectorRegistry

from jadwal.stream import unlabelled
from jadwal.stream.address import Address
from jadwal.stream.kafka import clients, models
from jadwal.stream.kafka.annotations import Annotations
from jadwal.stream.kafka.messages import Message, Parcel
from jadwal.stream.kafka.sending import send
from jadwal.stream.kafka.worker import work
from jadwal.stream.lifetime import alongside
from jadwal.stream.serving import Serving
from jadwal.stream.swapping import kept_current
from jadwal.tagger.adaptation.pointer import FORMAT, Pointer
from jadwal.tagger.adaptation.store import Store
from jadwal.tagger.adaptation.version import Names
from tests import desk, topics
from tests.waiting import eventually

CLUB = [(desk.CLUBS[0], "ORG")]


async def jadwal(broker, *arguments):
    return await asyncio.to_thread(desk.jadwal, *arguments, broker=broker)


@asynccontextmanager
async def following(broker):
    """What a worker serves, and its count of swaps and refusals."""
    serving, registry = Serving.load(None, 0), CollectorRegistry()
    async with kept_current(serving, registry, asyncio.Event(), broker):
        yield (
            serving,
            lambda it: registry.get_sample_value("jadwal_model_swaps_total", {"outcome": it}),
        )


async def create(broker, name, **configs):
    settings = {key.replace("_", "."): value for key, value in configs.items()}
    async with clients.admin(broker) as admin:
        await admin.create_topics([NewTopic(broker.named(name), 1, 1, topic_configs=settings)])


def rounds(sidecar, outcome):
    return sidecar.metric("jadwal_retrain_rounds_total", outcome=outcome)


async def test_the_sidecar_learns_through_a_kill_and_a_rollback_holds(broker, spawn, tmp_path):
    def start():
        return spawn("retrain", "--interval", 0.1, "--port", 0, broker=broker, env=scratch)

    scratch = {"TMPDIR": str(tmp_path)}
    await topics.write(broker, "annotations", [*desk.records(desk.examples()), b"{oops"])
    killed = start()
    await eventually(lambda: killed.metric("jadwal_retrain_rejected_annotations_total") == 1)
    killed.kill()
    assert f"{broker.prefix}.annotations/0@80" in killed.log

    sidecar = start()
    async with following(broker) as (serving, _):
        await eventually(lambda: desk.names(serving.tagger) == CLUB, seconds=200)
        await eventually(lambda: rounds(sidecar, "promoted") == 1)
        assert sidecar.get("/healthz")[0] == 200
        assert sidecar.metric("jadwal_retrain_annotations") == 80

        assert (await jadwal(broker, "models", "rollback")).exit_code == 0
        await eventually(lambda: desk.names(serving.tagger) != CLUB)
        await topics.write(broker, "annotations", [b"{oops"])
        await asyncio.to_thread(sidecar.wait_for_log, "rollback holds")

        later = desk.export(tmp_path / "later.jsonl", desk.examples(20, desk.LATER_CLUBS))
        assert (await jadwal(broker, "review", "send", later)).exit_code == 0
        await eventually(lambda: desk.names(serving.tagger) == CLUB, seconds=200)
    sidecar.terminate()
    assert (sidecar.wait(60), "Traceback" in sidecar.log) == (0, False)


async def test_the_second_pass_gets_the_latest_distinct_posts(broker, monkeypatch):
    monkeypatch.setattr(unlabelled, "POSTS", 18)
    assert await unlabelled.from_topic(broker) == []
    await topics.write(broker, "entities", [{"text": it} for it in "ابتثث"], partition=2)
    assert await unlabelled.from_topic(broker) == ["ت", "ث"]


async def test_only_sound_and_new_annotations_are_sent(broker, tmp_path):
    good = desk.export(tmp_path / "good.jsonl", desk.examples())
    bad = desk.export(tmp_path / "bad.jsonl", desk.retyped(desk.examples()))
    statuses = [(await jadwal(broker, "review", "send", it)).exit_code for it in (good, good, bad)]
    assert statuses == [0, 0, 1]
    assert len({record.key for record in await topics.read(broker, "annotations")}) == 80
    [export] = (await Annotations.read(broker)).exports
    assert export.examples == desk.examples()


async def test_a_topic_that_inherited_the_default_retention_is_kept_for_good(broker):
    await create(broker, "annotations", max_message_bytes="500000")
    await Annotations.read(broker)

    async with clients.admin(broker) as admin, asyncio.timeout(60):
        topic, settings = ConfigResource(ConfigResourceType.TOPIC, broker.named("annotations")), {}
        while settings.get("retention.ms") != "-1":
            [response] = await admin.describe_configs([topic])
            settings = {key: value for key, value, *_ in response.resources[0][-1]}
    assert settings["max.message.bytes"] == "500000"


async def test_a_later_worker_gets_a_model_that_came_in_pieces(broker, tmp_path):
    await create(broker, "models", max_message_bytes="2000", cleanup_policy="compact")
    labels = desk.export(tmp_path / "labels.jsonl", desk.examples())
    assert (await jadwal(broker, "adapt", labels, "--models", tmp_path / "store")).exit_code == 0
    assert len(await topics.read(broker, "models")) > 3
    assert len((await Annotations.read(broker)).ledger()) == 80
    async with following(broker) as (serving, _):
        assert serving.tagger.version == Store(tmp_path / "store").pointer().current
        assert desk.names(serving.tagger) == CLUB


async def test_a_damaged_model_is_refused_while_the_old_one_serves(broker, tmp_path):
    await jadwal(broker, "names", "add", desk.CLUBS[0], "--type", "ORG")
    store = Store.create(tmp_path)
    id = store.commit("cut", None, Names())
    damaged = [
        Message(f"{id}/0".encode(), store.content(id)[:-9]),
        Message(b"current", Pointer(FORMAT, id).encode()),
        Message(b"current", b"\xff"),
    ]
    async with following(broker) as (serving, count):
        async with clients.producer(broker) as producer:
            await send(producer, [Parcel(broker.named("models"), damaged, 0)])
        await eventually(lambda: count("refused") == 2)
        assert desk.names(serving.tagger) == CLUB
        await jadwal(broker, "names", "remove", desk.CLUBS[0])
        await eventually(lambda: desk.names(serving.tagger) == [])


async def test_stores_on_two_machines_share_their_changes_and_pruning(broker, tmp_path):
    await jadwal(broker, "names", "remove", "مصر", "--models", tmp_path / "one")
    await jadwal(broker, "names", "remove", "قطر", "--models", tmp_path / "two")
    await jadwal(broker, "models", "prune", "--keep", 0)
    published = await models.Published.read(broker)
    assert published.whole_ids() == {published.pointer.current}
    assert published.version(published.pointer.current).names.removed == ("مصر", "قطر")


async def test_a_swap_under_load_loses_and_repeats_no_event_and_feeds_review(broker):
    serving, stop, sent = Serving.load(None, 0), asyncio.Event(), 0
    texts = [desk.UNSEEN, *(example.text for example in desk.general())]

    async def write():
        nonlocal sent
        posts = [{"id": str(sent + at), "text": text} for at, text in enumerate(texts)]
        sent += len(posts)
        await topics.write(broker, "posts", posts)

    shipped = serving.tagger.version
    async with alongside() as tasks:
        tasks.create_task(work(broker, serving, Address(), stop, review_per_hour=10))
        await write()
        await topics.read(broker, "entities", at_least=sent)
        tasks.create_task(jadwal(broker, "names", "add", desk.CLUBS[0], "--type", "ORG"))
        while serving.tagger.version == shipped:
            await write()
            await asyncio.sleep(0.2)
        await write()
        events = await topics.read_json(broker, "entities", at_least=sent)
        stop.set()

    assert sorted(int(event["id"]) for event in events) == list(range(sent))
    found = {
        (event["model"], [(it["text"], it["type"]) for it in event["entities"]] == CLUB)
        for event in events
        if event["text"] == desk.UNSEEN
    }
    assert found == {(shipped, False), (serving.tagger.version, True)}
    tasks = json.loads((await jadwal(broker, "review", "export")).stdout)
    assert 5 <= len(tasks) <= 11
