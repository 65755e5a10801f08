"""Files to read, local servers to follow, and a clock that records waits in place of waiting."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from jadwal.stream.sources.batch import Batch
from jadwal.stream.sources.catalogue import find_sources
from jadwal.stream.sources.files import read_file
from jadwal.stream.sources.outlet import Outlet
from jadwal.stream.sources.reading import read_sources
from jadwal.stream.sources.recent import Recent
from jadwal.stream.sources.settings import SourceSettings


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Save content under a name, and read it back as one batch."""
    monkeypatch.chdir(tmp_path)

    def save_and_read(name, content, format=None):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        whole = Batch()
        for batch in read_file(name, format):
            whole.extend(batch)
        return whole

    return save_and_read


@pytest.fixture
def waits(monkeypatch):
    asked = []

    async def pause(_outlet, seconds):
        asked.append(seconds)
        await asyncio.sleep(0.01)

    monkeypatch.setattr(Outlet, "pause", pause)
    monkeypatch.setattr("jadwal.stream.sources.inbox.IDLE_SECONDS", 0.01)
    return asked


@pytest.fixture
async def serve():
    """Start a server on loopback with a handler for each path, and give its URL."""
    async with AsyncExitStack() as servers:

        async def start(handlers):
            app = web.Application()
            app.add_routes(web.get(path, handler) for path, handler in handlers.items())
            server = await servers.enter_async_context(TestServer(app, host="127.0.0.1"))
            return f"http://127.0.0.1:{server.port}"

        yield start


@pytest.fixture
def follow(waits):
    """Read sources until they end or `until(batch)` holds, and give everything as one batch."""

    async def run(*names, until=None, cursors=None, registry=None, **settings):
        whole = Batch()
        sources = find_sources([str(name) for name in names], SourceSettings(**settings))
        async with asyncio.timeout(90), read_sources(sources, registry, cursors, Recent()) as inbox:
            async for batch in inbox:
                whole.extend(batch)
                if until and until(whole):
                    inbox.stop()
        return whole

    return run
