"""The one HTTP server of a process: `/metrics`, `/healthz`, and the routes that it is given."""

import errno
import logging
import socket
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CollectorRegistry
from prometheus_client.aiohttp import make_aiohttp_handler

from jadwal.stream.address import Address
from jadwal.stream.health import Progress
from jadwal.tagger.errors import JadwalError

log = logging.getLogger(__name__)


@asynccontextmanager
async def serve(
    address: Address,
    registry: CollectorRegistry,
    progress: Progress,
    routes: Iterable[web.AbstractRouteDef] = (),
) -> AsyncIterator[str]:
    """Serve for the length of the block, and yield the server's URL."""

    async def health(_: web.Request) -> web.Response:
        trouble = progress.trouble()
        return web.Response(text=f"{trouble or 'ok'}\n", status=503 if trouble else 200)

    app = web.Application()
    app.add_routes(
        [web.get("/metrics", make_aiohttp_handler(registry)), web.get("/healthz", health)]
    )
    app.add_routes(routes)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    with _listen(address) as listener:
        await runner.setup()
        try:
            site = web.SockSite(runner, listener)
            await site.start()
            log.info("Serving on %s", site.name)
            yield site.name
        finally:
            await runner.cleanup()


def _listen(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    for port in address.ports():
        try:
            return socket.create_server((address.host, port), family=family)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                cause = error.strerror
                raise JadwalError(f"cannot serve on {address.host} port {port}: {cause}") from None
    raise JadwalError(f"port {address.port} is in use; name another with --port")
