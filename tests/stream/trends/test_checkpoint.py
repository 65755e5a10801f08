import base64
import random

import pytest

from jadwal.stream.trends import checkpoint
from jadwal.stream.trends.board import Board
from jadwal.stream.trends.checkpoint import Checkpoint
from jadwal.stream.trends.counts import count_messages
from jadwal.stream.trends.live import Trends
from jadwal.stream.trends.report import Query
from jadwal.stream.trends.table import Tally
from jadwal.tagger.errors import JadwalError
from tests.stream.trends.mentions import NOW, event


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(checkpoint, "PIECE_BYTES", 200)


def new_tally():
    return Tally(Trends(now=lambda: NOW))


@pytest.mark.parametrize("seed", range(4))
def test_a_crash_at_any_write_leaves_the_counts_exact(seed):
    draw = random.Random(seed)
    log = [
        count_messages([event(f"اسم{draw.randrange(30)}", at=NOW - n) for n in range(9)], NOW)[0]
        for _ in range(150)
    ]
    table, tally = {}, new_tally()
    while tally.offset < len(log):
        for offset in range(max(0, tally.offset - 3), min(len(log), tally.offset + 10)):
            tally.apply("counts", offset, log[offset])
        writes = list(Checkpoint.of(tally.trends.board.state, tally.offset).pieces().items())
        writes += [(key, None) for key in checkpoint.older(table, tally.offset)]
        crash = draw.randrange(2 * len(writes))
        for key, value in writes[:crash]:
            table.update({key: value}) if value else table.pop(key)
        if crash < len(writes):
            tally = new_tally()
            tally.restore(checkpoint.newest(table))
    unbroken = new_tally()
    for offset, message in enumerate(log):
        unbroken.apply("counts", offset, message)
    assert tally.trends.board.state == unbroken.trends.board.state
    assert tally.trends.report(Query()).posts == 9 * 150


def test_a_stalled_process_that_saves_late_does_not_win():
    state = Board().state
    table = Checkpoint.of(state, 90).pieces() | Checkpoint.of(state, 10).pieces()
    assert checkpoint.newest(table).offset == 90
    assert checkpoint.older(table, 10) == []


def test_a_newer_format_asks_for_an_upgrade():
    with pytest.raises(JadwalError, match="upgrade"):
        checkpoint.newest({b'[2,5,"00",1,0]': b"?"})


def test_format_1_still_opens():
    piece = base64.b64decode(
        "KLUv/WDgAGUJAHbQPjMwj9uA2e70t2E/JGylJ3YVhqoowIKE/N+yyMp2Gmn7XMHer5clHM4S5MMdJ7hgCDBG"
        "1GQwADIANAD93l1sCqKPe+601PPN/jiv91hHauzQnOP1nimnZNIdWjsNQYmAiibpdx9N3ipJGgFzQYQpMFCT"
        "SUAYbWSgUAwA2YEIzsZyb97FAiGsIISWy0n8ODuLCv/WJLf5MNljtqtH4e63ehIdBrmzvwUfyFtm7vpnejyB"
        "WaSGB4eRyInkhLHihUymCAtixBECee1NrF7GogZwQEqV19rymq3JzqTlQCoSdHvp295CoPcW7TUb45tnKXPP"
        "cT6gv1989cfq8fEOEwBLCUQmWSgmYQB2EEURbgwBGwATgAeOEcF1ACeADJwYAvZWE0iEi+y8ab4mGQ=="
    )
    message = (
        '{"format":1,"arrived":179906400,"origins":[[179906400,"x","EGY"]],"posts":[2],'
        '"mentions":[[0,["مصر","LOC","Egypt",null],2]],"overlong_names":0}'
    )
    tally = new_tally()
    tally.restore(checkpoint.newest({b'[1,7,"a26921fe911b812b",1,0]': piece}))
    tally.apply("counts", 7, message.encode())
    [trend] = tally.trends.report(Query("5m", "LOC", "x", "EGY")).top
    assert (trend.name, trend.en, trend.count, tally.offset) == ("مصر", "Egypt", 4, 8)
