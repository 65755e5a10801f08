"""The counts of every name in every window, held within fixed limits."""

import struct
from collections import defaultdict

from jadwal.stream.trends.counts import Counts, Label
from jadwal.stream.trends.pruning import prune
from jadwal.stream.trends.state import DIALECTS, State
from jadwal.stream.trends.windows import (
    NAME_SHIFT,
    SOURCE_SHIFT,
)
from jadwal.tagger.entity import TYPES

MAX_NAMES = 100_000
MAX_CELLS = 3_000_000
MAX_SOURCES = 500
#: The share of a limit that is left in use once the rarest names have been dropped.
KEPT = 0.75


class Board:
    """Adds summed batches to a `State`. The same batches in the same order give the same state."""

    def __init__(
        self, state: State | None = None, max_names: int = MAX_NAMES, max_cells: int = MAX_CELLS
    ) -> None:
        self.state = state or State()
        self._max_names = max_names
        self._max_cells = max_cells
        self._index()

    @property
    def cells(self) -> int:
        return sum(window.size for window in self.state.windows.values())

    def add(self, counts: Counts) -> None:
        state = self.state
        self._advance(counts)
        clock = state.clock.tick
        day = state.windows["24h"]
        oldest = day.first(clock) * day.step
        by_tick: defaultdict[int, list[int]] = defaultdict(list)
        origins = []
        for (when, source, dialect), posts in zip(counts.origins, counts.posts, strict=True):
            tick = when if isinstance(when, int) else clock
            if when == "future":
                state.losses.future_posts += posts
            elif tick < oldest:
                state.losses.late_posts += posts
            key = self._source(source) << SOURCE_SHIFT | DIALECTS.index(dialect)
            cells = by_tick[tick]
            cells += key, posts
            origins.append((cells, key))
        known = self._names.get
        labels = state.labels
        for origin, label, posts in counts.mentions:
            number = known(label[:2])
            if number is None or labels[number] != label:
                number = self._learn(label, number)
            cells, key = origins[origin]
            cells += number << NAME_SHIFT | key, posts
        for tick, cells in by_tick.items():
            packed = struct.pack(f"<{len(cells)}I", *cells)
            for window in state.windows.values():
                window.add(tick, packed, clock)
        state.posts += sum(counts.posts)
        state.losses.dropped_mentions += counts.overlong_names
        state.unchecked_cells += len(counts.origins) + len(counts.mentions)
        self._hold_limits()

    def _advance(self, counts: Counts) -> None:
        clock, windows = self.state.clock, self.state.windows
        before = clock.tick
        if clock.advance(counts):
            for window in windows.values():
                window.gather(clock.tick)
        elif clock.tick != before:
            expired = {name for name, window in windows.items() if window.expire(clock.tick)}
            if "7d" in expired:
                self._prune()

    def _source(self, source: str) -> int:
        number = self._sources.get(source)
        if number is None:
            if len(self._sources) > MAX_SOURCES:
                return 0
            number = self._sources[source] = len(self._sources)
            self.state.sources.append(source)
        return number

    def _learn(self, label: Label, number: int | None) -> int:
        """Number a new name, or take a known one's latest translation."""
        labels = self.state.labels
        if number is None:
            number = self._names[label[:2]] = len(labels)
            labels.append(label)
            self.types.append(TYPES.index(label[1]))
        elif label[2] or label[3]:
            labels[number] = label
        return number

    def _hold_limits(self) -> None:
        full = len(self._names) > self._max_names
        if self.state.unchecked_cells > self._max_cells // 100:
            self.state.unchecked_cells = 0
            full = full or self.cells > self._max_cells
        if full:
            self._prune(KEPT)

    def _prune(self, share: float = 1.0) -> None:
        prune(self.state, int(self._max_names * share), int(self._max_cells * share))
        self._index()

    def _index(self) -> None:
        labels = self.state.labels
        self._names = {label[:2]: number for number, label in enumerate(labels) if number}
        self._sources = {source: number for number, source in enumerate(self.state.sources)}
        #: The place in `TYPES` of each label's type.
        self.types = bytearray(TYPES.index(label[1]) for label in labels)
