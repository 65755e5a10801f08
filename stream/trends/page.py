"""The live page's files and the JSON API beneath it."""

import asyncio
from collections.abc import Awaitable, Callable
from importlib.resources import files
from typing import TYPE_CHECKING, TypeVar

import msgspec
from aiohttp import web

from jadwal.stream.trends.report import Query
from jadwal.stream.trends.sample import PostQuery

if TYPE_CHECKING:
    from jadwal.stream.trends.live import Trends

#: Questions are answered one at a time, so that readers cannot starve the counting.
MAX_WAITING = 64

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}

Asked = TypeVar("Asked", Query, PostQuery)
Handler = Callable[[web.Request], Awaitable[web.Response]]


def routes(trends: "Trends") -> list[web.RouteDef]:
    api = _Api(trends)
    assets = [
        web.get("/" if file.name == "index.html" else f"/static/{file.name}", _asset(file.name))
        for file in (files(__package__) / "data" / "page").iterdir()
    ]
    return [
        *assets,
        web.get("/api/trends", api.handler(Query, trends.report)),
        web.get("/api/posts", api.handler(PostQuery, lambda asked: {"posts": trends.posts(asked)})),
    ]


def _asset(name: str) -> Handler:
    body = (files(__package__) / "data" / "page" / name).read_bytes()
    content_type = _TYPES[name.rpartition(".")[2]]

    async def serve(request: web.Request) -> web.Response:
        return web.Response(body=body, content_type=content_type, charset="utf-8", headers=_HEADERS)

    return serve


class _Api:
    def __init__(self, trends: "Trends") -> None:
        self._trends = trends
        self._turn = asyncio.Lock()
        self._waiting = 0

    def handler(self, kind: type[Asked], answer: Callable[[Asked], object]) -> Handler:
        async def serve(request: web.Request) -> web.Response:
            try:
                asked = msgspec.convert(dict(request.query), kind, strict=False)
            except msgspec.ValidationError as error:
                return _json({"error": str(error)}, 400)
            if self._trends.standing_by:
                return _json(
                    {"error": "this process is catching up, or stands by for another"}, 503
                )
            if self._waiting >= MAX_WAITING:
                return _json({"error": f"{MAX_WAITING} requests are waiting already"}, 429)
            self._waiting += 1
            try:
                async with self._turn:
                    return _json(await asyncio.to_thread(answer, asked))
            finally:
                self._waiting -= 1

        return serve


def _json(value: object, status: int = 200) -> web.Response:
    body = msgspec.json.encode(value)
    return web.Response(body=body, status=status, content_type="application/json", headers=_HEADERS)
