"""The counts of every name in every window, held within fixed limits."""

import struct
from collections import defaultdict
from itertools import compress
from typing import get_args

import msgspec
import numpy as np
from numpy.typing import NDArray

from jadwal.stream.trends.clock import Clock
from jadwal.stream.trends.counts import Counts, Label
from jadwal.stream.trends.windows import (
    DIALECT_MASK,
    NAME_SHIFT,
    SOURCE_MASK,
    SOURCE_SHIFT,
    Cells,
    Window,
    empty_windows,
)
from jadwal.tagger.entity import TYPES, Dialect

MAX_NAMES = 100_000
MAX_CELLS = 3_000_000
MAX_SOURCES = 500
#: The share of a limit that is left in use once the rarest names have been dropped.
KEPT = 0.75

DIALECTS: tuple[Dialect, ...] = get_args(Dialect)
#: Name 0 stands for any post, so the same cells count posts and mentions.
ANY_POST: Label = ("", "PER", None, None)
OTHER_SOURCE = "(other)"


class Losses(msgspec.Struct):
    """What was not counted as it came, since the board began."""

    late_posts: int = 0
    future_posts: int = 0
    dropped_names: int = 0
    dropped_mentions: int = 0


class State(msgspec.Struct):
    """All that a board must save. A key holds places in `labels`, `sources` and `DIALECTS`."""

    clock: Clock = msgspec.field(default_factory=Clock)
    windows: dict[str, Window] = msgspec.field(default_factory=empty_windows)
    labels: list[Label] = msgspec.field(default_factory=lambda: [ANY_POST])
    sources: list[str] = msgspec.field(default_factory=lambda: [OTHER_SOURCE])
    losses: Losses = msgspec.field(default_factory=Losses)
    posts: int = 0
    unchecked_cells: int = 0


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
        """Forget names and sources that have expired, and the rarest names past `share`."""
        state = self.state
        buckets = [b for window in state.windows.values() for b in window.buckets.values()]
        size = len(state.labels)
        weights, sizes, mentions = np.zeros(size), np.zeros(size), np.zeros(size)
        sources = np.zeros(len(state.sources), bool)
        for bucket in buckets:
            bucket.rewrite(lambda cells: cells)
        # A mention weighs one for each window that it is in, so recent ones weigh more.
        for window in state.windows.values():
            cells, _ = window.read(state.clock.tick)
            names = cells[:, 0] >> NAME_SHIFT
            mentions = np.bincount(names, cells[:, 1], size).astype(float)
            weights += mentions
            sizes += np.bincount(names, minlength=size)
            sources[cells[:, 0] >> SOURCE_SHIFT & SOURCE_MASK] = True
        weights[0] = np.inf
        ranked = np.argsort(weights, kind="stable")[::-1]
        fitting = int(np.searchsorted(np.cumsum(sizes[ranked]), self._max_cells * share, "right"))
        names_kept = np.zeros(size, bool)
        names_kept[ranked[: min(fitting, int(self._max_names * share) + 1)]] = True
        dropped = ~names_kept & (weights > 0)
        names_kept &= weights > 0
        names_kept[0] = sources[0] = True
        dropped[0] = False
        state.losses.dropped_names += int(dropped.sum())
        state.losses.dropped_mentions += int(mentions[dropped].sum())
        self._keep(names_kept, sources)

    def _keep(self, names: NDArray[np.bool_], sources: NDArray[np.bool_]) -> None:
        new_names = (np.cumsum(names) - 1 << NAME_SHIFT).astype(np.uint32)
        new_sources = (np.cumsum(sources) - 1 << SOURCE_SHIFT).astype(np.uint32)

        def renumber(cells: Cells) -> Cells:
            cells = cells.compress(names[cells[:, 0] >> NAME_SHIFT], axis=0)
            keys = cells[:, 0]
            source = new_sources[keys >> SOURCE_SHIFT & SOURCE_MASK]
            cells[:, 0] = new_names[keys >> NAME_SHIFT] | source | keys & DIALECT_MASK
            return cells

        state = self.state
        for window in state.windows.values():
            for bucket in window.buckets.values():
                bucket.rewrite(renumber)
        state.labels = list(compress(state.labels, names.tolist()))
        state.sources = list(compress(state.sources, sources.tolist()))
        self._index()

    def _index(self) -> None:
        labels = self.state.labels
        self._names = {label[:2]: number for number, label in enumerate(labels) if number}
        self._sources = {source: number for number, source in enumerate(self.state.sources)}
        #: The place in `TYPES` of each label's type.
        self.types = bytearray(TYPES.index(label[1]) for label in labels)
