"""The top and the rising names of one window."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import Annotated, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from jadwal.features.letters import fold
from jadwal.stream.trends.board import MAX_NAMES, Board
from jadwal.stream.trends.burst import Numbers, burst, is_rising
from jadwal.stream.trends.counts import MAX_NAME_LENGTH, TICK, Label
from jadwal.stream.trends.state import DIALECTS
from jadwal.stream.trends.windows import (
    BASELINES,
    DIALECT_MASK,
    NAME_SHIFT,
    SOURCE_MASK,
    SOURCE_SHIFT,
    Cells,
)
from jadwal.tagger.entity import TYPES, Dialect, EntityType

FORMAT = 1
MAX_LIMIT = 1000

WindowName = Literal["5m", "1h", "24h"]
Word = Annotated[str, msgspec.Meta(max_length=MAX_NAME_LENGTH)]


class Query(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`search` keeps the names that hold it in any language; source "" is posts with none."""

    window: WindowName = "1h"
    type: EntityType | None = None
    source: Word | None = None
    dialect: Dialect | None = None
    search: Word = ""
    limit: Annotated[int, msgspec.Meta(ge=1, le=MAX_LIMIT)] = 20


class Trend(msgspec.Struct, frozen=True):
    """`expected` is the count at the name's earlier share of posts; None if there were none."""

    name: str
    type: EntityType
    en: str | None
    fr: str | None
    count: int
    expected: float | None
    score: float
    series: list[int]


class Report(msgspec.Struct, frozen=True, kw_only=True):
    """Each series has a count for every `step` seconds from `start`, the last one unfinished.

    `sources` and `dialects` count the window's posts before any filter.
    """

    format: int = FORMAT
    window: WindowName
    start: datetime
    end: datetime
    step: int
    live: bool
    posts: int
    names: int
    series: list[int]
    sources: dict[str, int]
    dialects: dict[Dialect, int]
    top: list[Trend]
    rising: list[Trend]


class View:
    """A copy of one window and its baseline, to report on while the board goes on counting."""

    def __init__(self, board: Board, name: WindowName, now: float) -> None:
        state = board.state
        clock = state.clock.at(now)
        window = state.windows[name]
        self._cells, self._places = window.read(clock)
        self._longer, _ = state.windows[BASELINES[name]].read(clock)
        self._labels, self._sources = state.labels[:], state.sources[:]
        self._types = np.array(board.types, np.uint8)
        self._length, self._step = window.length, window.step * TICK
        self._start = datetime.fromtimestamp(window.first(clock) * self._step, UTC)
        self._end = datetime.fromtimestamp((clock + 1) * TICK, UTC)
        self._live = state.clock.live

    def report(self, query: Query) -> Report:
        chosen = self._filter(self._cells, query)
        cells, places = self._cells[chosen], self._places[chosen]
        totals = self._totals(cells)
        earlier = self._totals(self._longer[self._filter(self._longer, query)]) - totals
        names = self._names(totals, query)
        counts = totals[names]
        expected, scores = burst(counts, totals[0], earlier[names], earlier[0])
        top = _best(counts, query.limit)
        candidates = int(np.count_nonzero(totals[1:]))
        rising = np.flatnonzero(is_rising(counts, expected, scores, candidates))
        rising = rising[_best(scores[rising], query.limit)]
        series = self._series(cells, places, np.unique([0, *names[top], *names[rising]]))

        def trend(row: np.intp) -> Trend:
            usual = round(float(expected[row]), 2) if earlier[0] else None
            name, score = int(names[row]), round(float(scores[row]), 2)
            return Trend(*self._labels[name], int(counts[row]), usual, score, series[name])

        keys, posts = self._cells[self._cells[:, 0] >> NAME_SHIFT == 0].T
        by_source = np.bincount(keys >> SOURCE_SHIFT, posts).astype(float)
        by_dialect = np.bincount(keys & DIALECT_MASK, posts, len(DIALECTS))
        return Report(
            window=query.window,
            start=self._start,
            end=self._end,
            step=self._step,
            live=self._live,
            posts=int(totals[0]),
            names=len(names),
            series=series[0],
            sources={self._sources[n]: int(by_source[n]) for n in _best(by_source, None)},
            dialects=dict(zip(DIALECTS, map(int, by_dialect), strict=True)),
            top=[trend(row) for row in top],
            rising=[trend(row) for row in rising],
        )

    def _filter(self, cells: Cells, query: Query) -> NDArray[np.bool_] | slice:
        mask = wanted = 0
        if query.source is not None:
            if query.source not in self._sources:
                return slice(0)
            mask, wanted = SOURCE_MASK << SOURCE_SHIFT, self._sources.index(query.source)
            wanted <<= SOURCE_SHIFT
        if query.dialect:
            mask, wanted = mask | DIALECT_MASK, wanted | DIALECTS.index(query.dialect)
        return np.equal(cells[:, 0] & mask, wanted) if mask else slice(None)

    def _totals(self, cells: Cells) -> Numbers:
        return np.bincount(cells[:, 0] >> NAME_SHIFT, cells[:, 1], len(self._labels)).astype(float)

    def _names(self, totals: Numbers, query: Query) -> NDArray[np.intp]:
        names = np.flatnonzero(totals[1:]) + 1
        if query.type:
            names = names[self._types[names] == TYPES.index(query.type)]
        if wanted := fold(query.search):
            labels = self._labels
            found = [name for name in names.tolist() if wanted in _spellings(labels[name])]
            names = np.array(found, np.intp)
        return names

    def _series(
        self, cells: Cells, places: NDArray[np.int16], names: NDArray[np.intp]
    ) -> dict[int, list[int]]:
        rows = np.full(len(self._labels), -1, np.int32)
        rows[names] = np.arange(len(names))
        row = rows[cells[:, 0] >> NAME_SHIFT]
        found = np.flatnonzero(row >= 0)
        points = row[found] * self._length + places[found]
        table = np.bincount(points, cells[found, 1], len(names) * self._length).astype(int)
        return dict(zip(names.tolist(), table.reshape(len(names), -1).tolist(), strict=True))


def _best(values: Numbers, limit: int | None) -> NDArray[np.intp]:
    """The places of the largest values above zero; of equal ones, the first."""
    best = np.argsort(-values, kind="stable")[:limit]
    return best[values[best] > 0]


@lru_cache(MAX_NAMES)
def _spellings(label: Label) -> str:
    return "\n".join(fold(spelling) for spelling in (label[0], *label[2:]) if spelling)
