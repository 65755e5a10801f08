"""A Mastodon server's public stream, and its public timeline for what was missed."""

import asyncio
import logging
import re
from contextlib import suppress

import aiohttp
import msgspec
from yarl import URL

from jadwal.stream.sources import live, web
from jadwal.stream.sources.batch import Batch
from jadwal.stream.sources.outlet import Outlet, Source
from jadwal.stream.sources.settings import SourceSettings
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.textfile import MAX_RECORD_BYTES

log = logging.getLogger(__name__)

TOKEN = "JADWAL_MASTODON_TOKEN"
_PAGE = 40


class _Status(msgspec.Struct):
    id: str


def mastodon(server: str, settings: SourceSettings, alone: bool) -> Source:
    """A token is for one server, so the plain variable serves only a source that is `alone`."""
    if not server:
        raise JadwalError("name the server of the source mastodon, as in mastodon:HOST")
    url = web.parse_url(server).origin()
    variable = f"{TOKEN}_{re.sub('[^A-Z0-9]', '_', str(url.raw_host).upper())}"
    headers = web.bearer(variable, url) or (web.bearer(TOKEN, url) if alone else {})

    async def read(outlet: Outlet) -> None:
        async with web.new_session(url) as session:
            timeline = _Timeline(session, url, headers, outlet, settings)
            await live.stay_connected(timeline.connect, outlet, TOKEN if alone else variable)

    name = f"mastodon:{url.authority.removesuffix(':443')}"
    return Source("mastodon", name, name, read)


class _Timeline:
    def __init__(
        self,
        session: aiohttp.ClientSession,
        url: URL,
        headers: dict[str, str],
        outlet: Outlet,
        settings: SourceSettings,
    ) -> None:
        self._session, self._url, self._headers = session, url, headers
        self._outlet, self._languages = outlet, settings.languages
        self._latest = outlet.resume("")

    async def connect(self) -> live.Steps:
        url = (await self._streaming_server()).with_path("/api/v1/streaming/public")
        request = self._session.get(url, headers=self._headers)
        async with await asyncio.wait_for(request, live.SILENCE) as response:
            web.require_ok(response)
            # The stream is opened first and read second, so that nothing falls between the two.
            while self._latest and (missed := await self._next_page()):
                yield missed, self._latest
            event = b""
            async for lines in live.lines_of(response):
                statuses = []
                for line in lines:
                    field, _, value = line.partition(b":")
                    if field == b"event":
                        event = value.strip()
                    elif field == b"data" and event == b"update":
                        statuses.append(value)
                yield self._read(statuses), self._latest

    async def _streaming_server(self) -> URL:
        """Large servers stream from another host, and a redirect to it would lose the token."""
        try:
            instance = msgspec.json.decode(await self._get("/api/v2/instance"))
            url = URL(re.sub("^ws", "http", instance["configuration"]["urls"]["streaming"]))
        except (web.RefusedError, ValueError, LookupError, TypeError, RecursionError):
            return self._url
        usable = url.absolute and url.scheme == self._url.scheme and web.is_private(url)
        return url if usable else self._url

    async def _next_page(self) -> Batch | None:
        """The statuses just after the latest, or None once there are no more."""
        after = self._latest
        try:
            page = await self._get("/api/v1/timelines/public", min_id=after, limit=str(_PAGE))
            statuses = msgspec.json.decode(page, type=list[msgspec.Raw])
        except (web.RefusedError, ValueError, RecursionError) as error:
            if isinstance(error, web.RefusedError) and (error.status == 429 or error.status >= 500):
                raise
            log.warning("%s: it does not list the posts that were missed", self._outlet.name)
            return None
        batch = self._read([bytes(status) for status in reversed(statuses)])
        return batch if self._latest != after else None

    async def _get(self, path: str, **query: str) -> bytes:
        url = self._url.with_path(path).with_query(query)
        async with (
            asyncio.timeout(live.SILENCE),
            self._session.get(url, headers=self._headers) as response,
        ):
            web.require_ok(response)
            body = await web.read_body(response, MAX_RECORD_BYTES)
        if wait := web.asked_wait(response.headers):
            await self._outlet.pause(wait)
        return body

    def _read(self, statuses: list[bytes]) -> Batch:
        for status in statuses:
            with suppress(ValueError, RecursionError):
                id = msgspec.json.decode(status, type=_Status).id
                # Ids sort by length, then as text.
                self._latest = max(self._latest, id[:100], key=lambda id: (len(id), id))
        return live.read_live(statuses, self._outlet.name, self._languages)
