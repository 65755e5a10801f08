"""Polls an RSS or Atom feed, and sends each of its items once."""

import asyncio
import hashlib
from functools import partial

import aiohttp
import msgspec
from yarl import URL

from jadwal.stream.sources import web
from jadwal.stream.sources.background import in_background
from jadwal.stream.sources.batch import Batch
from jadwal.stream.sources.items import MAX_FEED_BYTES, as_batch, decode_feed, read_items
from jadwal.stream.sources.outlet import Outlet, Source
from jadwal.stream.sources.settings import SourceSettings

#: Seconds for one whole fetch, from looking up the host to the last byte.
DEADLINE = 30.0
#: A failing feed's interval doubles up to this many seconds.
LONGEST_BACK_OFF = 3600.0
#: How many marks of items that have left the feed are kept, in case they come back.
PAST_MARKS = 4000

_ACCEPT = "application/rss+xml, application/atom+xml, application/xml;q=0.9, */*;q=0.5"
_VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


class _Position(msgspec.Struct, frozen=True):
    """The headers that make a request conditional, and the marks of known items, oldest first."""

    conditions: dict[str, str] = {}
    marks: list[str] = []


def feed(url: URL, settings: SourceSettings, turns: asyncio.Semaphore) -> Source:
    """`turns` bounds how many feeds are fetched at once."""
    key = hashlib.sha256(str(url).encode()).hexdigest()[:32]
    return Source("feed", web.shown(url), f"feed:{key}", partial(_follow, url, settings, turns))


async def _follow(
    url: URL, settings: SourceSettings, turns: asyncio.Semaphore, outlet: Outlet
) -> None:
    position, back_off = outlet.resume(_Position()), settings.poll_seconds
    while True:
        try:
            async with turns:
                batch, reached = await _poll(url, position, outlet.name)
        except web.FAILURES as error:
            asked = error.wait if isinstance(error, web.RefusedError) else 0
            wait = max(asked, settings.poll_seconds) if asked else back_off
            await outlet.retry(web.describe(error), wait)
            back_off = max(min(2 * back_off, LONGEST_BACK_OFF), settings.poll_seconds)
        else:
            await outlet.send(batch, reached if reached != position else None)
            position, back_off = reached, settings.poll_seconds
            await outlet.pause(settings.poll_seconds)


async def _poll(url: URL, position: _Position, name: str) -> tuple[Batch, _Position]:
    headers = {"Accept": _ACCEPT, **position.conditions}
    async with (
        asyncio.timeout(DEADLINE),
        web.new_session(url) as session,
        session.get(url, headers=headers) as response,
    ):
        if response.status == 304:
            return Batch(), position
        web.require_ok(response)
        body = await web.read_body(response, MAX_FEED_BYTES)
    base = str(response.url.with_user(None).with_query(None))
    items = await in_background(lambda: read_items(decode_feed(body, response.charset), base))
    known = set(position.marks)
    batch = as_batch((item for item in items if known.isdisjoint(item.marks)), name)
    present = dict.fromkeys(mark for item in items for mark in item.marks)
    past = [mark for mark in position.marks if mark not in present]
    return batch, _Position(_conditions(response), [*past[-PAST_MARKS:], *present])


def _conditions(response: aiohttp.ClientResponse) -> dict[str, str]:
    values = {asked: response.headers.get(given, "") for given, asked in _VALIDATORS.items()}
    return {name: value for name, value in values.items() if value and value.isprintable()}
