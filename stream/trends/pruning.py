"""Forgets the names and sources that have expired, and the rarest names past a limit."""

from itertools import compress

import numpy as np
from numpy.typing import NDArray

from jadwal.stream.trends.state import State
from jadwal.stream.trends.windows import DIALECT_MASK, NAME_SHIFT, SOURCE_MASK, SOURCE_SHIFT, Cells


def prune(state: State, max_names: int, max_cells: int) -> None:
    """What is kept is numbered afresh, in the same order."""
    size = len(state.labels)
    weights, sizes, mentions = np.zeros(size), np.zeros(size), np.zeros(size)
    sources = np.zeros(len(state.sources), bool)
    for window in state.windows.values():
        window.merge()
        cells, _ = window.read(state.clock.tick)
        names = cells[:, 0] >> NAME_SHIFT
        in_window = np.bincount(names, cells[:, 1], size)
        mentions = np.maximum(mentions, in_window)
        # A mention weighs one for each window that it is in, so recent ones weigh more.
        weights += in_window
        sizes += np.bincount(names, minlength=size)
        sources[cells[:, 0] >> SOURCE_SHIFT & SOURCE_MASK] = True
    weights[0] = np.inf
    # Of equally rare names, the newest has the best chance of still rising.
    ranked = np.argsort(weights, kind="stable")[::-1]
    fitting = int(np.searchsorted(np.cumsum(sizes[ranked]), max_cells, "right"))
    dropped = weights > 0
    dropped[ranked[: max(1, min(fitting, max_names + 1))]] = False
    state.losses.dropped_names += int(dropped.sum())
    state.losses.dropped_mentions += int(mentions[dropped].sum())
    sources[0] = True
    _keep(state, (weights > 0) & ~dropped, sources)


def _keep(state: State, names: NDArray[np.bool_], sources: NDArray[np.bool_]) -> None:
    new_names = ((np.cumsum(names) - 1) << NAME_SHIFT).astype(np.uint32)
    new_sources = ((np.cumsum(sources) - 1) << SOURCE_SHIFT).astype(np.uint32)

    def renumber(cells: Cells) -> Cells:
        cells = cells.compress(names[cells[:, 0] >> NAME_SHIFT], axis=0)
        keys = cells[:, 0]
        source = new_sources[keys >> SOURCE_SHIFT & SOURCE_MASK]
        cells[:, 0] = new_names[keys >> NAME_SHIFT] | source | keys & DIALECT_MASK
        return cells

    for window in state.windows.values():
        for bucket in window.buckets.values():
            bucket.store(renumber(bucket.cells()))
    state.labels = list(compress(state.labels, names.tolist()))
    state.sources = list(compress(state.sources, sources.tolist()))
