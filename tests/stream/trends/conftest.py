import pytest

from jadwal.stream.address import Address
from jadwal.stream.health import Progress
from jadwal.stream.metrics import new_registry
from jadwal.stream.server import serve
from jadwal.stream.trends.live import Trends
from tests.stream.trends.mentions import NOW


@pytest.fixture
def trends():
    return Trends(now=lambda: NOW)


@pytest.fixture
async def url(trends):
    registry = new_registry()
    registry.register(trends.collector())
    async with serve(Address(), registry, Progress(), trends.routes()) as url:
        yield url
