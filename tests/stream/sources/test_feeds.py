import asyncio
import gzip
import itertools
import time
from datetime import UTC, datetime
from email.utils import formatdate

import pytest
from aiohttp import web
from hypothesis import given, settings
from hypothesis import strategies as st
from prometheus_client import CollectorRegistry

from jadwal.stream.sources import feed_parser, feeds
from jadwal.stream.sources.feed_lists import read_feed_list
from jadwal.stream.sources.items import MAX_FEED_BYTES, decode_feed, read_items
from jadwal.tagger.errors import JadwalError


def item(title, **fields):
    elements = "".join(f"<{name}>{value}</{name}>" for name, value in fields.items())
    return f"<item><title>{title}</title>{elements}</item>"


def rss(*items, prologue=""):
    return f'{prologue}<rss version="2.0"><channel><title>t</title>{"".join(items)}</channel></rss>'


def posts(document):
    return [each.post for each in read_items(document)]


def texts(batch):
    return [post.text for post in batch.posts]


@pytest.fixture
def polls(serve, follow):
    """Serve each answer in turn, a feed or a status, and follow until all have been dealt with."""

    async def run(*answers, **options):
        if not hasattr(run, "url"):
            run.url = await serve({"/feed": answer}) + "/feed"
        run.answers, run.requests = answers, []
        return await follow(run.url, until=lambda _: len(run.requests) > len(answers), **options)

    async def answer(request):
        run.requests.append(request.headers)
        if len(run.requests) > len(run.answers):
            await asyncio.Event().wait()
        given = run.answers[len(run.requests) - 1]
        return web.Response(text=given) if isinstance(given, str) else given

    return run


@pytest.mark.parametrize(
    ("encoding", "declared"),
    [
        ("cp1256", "windows-1256"),
        ("cp1256", None),
        ("cp1256", "utf-8"),
        ("utf-8", "windows-1256"),
        ("utf-8-sig", None),
        ("utf-16", "utf-16"),
        ("iso8859_6", "ISO-8859-6"),
    ],
)
def test_arabic_is_right_whatever_encoding_is_declared(encoding, declared):
    prologue = f'<?xml version="1.0" encoding="{declared}"?>' if declared else ""
    body = rss(item("مصر"), prologue=prologue).encode(encoding)
    assert posts(decode_feed(body, None))[0].text == "مصر"


def test_html_becomes_plain_text_with_its_words_apart():
    body = "<![CDATA[<p>قطر&nbsp;و&amp;quot;عمان&amp;quot;</p><script>track()</script>تونس]]>"
    [post] = posts(rss(item("مصر&lt;br&gt;لبنان &amp;quot;", description=body)))
    assert post.text == 'مصر\nلبنان "\nقطر و"عمان"\nتونس'


def test_html_that_was_not_escaped_is_read_too():
    assert posts(rss(item("مصر<br>لبنان&nbsp;قطر")))[0].text == "مصر\nلبنان قطر"


def test_a_saved_atom_feed_is_read_like_any_file(read):
    entry = (
        '<entry><id>urn:1</id><title>مصر</title><link href="https://news.example/1"/>'
        "<updated>2024-03-05T10:00:00+03:00</updated><summary>قطر</summary>"
        '<content type="html">&lt;p&gt;قطر ولبنان&lt;/p&gt;</content></entry>'
    )
    [post] = read("a.atom", f'<feed xmlns="http://www.w3.org/2005/Atom">{entry}</feed>').posts
    assert (post.text, post.source, post.url) == (
        "مصر\nقطر ولبنان",
        "rss",
        "https://news.example/1",
    )
    assert post.time == datetime(2024, 3, 5, 7, tzinfo=UTC)


@pytest.mark.parametrize(
    ("date", "expected"),
    [
        ("Tue, 05 Mar 2024 10:00:00 AST", datetime(2024, 3, 5, 7, tzinfo=UTC)),
        ("٥ آذار ٢٠٢٤ ١٠:٠٠ +0300", datetime(2024, 3, 5, 7, tzinfo=UTC)),
        ("5 مارس 2024", None),
        ("", None),
    ],
)
def test_a_date_is_right_or_absent(date, expected):
    assert posts(rss(item("مصر", pubDate=date)))[0].time == expected


def test_xml_entities_are_neither_expanded_nor_fetched(tmp_path):
    (tmp_path / "private").write_text("secret")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    doctype = f'<!DOCTYPE rss [<!ENTITY e0 "ha">{laughs}<!ENTITY f SYSTEM "{tmp_path}/private">]>'
    [post] = posts(rss(item("مصر &e9; &f;"), prologue=doctype))
    assert post.text == "مصر &e9; &f;"


def test_a_feed_that_would_take_hours_to_parse_is_given_up(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(JadwalError, match="parsing it took over"):
        patch.setattr(feed_parser, "PARSE_SECONDS", 0.2)
        posts(rss(item("مصر", author="a" * 2_000_000)))
    assert posts(rss(item("مصر")))[0].text == "مصر"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [
                *("<item>", "</item>", "<title>", "</title>", "<link>", "</link>", "<guid>", "<"),
                *("<description>", "<content>", "<pubDate>", "&#xD83D;", "&#0;", "<![", "]]>"),
                *("<!--", "&", "مصر", "http://[", "<link/>", "<enclosure/>", "</guid>"),
            ]
        )
    )
)
def test_a_damaged_feed_gives_items_or_a_clear_error(pieces):
    try:
        assert all(post.text.encode() is not None for post in posts(rss("<item>", *pieces)))
    except JadwalError as error:
        assert "damaged" in str(error)


