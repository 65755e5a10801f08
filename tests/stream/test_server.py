import socket

import aiohttp
import pytest
from aiohttp import web

from jadwal.stream.address import Address
from jadwal.stream.health import Progress
from jadwal.stream.metrics import new_registry
from jadwal.stream.server import serve
from jadwal.tagger.errors import JadwalError


async def get(url):
    async with aiohttp.ClientSession() as session, session.get(url) as response:
        return response.status, await response.text()


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


async def test_it_serves_metrics_and_given_routes_on_loopback():
    async def hello(_):
        return web.Response(text="hello")

    async with serve(Address(), new_registry(), Progress(), [web.get("/", hello)]) as url:
        assert url.startswith("http://127.0.0.1:")
        assert await get(url) == (200, "hello")
        assert (await get(f"{url}/metrics"))[0] == 200


async def test_a_named_port_that_is_busy_is_an_error_that_names_it(busy_port):
    with pytest.raises(JadwalError, match=f"^port {busy_port} is in use"):
        async with serve(Address(port=busy_port), new_registry(), Progress()):
            pass


async def test_a_default_port_that_is_busy_gives_way_to_the_next(busy_port):
    async with serve(Address(port=busy_port, exact=False), new_registry(), Progress()) as url:
        assert int(url.rsplit(":", 1)[1]) > busy_port


async def test_health_follows_progress():
    now = 0
    progress = Progress(patience=60, clock=lambda: now)
    async with serve(Address(), new_registry(), progress) as url:
        assert await get(f"{url}/healthz") == (503, "starting\n")
        progress.beat()
        assert await get(f"{url}/healthz") == (200, "ok\n")
        now = 61
        assert await get(f"{url}/healthz") == (503, "no progress for 61 s\n")


def test_one_stuck_part_makes_the_whole_unhealthy():
    now = 0
    progress = Progress(patience=60, clock=lambda: now)
    with progress.part("partition 2"):
        now = 70
        progress.beat()
        assert progress.trouble() == "partition 2: no progress for 70 s"
    assert progress.trouble() is None
