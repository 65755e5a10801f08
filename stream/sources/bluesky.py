"""Bluesky's Jetstream, from the moment of the last event that was read."""

import asyncio
from contextlib import suppress

import aiohttp
import msgspec

from jadwal.stream.sources import live, web
from jadwal.stream.sources.outlet import Outlet, Source
from jadwal.stream.sources.settings import SourceSettings
from jadwal.tagger.textfile import MAX_RECORD_BYTES

SERVER = "wss://jetstream2.us-east.bsky.network"

# Jetstream advises going back a little for a replay without gaps; the repeats are dropped.
_REWIND_MICROSECONDS = 3_000_000


class _Event(msgspec.Struct):
    time_us: int


_decode_event = msgspec.json.Decoder(_Event).decode


def bluesky(server: str, settings: SourceSettings) -> Source:
    url = web.parse_url(server or SERVER, ("wss", "ws"))
    url = url.with_path("/subscribe", keep_query=True)

    async def read(outlet: Outlet) -> None:
        latest = outlet.resume(0)

        async def connect() -> live.Steps:
            nonlocal latest
            query = {"wantedCollections": "app.bsky.feed.post"}
            if latest:
                query["cursor"] = str(latest - _REWIND_MICROSECONDS)
            request = session.ws_connect(
                url.update_query(query),
                max_msg_size=MAX_RECORD_BYTES,
                timeout=aiohttp.ClientWSTimeout(ws_close=1),
            )
            try:
                socket = await asyncio.wait_for(request, live.SILENCE)
            except aiohttp.WSServerHandshakeError as error:
                raise web.RefusedError(error.status, error.headers or {}) from None
            async with socket:
                while (
                    message := await socket.receive(live.SILENCE)
                ).type == aiohttp.WSMsgType.TEXT:
                    record = message.data.encode()
                    with suppress(ValueError, RecursionError):
                        latest = max(latest, _decode_event(record).time_us)
                    yield live.read_live([record], outlet.name, settings.languages), latest

        async with web.new_session(url) as session:
            await live.stay_connected(connect, outlet, "the server's address")

    # Its cursor is a time, which holds on any of the servers.
    return Source("bluesky", "bluesky", "bluesky", read)