@pytest.mark.parametrize("guid", [{}, {"guid": ""}, {"guid": "same"}])
async def test_each_item_is_sent_once_across_polls_and_restarts_whatever_its_guid(polls, guid):
    a, b, c = (item(title, **guid) for title in "أبج")
    first = await polls(rss(a), rss(b, a), rss(b), rss(b, a), cursors={})
    again = await polls(rss(c, b, a), cursors=first.cursors)
    afresh = await polls(rss(c, b, a))
    assert (texts(first), texts(again)) == (["أ", "ب"], ["ج"])
    assert not first.skipped
    assert afresh.posts == first.posts + again.posts


async def test_a_new_guid_or_an_edit_does_not_send_an_item_again(polls):
    link = "https://news.example/1"
    versions = [("مصر", "1"), ("مصر", "2"), ("مصر اليوم", "2")]
    batch = await polls(*(rss(item(title, link=link, guid=guid)) for title, guid in versions))
    assert (texts(batch), batch.skipped) == (["مصر"], {})


async def test_not_modified_is_a_success_that_keeps_the_validators(polls, caplog):
    validators = {"ETag": '"v1"', "Last-Modified": "Tue, 05 Mar 2024 07:00:00 GMT"}
    await polls(web.Response(text=rss(), headers=validators), web.Response(status=304))
    assert polls.requests[2]["If-None-Match"] == '"v1"'
    assert polls.requests[2]["If-Modified-Since"] == validators["Last-Modified"]
    assert "trying again" not in caplog.text


async def test_a_busy_server_is_left_alone_for_as_long_as_it_asks(polls, waits):
    later = formatdate(time.time() + 9000, usegmt=True)
    await polls(
        web.Response(status=429, headers={"Retry-After": "700"}),
        web.Response(status=503, headers={"Retry-After": later}),
    )
    assert waits == [700, pytest.approx(9000, abs=120)]


async def test_what_is_not_a_whole_feed_is_a_failed_poll_whose_etag_is_not_kept(polls, waits):
    registry = CollectorRegistry()
    bodies = ["<html><body>خطأ</body></html>", "", rss(item("مصر"))[:-30]]
    answers = [web.Response(text=body, headers={"ETag": '"bad"'}) for body in bodies]
    batch = await polls(*answers, registry=registry, poll_seconds=10)
    labels = {"source": polls.url, "kind": "feed"}
    assert not batch.posts
    assert not any("If-None-Match" in request for request in polls.requests)
    assert waits == [10, 20, 40]
    assert registry.get_sample_value("jadwal_source_failures_total", labels) == 3
    assert registry.get_sample_value("jadwal_source_up", labels) == 0


async def test_a_feed_that_inflates_past_the_limit_is_dropped(polls, caplog):
    bomb = gzip.compress(rss(" " * MAX_FEED_BYTES).encode())
    await polls(web.Response(body=bomb, headers={"Content-Encoding": "gzip"}))
    assert "larger than the limit of 10 MB" in caplog.text


async def test_a_silent_or_dripping_server_is_dropped_and_holds_up_no_other(
    serve, follow, monkeypatch, caplog
):
    monkeypatch.setattr(feeds, "DEADLINE", 0.5)

    async def silent(_):
        await asyncio.Event().wait()

    async def dripping(request):
        response = web.StreamResponse()
        await response.prepare(request)
        for _ in itertools.count():
            await response.write(b" ")
            await asyncio.sleep(0.01)

    async def sound(_):
        return web.Response(text=rss(item("مصر")))

    handlers = {"/silent": silent, "/dripping": dripping, "/sound": sound}
    server = await serve(handlers)

    def done(batch):
        late = (f"{path}: the server did not answer in time" for path in ("/silent", "/dripping"))
        return batch.posts and all(line in caplog.text for line in late)

    assert texts(await follow(*(server + path for path in handlers), until=done)) == ["مصر"]


async def test_a_key_in_a_feeds_url_reaches_no_log(serve, follow, waits, caplog):
    server = (await serve({})).replace("//", "//desk:hidden@")
    await follow(f"{server}/feed?key=hidden", until=lambda _: waits)
    assert "answered 404" in caplog.text
    assert "hidden" not in caplog.text


def test_an_opml_file_and_a_plain_list_give_the_same_urls(tmp_path, caplog):
    urls = ["https://a.example/rss?x=1&region=eg", "https://b.example/atom?x=1&y=2"]
    (tmp_path / "a.opml").write_text(
        f'<?xml version="1.0"?><opml><body><outline text="News"><outline xmlUrl="{urls[0]}"/>'
        f'</outline><outline xmlUrl="{urls[1].replace("&", "&amp;")}"/></body></opml>'
    )
    (tmp_path / "a.txt").write_text(f"# News\n {urls[0]} \n\nfile:///private\n{urls[1]}")
    for name in ("a.opml", "a.txt"):
        assert [str(url) for url in read_feed_list(tmp_path / name)] == urls
    assert "a.txt:4: 'file:///private' is not a URL" in caplog.text
