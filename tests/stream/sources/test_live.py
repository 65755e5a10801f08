"""Each service is played by a local server that behaves as its documentation says."""

import asyncio
import json
import time
from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import web

from jadwal.stream.sources import live
from jadwal.tagger.errors import JadwalError

TOKEN = "hidden-token"


@pytest.fixture(autouse=True)
def tokens(monkeypatch, caplog):
    monkeypatch.setenv("JADWAL_X_TOKEN", TOKEN)
    monkeypatch.setenv("JADWAL_MASTODON_TOKEN", TOKEN)
    caplog.set_level("DEBUG", "jadwal")
    yield
    assert not any(TOKEN in record.getMessage() for record in caplog.get_records("call"))


def ids(batch):
    return [post.id.rpartition("/")[2] for post in batch.posts]


def has(count):
    return lambda batch: len(batch.posts) >= count


class Script:
    """Answers each request with the next response, or streams the next list of pieces.

    The last connection stays open, as does one whose pieces end in None.
    """

    def __init__(self, *connections):
        self.connections, self.requests = connections, []

    async def handle(self, request):
        self.requests.append(request)
        script = self.connections[min(len(self.requests), len(self.connections)) - 1]
        if isinstance(script, web.Response):
            return script
        response = await self.open(request)
        for piece in filter(None, script):
            await self.write(response, piece)
        if None in script or len(self.requests) >= len(self.connections):
            await asyncio.Event().wait()
        return response

    async def open(self, request):
        response = web.StreamResponse()
        await response.prepare(request)
        return response

    async def write(self, response, piece):
        await response.write(piece.encode())


