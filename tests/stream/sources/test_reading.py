import asyncio

import pytest

from jadwal.stream.records import Post
from jadwal.stream.sources import inbox, recent
from jadwal.stream.sources.batch import Batch
from jadwal.tagger import textfile


def lines(*numbers):
    return "".join(f'{{"id": {n}, "text": "a"}}\n' if n else "broken\n" for n in numbers)


def ids(batch):
    return [int(post.id) for post in batch.posts]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "a.jsonl"


async def test_files_are_read_in_order_past_a_missing_one_and_without_repeats(follow, tmp_path):
    (tmp_path / "a.jsonl").write_text(lines(1, 2))
    (tmp_path / "c.jsonl").write_text(lines(2, 3) + '{"id": 3, "text": "another"}')
    batch = await follow(*(tmp_path / f"{name}.jsonl" for name in "abca"))
    assert (ids(batch), batch.skipped) == ([1, 2, 3, 3], {"duplicate": 1})
    assert [rejection.reason for rejection in batch.rejections] == ["unreadable"]


async def test_a_file_resumes_from_any_cursor_with_nothing_lost_or_repeated(
    follow, file, monkeypatch
):
    monkeypatch.setattr(textfile, "CHUNK_BYTES", 50)
    monkeypatch.setattr(inbox, "CAPACITY", 1)
    file.write_text(lines(*(number * (number % 4 > 0) for number in range(1, 40))))
    whole, parts = await follow(file), Batch()
    while (part := await follow(file, cursors=parts.cursors, until=bool)).cursors:
        assert len(part.posts) < 10
        parts.extend(part)
    assert (parts.posts, parts.rejections) == (whole.posts, whole.rejections)


async def test_a_file_that_has_grown_gives_what_is_new_its_half_written_line_too(follow, file):
    file.write_text(lines(1, 2)[:-5])
    before = await follow(file, cursors={})
    file.write_text(lines(1, 2, 0, 3))
    after = await follow(file, cursors=before.cursors)
    assert (ids(before), ids(after)) == ([1], [2, 3])
    assert [rejection.place for rejection in after.rejections] == [f"{file}:3"]


@pytest.mark.parametrize("numbers", [[7], [7, 8], [7, 8, 9]])
async def test_a_file_that_was_replaced_is_read_from_its_start(follow, file, numbers):
    file.write_text(lines(1, 2))
    before = await follow(file, cursors={})
    file.write_text(lines(*numbers))
    assert ids(await follow(file, cursors=before.cursors)) == numbers


async def test_a_cursor_of_the_first_format_still_opens_and_a_later_one_is_refused(follow, file):
    file.write_text(lines(1, 2))
    [key] = (await follow(file, cursors={})).cursors
    first = await follow(file, cursors={key: b'{"format":1,"position":[[1,355801662],[0,0]]}'})
    later = await follow(file, cursors={key: b'{"format":2,"position":0}'})
    assert (ids(first), ids(later)) == ([2], [])
    assert "a later Jadwal" in later.rejections[0].detail


async def test_a_source_is_held_back_until_its_posts_are_taken():
    box = inbox.Inbox()
    putting = asyncio.create_task(box.put(Batch([Post("1", "a" * inbox.CAPACITY)])))
    done, _ = await asyncio.wait([putting], timeout=0.05)
    assert not done
    assert len((await anext(box)).posts) == 1
    await putting


def test_a_status_that_two_servers_relay_is_one_post():
    relayed = [Post(id, "مصر", None, "mastodon", "https://a.example/@b/1") for id in "12"]
    assert recent.Recent().admit(relayed) == relayed[:1]


def test_only_a_bounded_number_of_posts_is_remembered(monkeypatch):
    monkeypatch.setattr(recent, "REMEMBERED", 10)
    memory, posts = recent.Recent(), [Post(str(id), "") for id in range(35)]
    for post in posts:
        memory.admit([post])
    assert memory.admit([posts[-10], posts[0]]) == [posts[0]]
