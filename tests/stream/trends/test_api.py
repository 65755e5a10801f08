import asyncio
import threading

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from jadwal.stream.trends.page import MAX_WAITING
from jadwal.stream.trends.series import EXPORTED
from tests.stream.trends.mentions import NOW, event


@pytest.fixture
async def get(url):
    async with aiohttp.ClientSession(url) as session:

        async def get(path, **query):
            async with session.get(path, params=query) as response:
                is_json = response.content_type == "application/json"
                return response.status, await (response.json() if is_json else response.text())

        yield get


async def test_a_report_has_the_documented_shape(trends, get):
    trends.add([event("القاهرة", at=NOW, source="x", dialect="EGY", en="Cairo", fr="Le Caire")])
    series = [0] * 29 + [1]
    cairo = {"name": "القاهرة", "type": "LOC", "en": "Cairo", "fr": "Le Caire", "count": 1}
    assert await get("/api/trends", window="5m", type="LOC", source="x", limit=5) == (
        200,
        {
            "format": 1,
            "window": "5m",
            "start": "2027-01-04T11:55:10Z",
            "end": "2027-01-04T12:00:10Z",
            "step": 10,
            "live": True,
            "posts": 1,
            "names": 1,
            "series": series,
            "sources": {"x": 1},
            "dialects": {"MSA": 0, "EGY": 1, "GLF": 0, "LEV": 0, "MGR": 0},
            "top": [cairo | {"expected": None, "score": 0, "series": series}],
            "rising": [],
        },
    )


@pytest.mark.parametrize(
    ("path", "query", "named"),
    [
        ("trends", {"window": "2h"}, "window"),
        ("trends", {"limit": 1001}, "limit"),
        ("trends", {"limit": "many"}, "limit"),
        ("trends", {"search": "م" * 121}, "search"),
        ("trends", {"dialet": "EGY"}, "dialet"),
        ("posts", {}, "name"),
        ("posts", {"name": "مصر", "limit": 0}, "limit"),
    ],
)
async def test_a_wrong_question_is_refused_by_name(get, path, query, named):
    status, body = await get(f"/api/{path}", **query)
    assert status == 400 and named in body["error"]


async def test_requests_past_the_queue_are_refused(trends, get, monkeypatch):
    release, view = threading.Event(), trends.view
    monkeypatch.setattr(trends, "view", lambda window: release.wait(60) and view(window))
    asking = [asyncio.create_task(get("/api/trends")) for _ in range(MAX_WAITING + 1)]
    refused, _ = await next(asyncio.as_completed(asking))
    release.set()
    statuses = [status for status, _ in await asyncio.gather(*asking)]
    assert (refused, statuses.count(200)) == (429, MAX_WAITING)


async def test_series_start_at_zero_and_stay_bounded(trends, get):
    async def samples():
        families = text_string_to_metric_families((await get("/metrics"))[1])
        return [s for family in families for s in family.samples if "_trend_" in s.name]

    empty = await samples()
    assert {s.value for s in empty if s.name.endswith("_total")} == {0}
    awkward = 'a"b\\n\n}'
    trends.add([event(f"اسم{n}", awkward, source=f"feed{n}") for n in range(10_000)])
    full = await samples()
    assert len(full) - len(empty) == 3 * 2 * EXPORTED
    first = next(s for s in full if s.name == "jadwal_trend_mentions")
    assert (first.labels["name"], first.labels["fr"], first.value) == (awkward, awkward, 10_000)