class SocketScript(Script):
    async def open(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        return socket

    async def write(self, response, piece):
        await response.send_str(piece)


def tweet(id, text="مصر", lang="ar"):
    return json.dumps({"data": {"id": str(id), "text": text, "lang": lang}}) + "\r\n"


@pytest.fixture
def x(serve):
    async def start(*connections):
        script = Script(*connections)
        return script, "x:" + await serve({"/2/tweets/search/stream": script.handle})

    return start


async def test_x_is_asked_for_whole_texts_with_the_bearer_token(x, follow):
    script, name = await x(["\r\n", tweet(1)[:9], tweet(1)[9:], "{broken\r\n", tweet(2)])
    batch = await follow(name, until=has(2))
    [request] = script.requests
    assert (ids(batch), len(batch.rejections)) == (["1", "2"], 1)
    assert request.headers["Authorization"] == f"Bearer {TOKEN}"
    assert "note_tweet" in request.query["tweet.fields"]
    assert request.query["expansions"] == "referenced_tweets.id"


@pytest.mark.parametrize(
    ("languages", "kept"), [(("ar",), "134"), (("fa", "en"), "245"), (("all",), "12345")]
)
async def test_only_the_wanted_languages_are_kept(x, follow, languages, kept):
    texts = [("مصر", "ar"), ("Egypt", "en"), ("#مصر", "qht"), ("في مصر", "en"), ("ایران", "fa")]
    _, name = await x(["".join(tweet(id, *text) for id, text in enumerate(texts, 1))])
    batch = await follow(name, until=has(len(kept)), languages=languages)
    assert "".join(ids(batch)) == kept
    assert batch.skipped["language"] == 5 - len(kept)


async def test_x_backfills_after_a_drop_and_its_repeats_are_dropped(x, follow):
    notice = '{"errors": [{"title": "operational-disconnect"}]}\r\n'
    script, name = await x([tweet(1), notice, tweet(2)[:20]], [tweet(1), tweet(2)])
    batch = await follow(name, until=has(2))
    assert (ids(batch), batch.rejections) == (["1", "2"], [])
    assert batch.skipped == {"notice": 1, "duplicate": 1}
    assert ["backfill_minutes" in request.query for request in script.requests] == [False, True]


async def test_x_goes_on_without_backfill_where_the_project_has_none(x, follow):
    _, name = await x([tweet(1)])
    cursors = (await follow(name, until=has(1), cursors={})).cursors
    script, name = await x(web.Response(status=400), [tweet(2)])
    assert ids(await follow(name, until=has(1), cursors=cursors)) == ["2"]
    assert ["backfill_minutes" in request.query for request in script.requests] == [True, False]


async def test_the_waits_are_those_that_x_asks_for(x, follow, waits):
    spent = {"x-rate-limit-remaining": "0", "x-rate-limit-reset": str(int(time.time()) + 5000)}
    refusals = [web.Response(status=status) for status in (429, 429, 503, 503)]
    _, name = await x(*refusals, [], [], web.Response(status=429, headers=spent), [tweet(1)])
    await follow(name, until=has(1))
    assert waits == [60, 120, 5, 10, 0.25, 0.5, pytest.approx(5000, abs=120)]


async def test_a_refused_token_ends_that_source_and_no_other(x, follow, tmp_path):
    (tmp_path / "a.txt").write_text("Cairo")
    _, name = await x(web.Response(status=401))
    batch = await follow(name, tmp_path / "a.txt")
    assert len(batch.posts) == 1
    assert [r.detail for r in batch.rejections] == ["the server answered 401; check JADWAL_X_TOKEN"]


async def test_x_without_a_token_is_refused_at_the_start(x, follow, monkeypatch):
    monkeypatch.delenv("JADWAL_X_TOKEN")
    _, name = await x([])
    with pytest.raises(JadwalError, match="JADWAL_X_TOKEN"):
        await follow(name)


def test_a_token_is_never_put_on_an_unencrypted_connection():
    with pytest.raises(JadwalError, match="unencrypted"):
        live.web.bearer("JADWAL_X_TOKEN", live.web.parse_url("http://x.example"))


async def test_a_silent_stream_is_left_for_a_new_one(x, follow, monkeypatch):
    monkeypatch.setattr(live, "SILENCE", 0.3)
    _, name = await x(["\r\n", None], [tweet(1)])
    assert ids(await follow(name, until=has(1))) == ["1"]


def status(id):
    return {"id": str(id), "content": "<p>مصر</p>", "language": "ar", "uri": f"tag:{id}"}


def event(name, payload):
    return f"event: {name}\ndata: {json.dumps(payload)}\n\n"


async def test_mastodon_gives_new_statuses_and_passes_over_other_events(serve, follow):
    others = [":)\n", ":thump\n", event("delete", 9), event("status.update", status(8))]
    script = Script([*others, event("update", status(1))])
    server = await serve({"/api/v1/streaming/public": script.handle})
    batch = await follow(f"mastodon:{server}", until=has(1))
    assert (ids(batch), batch.rejections) == (["1"], [])
    assert script.requests[0].headers["Authorization"] == f"Bearer {TOKEN}"


async def test_mastodon_is_streamed_from_the_host_that_it_names(serve, follow):
    script = Script([event("update", status(1))])
    streaming = await serve({"/api/v1/streaming/public": script.handle})
    instance = {"configuration": {"urls": {"streaming": streaming.replace("http", "ws")}}}
    server = await serve({"/api/v2/instance": Script(web.json_response(instance)).handle})
    assert ids(await follow(f"mastodon:{server}", until=has(1))) == ["1"]
    assert script.requests[0].headers["Authorization"] == f"Bearer {TOKEN}"


async def test_mastodon_catches_up_after_a_restart_within_its_rate_limit(serve, follow, waits):
    renewal = (datetime.now(UTC) + timedelta(seconds=3000)).isoformat()

    async def timeline(request):
        newer = range(int(request.query["min_id"]) + 1, 151)[: int(request.query["limit"])]
        limit = {"X-RateLimit-Remaining": str(int(99 not in newer)), "X-RateLimit-Reset": renewal}
        return web.json_response([status(id) for id in reversed(newer)], headers=limit)

    script = Script([event("update", status(98))], [event("update", status(n)) for n in (150, 151)])
    script.connections[0].append(None)
    handlers = {"/api/v1/streaming/public": script.handle, "/api/v1/timelines/public": timeline}
    name = f"mastodon:{await serve(handlers)}"
    before = await follow(name, until=has(1), cursors={})
    after = await follow(name, until=has(53), cursors=before.cursors)
    assert ids(before) + ids(after) == [str(id) for id in range(98, 152)]
    assert waits == [pytest.approx(3000, abs=120)]


async def test_each_mastodon_server_gets_only_its_own_token(serve, follow, monkeypatch):
    monkeypatch.setenv("JADWAL_MASTODON_TOKEN_LOCALHOST", "own")
    scripts = [Script([event("update", status(id))]) for id in (1, 2)]
    one, other = [await serve({"/api/v1/streaming/public": each.handle}) for each in scripts]
    names = f"mastodon:{one.replace('127.0.0.1', 'localhost')}", f"mastodon:{other}"
    await follow(*names, until=has(2))
    assert [each.requests[0].headers.get("Authorization") for each in scripts] == [
        "Bearer own",
        None,
    ]


def commit(second, text="مصر", langs=("ar-EG",)):
    record = {"text": text, "langs": langs}
    change = {"operation": "create", "collection": "app.bsky.feed.post", "rkey": str(second)}
    moment = {"did": "did:plc:abc", "kind": "commit", "time_us": 1709622000_000000 + second * 10**6}
    return json.dumps({**moment, "commit": {**change, "record": record}})


@pytest.fixture
def jetstream(serve):
    async def start(*connections):
        script = SocketScript(*connections)
        server = await serve({"/subscribe": script.handle})
        return script, "bluesky:" + server.replace("http", "ws")

    return start


async def test_bluesky_resumes_a_little_before_its_last_event(jetstream, follow):
    script, name = await jetstream([commit(10), commit(11, "hi", ["en"])], [commit(10), commit(12)])
    batch = await follow(name, until=has(2), cursors={})
    await follow(name, until=has(1), cursors=batch.cursors)
    assert ids(batch) == ["10", "12"]
    assert script.requests[0].query["wantedCollections"] == "app.bsky.feed.post"
    cursors = [request.query.get("cursor") for request in script.requests]
    assert cursors == [None, "1709622008000000", "1709622009000000"]


async def test_bluesky_outlasts_a_refusal_and_a_silence(jetstream, follow, waits, monkeypatch):
    monkeypatch.setattr(live, "SILENCE", 0.3)
    refusal = web.Response(status=429, headers={"Retry-After": "90"})
    _, name = await jetstream(refusal, [None], [commit(1)])
    assert ids(await follow(name, until=has(1))) == ["1"]
    assert 90 in waits
