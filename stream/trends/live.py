"""The running trends of a stream: what `run`, `demo` and `trends` count into and serve."""

import threading
import time
from collections.abc import Callable, Sequence

from aiohttp import web
from prometheus_client.registry import Collector

from jadwal.stream.records import Event
from jadwal.stream.trends.board import Board
from jadwal.stream.trends.counts import Counts, summed
from jadwal.stream.trends.page import routes
from jadwal.stream.trends.report import Query, Report, View, WindowName
from jadwal.stream.trends.sample import PostQuery, Sample
from jadwal.stream.trends.series import TrendCollector


class Trends:
    """A board and a sample of posts, safe to use from several threads."""

    def __init__(self, board: Board | None = None, now: Callable[[], float] = time.time) -> None:
        self.board = board or Board()
        #: True while this process catches up, or another is the one that counts.
        self.standing_by = False
        self.now = now
        self._sample = Sample()
        self._lock = threading.Lock()

    def add(self, events: Sequence[Event]) -> None:
        if events:
            self.count(summed(events, self.now()))
            self.sample(events)

    def count(self, counts: Counts) -> None:
        with self._lock:
            self.board.add(counts)

    def sample(self, events: Sequence[Event]) -> None:
        with self._lock:
            self._sample.add(events, self.now())

    def view(self, window: WindowName) -> View:
        with self._lock:
            return View(self.board, window, self.now())

    def report(self, query: Query) -> Report:
        return self.view(query.window).report(query)

    def posts(self, query: PostQuery) -> list[Event]:
        with self._lock:
            return self._sample.latest(query)

    def sizes(self) -> tuple[int, int]:
        """The names and the cells that are held."""
        with self._lock:
            return len(self.board.state.labels) - 1, self.board.cells

    def routes(self) -> list[web.RouteDef]:
        """The live page and its API."""
        return routes(self)

    def collector(self) -> Collector:
        return TrendCollector(self)
