import asyncio
import json
import subprocess

import pytest

from jadwal.stream.address import Address
from jadwal.stream.kafka import delivery
from jadwal.stream.kafka.clients import BrokerError
from jadwal.stream.kafka.ingest import ingest
from jadwal.stream.sources import inbox
from jadwal.stream.sources.settings import SourceSettings
from jadwal.tagger import textfile
from jadwal.tagger.errors import JadwalError
from tests import topics
from tests.waiting import eventually


def save(path, count):
    path.write_text("".join(f'{{"id": {id}, "text": "Cairo"}}\n' for id in range(count)))
    return path


async def run(broker, *paths):
    names, address = [str(path) for path in paths], Address("127.0.0.1", 0)
    return await ingest(names, SourceSettings(), broker, address, asyncio.Event())


async def sent(broker):
    return sorted(int(post["id"]) for post in await topics.read_json(broker, "posts"))


@pytest.fixture
def small_batches(monkeypatch):
    """Many commits, with nothing but the cursors and receipts to prevent repeats."""
    monkeypatch.setattr(textfile, "CHUNK_BYTES", 300)
    monkeypatch.setattr(inbox, "CAPACITY", 1)
    monkeypatch.setattr("jadwal.stream.kafka.latest.LATEST_OFFSETS", 0)
    monkeypatch.setattr("jadwal.stream.kafka.retrying.FIRST_PAUSE", 0.01)


async def test_posts_and_rejections_reach_their_topics_once_in_two_runs(broker, tmp_path):
    post = {"id": "1", "text": "مصر", "time": "2024-03-05T07:00:00Z", "source": "desk", "url": None}
    huge = {"id": "2", "text": "\x01" * 200_000}
    path = tmp_path / "a.jsonl"
    path.write_text(f"{json.dumps(post)}\nbroken\n{json.dumps(huge)}\n")
    assert [await run(broker, path), await run(broker, path)] == [2, 0]
    [message] = await topics.read(broker, "posts")
    letters = {dict(m.headers)["reason"]: m.value for m in await topics.read(broker, "rejected")}
    assert (message.key, json.loads(message.value)) == (b"desk:1", post)
    assert (letters.keys(), letters[b"malformed"]) == ({b"malformed", b"too_large"}, b"broken")


async def test_a_later_run_drops_what_an_earlier_one_sent_from_another_source(broker, tmp_path):
    await run(broker, save(tmp_path / "a.jsonl", 3))
    await run(broker, save(tmp_path / "b.jsonl", 5))
    assert await sent(broker) == list(range(5))


@pytest.mark.parametrize("went_through", [True, False])
async def test_a_commit_that_fails_is_repeated_only_if_it_did_not_go_through(
    broker, tmp_path, monkeypatch, small_batches, went_through
):
    commit, calls = delivery.commit, []

    async def unreliable(producer, parcels):
        calls.append(parcels)
        if went_through or len(calls) != 3:
            await commit(producer, parcels)
        if len(calls) == 3:
            raise BrokerError("no answer")

    monkeypatch.setattr(delivery, "commit", unreliable)
    await run(broker, save(tmp_path / "a.jsonl", 40))
    assert len(calls) > 3
    assert await sent(broker) == list(range(40))


async def test_a_second_ingest_of_the_same_sources_takes_over_from_a_stalled_one(
    broker, tmp_path, monkeypatch, small_batches
):
    path, commit, calls = save(tmp_path / "a.jsonl", 40), delivery.commit, []

    async def stalling(producer, parcels):
        calls.append(parcels)
        if len(calls) == 3:
            await run(broker, path)
        await commit(producer, parcels)

    monkeypatch.setattr(delivery, "commit", stalling)
    with pytest.raises(JadwalError, match="taken over"):
        await run(broker, path)
    assert await sent(broker) == list(range(40))


async def test_a_killed_ingest_of_a_file_sends_each_post_exactly_once(broker, spawn, tmp_path):
    path = save(tmp_path / "a.jsonl", 150_000)
    killed = spawn("ingest", path, "--port", 0, broker=broker)
    await eventually(lambda: killed.poll() == 0 or killed.metric("jadwal_ingested_posts_total"))
    killed.kill()
    last = spawn("ingest", path, "--port", 0, broker=broker)
    assert await asyncio.to_thread(last.wait) == 0
    assert "resuming after" in last.log
    assert await sent(broker) == list(range(150_000))


async def test_a_pipe_is_sent_as_it_comes_and_sigterm_ends_it_cleanly(broker, spawn):
    process = spawn("ingest", "-", "--port", 0, broker=broker, stdin=subprocess.PIPE)
    process.stdin.write("مصر\n".encode())
    process.stdin.flush()
    [post] = await topics.read_json(broker, "posts", at_least=1)
    assert (post["id"], post["text"]) == ("stdin:1", "مصر")
    assert process.get("/healthz")[0] == 200
    assert process.metric("jadwal_source_posts_total", source="stdin") == 1
    process.terminate()
    assert await asyncio.to_thread(process.wait) == 0
