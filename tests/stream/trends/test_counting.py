import random

import pytest

from jadwal.stream.trends.board import MAX_SOURCES, Board
from jadwal.stream.trends.counts import MAX_MESSAGE_BYTES, count_messages, decode
from jadwal.stream.trends.live import Trends
from jadwal.stream.trends.report import Query
from jadwal.stream.trends.state import OTHER_SOURCE
from jadwal.tagger.errors import JadwalError
from tests.stream.trends.mentions import DAY, HOUR, MINUTE, NOW, STEPS, event, offline_count

LAST_YEAR = NOW - 365 * DAY


class Desk(Trends):
    """Trends on a wall clock that a test moves."""

    def __init__(self, **limits):
        self.wall = NOW
        super().__init__(Board(**limits), lambda: self.wall)

    def top(self, window="1h", **filters):
        return {t.name: t.count for t in self.report(Query(window, limit=1000, **filters)).top}

    def rising(self, window="5m"):
        return [trend.name for trend in self.report(Query(window)).rising]


@pytest.mark.parametrize("seed", range(5))
def test_counts_equal_an_offline_count_in_any_order_and_batching(seed):
    draw = random.Random(seed)
    events = [
        event(
            *draw.choices([f"اسم{n}" for n in range(40)], k=draw.randrange(4)),
            at=LAST_YEAR - draw.expovariate(1 / draw.choice([MINUTE, HOUR, DAY, 4 * DAY])),
            source=draw.choice(["x", "rss", None]),
            dialect=draw.choice(["MSA", "EGY", "MGR"]),
        )
        for _ in range(4000)
    ]
    if seed % 2:
        events.sort(key=lambda each: each.time)
    desk, done = Desk(), 0
    while done < len(events):
        batch = events[done : (done := done + draw.choice([1, 7, 300]))]
        for message in count_messages(batch, NOW):
            desk.count(decode(message))
    end = max(each.time for each in events).timestamp()
    chosen = [each for each in events if each.source == "x" and each.dialect == "EGY"]
    for window in STEPS:
        assert desk.top(window) == offline_count(events, window, end)
        assert desk.top(window, source="x", dialect="EGY") == offline_count(chosen, window, end)
        report = desk.report(Query(window))
        assert all(sum(trend.series) == trend.count for trend in report.top)
        assert sum(report.series) == report.posts == sum(report.sources.values())


def test_a_name_counts_once_in_a_post():
    desk = Desk()
    desk.add([event("مصر", "مصر", "تونس"), event("مصر")])
    assert desk.top() == {"مصر": 2, "تونس": 1}


def test_filters_and_search():
    desk = Desk()
    desk.add([event("الإسكندرية", en="Alexandria", fr="Alexandrie"), event("الأهلي", type="ORG")])
    assert desk.top(type="ORG") == {"الأهلي": 1}
    assert desk.top(source="") == desk.top()
    assert desk.top(source="nowhere") == desk.top(search="nothing") == {}
    assert desk.top(search="اسكندريه") == desk.top(search="ALEXANDRIE") == {"الإسكندرية": 1}


def test_the_latest_translation_is_shown():
    desk = Desk()
    for en in ("Kairo", "Cairo", None):
        desk.add([event("القاهرة", en=en)])
    assert [(t.en, t.count) for t in desk.report(Query()).top] == [("Cairo", 3)]


def test_live_windows_expire_while_nothing_arrives():
    desk = Desk()
    desk.add([event("مصر", at=NOW)])
    desk.wall += 10 * MINUTE
    assert (desk.top("5m"), desk.top("1h")) == ({}, {"مصر": 1})
    desk.wall += DAY
    assert desk.top("24h") == {}


def test_expired_names_and_sources_are_forgotten():
    desk = Desk()
    desk.add([event("مصر", source="old")])
    desk.wall += 8 * DAY
    desk.add([event("تونس", source="new")])
    assert desk.sizes() == (1, 8)
    assert desk.board.state.sources == [OTHER_SOURCE, "new"]
    assert desk.board.state.losses.dropped_names == 0


def test_a_replay_keeps_showing_its_own_time():
    desk = Desk()
    desk.add([event("مصر", at=LAST_YEAR)])
    desk.wall += DAY
    assert desk.top("5m") == {"مصر": 1}
    assert not desk.report(Query()).live


@pytest.mark.parametrize("stray", [None, NOW + 100 * 365 * DAY])
@pytest.mark.parametrize("place", range(3))
def test_an_undated_or_future_post_does_not_blank_a_replay(stray, place):
    events = [event("مصر", at=LAST_YEAR - 20), event("مصر", at=LAST_YEAR)]
    events.insert(place, event("تونس", at=stray))
    desk = Desk()
    for each in events:
        desk.add([each])
    assert desk.top("5m") == {"مصر": 2, "تونس": 1}


