"""A local stand-in for Bluesky's Jetstream, which gives a steady load that can be resumed."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime

import msgspec
from aiohttp import web


class Jetstream:
    """Post number `n` happens `n / rate` seconds after the start, with the texts taken in turn."""

    def __init__(self, texts: Sequence[str], rate: int):
        self._texts, self._step = texts, 1_000_000 // rate
        self._start = time.time_ns() // 1000
        self._total: int | None = None

    def finish(self) -> list[str]:
        """Let no more posts happen, and give the text of each that did."""
        self._total = self._happened()
        return [self._texts[number % len(self._texts)] for number in range(self._total)]

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[str]:
        """Yield the stream's name as a SOURCE."""
        app = web.Application()
        app.router.add_get("/subscribe", self._subscribe)
        runner = web.AppRunner(app, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            yield f"bluesky:ws://127.0.0.1:{runner.addresses[0][1]}"
        finally:
            await runner.cleanup()

    def _happened(self) -> int:
        return self._total or (time.time_ns() // 1000 - self._start) // self._step

    async def _subscribe(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        sent = max(0, (int(request.query.get("cursor", 0)) - self._start) // self._step)
        with suppress(ConnectionError):
            while not socket.closed:
                due = min(self._happened(), sent + 500)
                for number in range(sent, due):
                    await socket.send_str(self._event(number))
                sent = due
                await asyncio.sleep(0.02)
        return socket

    def _event(self, number: int) -> str:
        microseconds = self._start + number * self._step
        record = {
            "$type": "app.bsky.feed.post",
            "createdAt": datetime.fromtimestamp(microseconds / 1e6, UTC),
            "langs": ["ar"],
            "text": self._texts[number % len(self._texts)],
        }
        commit = {"operation": "create", "collection": "app.bsky.feed.post", "rkey": str(number)}
        event = {"did": "did:plc:example", "time_us": microseconds, "kind": "commit"}
        return msgspec.json.encode(event | {"commit": commit | {"record": record}}).decode()