@pytest.mark.parametrize("start", [NOW, LAST_YEAR])
def test_a_future_post_counts_now_and_moves_nothing(start):
    desk = Desk()
    desk.add([event("مصر", at=start)])
    desk.wall += 2 * MINUTE
    desk.add([event("تونس", at=NOW + 3 * HOUR)])
    assert desk.top("5m") == {"مصر": 1, "تونس": 1}
    assert desk.board.state.losses.future_posts == 1


def test_an_undated_stream_after_a_replay_is_live():
    desk = Desk()
    desk.add([event("مصر", at=LAST_YEAR)])
    desk.wall += HOUR
    desk.add([event("تونس")])
    assert desk.top("24h") == {"تونس": 1}


def test_a_late_post_counts_in_the_windows_that_still_cover_its_time():
    desk = Desk()
    desk.add([event("مصر", at=NOW)])
    desk.add([event("تونس", at=NOW - 20 * MINUTE), event("قطر", at=NOW - 2 * DAY)])
    desk.add([event("قطر", at=-62_000_000_000)])
    assert desk.top("5m") == {"مصر": 1}
    assert desk.top("1h") == desk.top("24h") == {"مصر": 1, "تونس": 1}
    assert desk.board.state.losses.late_posts == 2


def steady_hour():
    return [
        event(name, at=NOW - minute * MINUTE)
        for minute in range(60)
        for name in ["مصر"] * 20 + ["قطر"] * 5 + ["تونس"]
    ]


def test_what_is_rising_is_not_what_is_always_there():
    desk = Desk()
    desk.add(steady_hour())
    assert desk.rising() == []
    desk.add([event("تونس", at=NOW)] * 25 + [event("جربة", at=NOW)] * 6 + [event("نابل", at=NOW)])
    assert next(iter(desk.top("5m"))) == "مصر"
    assert desk.rising() == ["تونس", "جربة"]


def test_a_busy_evening_lifts_no_name():
    desk = Desk()
    desk.add(steady_hour() + steady_hour()[:26] * 30)
    assert desk.rising() == []


def test_chance_alone_seldom_lifts_one_of_thousands_of_names():
    draw, desk = random.Random(0), Desk()
    names = draw.choices([f"اسم{n}" for n in range(4000)], k=100_000)
    desk.add([event(name, at=NOW - draw.uniform(0, 3500)) for name in names])
    assert len(desk.rising()) <= 1


def test_nothing_rises_without_a_past():
    desk = Desk()
    desk.add([event("مصر")] * 50)
    assert desk.rising() == []
    assert desk.report(Query()).top[0].expected is None


@pytest.mark.parametrize("limits", [{"max_names": 200}, {"max_cells": 800}])
def test_the_rarest_names_are_dropped_and_counted(limits):
    desk = Desk(**limits)
    for batch in range(100):
        desk.add([event("مصر", f"نادر{batch}-{n}", source=f"s{n % 2}") for n in range(20)])
    names, cells = desk.sizes()
    losses = desk.board.state.losses
    assert names <= 200 and cells <= 1700
    assert desk.top()["مصر"] == 2000 and desk.top(source="s1")["مصر"] == 1000
    assert losses.dropped_names == losses.dropped_mentions == 2001 - names


def test_sources_past_the_limit_count_together():
    desk = Desk()
    desk.add([event("مصر", source=f"feed{n}") for n in range(MAX_SOURCES + 30)])
    assert desk.top(source=OTHER_SOURCE) == {"مصر": 30}
    assert desk.top() == {"مصر": MAX_SOURCES + 30}


@pytest.mark.parametrize("limit", [5000, 10**6])
def test_a_large_batch_is_split_without_loss(limit):
    events = [event(*(f"اسم{n}" for n in range(20_000)), "م" * 5000, at=NOW)]
    events += [event("مصر", at=NOW - n, source=f"{n % 400}" * 200) for n in range(3000)]
    messages = count_messages(events, NOW, limit)
    assert len(messages) > 2 and max(map(len, messages)) <= min(limit, MAX_MESSAGE_BYTES)
    desk = Desk()
    for message in messages:
        desk.count(decode(message))
    report = desk.report(Query())
    assert (report.posts, report.names, report.top[0].count) == (3001, 20_001, 3000)
    assert desk.board.state.losses.dropped_mentions == 1


@pytest.mark.parametrize(
    "message",
    [
        b"",
        b"\xff",
        b'{"format":1}',
        b'{"format":1,"arrived":1,"origins":[],"posts":[1],"mentions":[]}',
        b'{"format":1,"arrived":1,"origins":[[1,"","MSA"]],"posts":[-1],"mentions":[]}',
    ],
)
def test_what_is_not_counts_is_refused(message):
    with pytest.raises(ValueError):
        decode(message)


def test_a_newer_format_asks_for_an_upgrade():
    with pytest.raises(JadwalError, match="upgrade"):
        decode(b'{"format":2}')
