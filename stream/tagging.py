"""Tags files to standard output, in order, on as many cores as help."""

import logging
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from queue import Queue
from typing import TYPE_CHECKING, TypeVar

from jadwal.stream.printing import print_events
from jadwal.stream.records import Event, Rejection
from jadwal.stream.sources.batch import Batch
from jadwal.stream.sources.files import read_file
from jadwal.stream.step import tag_posts
from jadwal.stream.terminal import harmless

if TYPE_CHECKING:
    from jadwal.tagger.tagger import Tagger

log = logging.getLogger(__name__)

#: Reading and writing hold the GIL for about a quarter of the time, so more would only wait.
MAX_THREADS = 4

Result = TypeVar("Result")


def tag_files(tagger: "Tagger", names: Sequence[str], format: str | None) -> int:
    """Print an event for each post and a line for each rejection, and count the rejections."""

    def tag(batch: Batch) -> tuple[list[Event], list[Rejection]]:
        return tag_posts(tagger, batch.posts).events, batch.rejections

    batches = (batch for name in names for batch in read_file(name, format))
    threads, rejected = min(_cores(), MAX_THREADS), 0
    for events, rejections in (
        _in_order(tag, batches, threads) if threads > 1 else map(tag, batches)
    ):
        print_events(events)
        for rejection in rejections:
            log.warning("%s", harmless(f"{rejection.place}: {rejection.detail}"))
        rejected += len(rejections)
    return rejected


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _in_order(
    work: Callable[[Batch], Result], batches: Iterator[Batch], threads: int
) -> Iterator[Result]:
    """Reads in a thread of its own, so that a result never waits for a slow pipe's next line."""
    results: Queue[Future[Result] | BaseException | None] = Queue(2 * threads)

    def submit_all() -> None:
        try:
            for batch in batches:
                results.put(pool.submit(work, batch))
            results.put(None)
        except BaseException as error:
            results.put(error)

    with ThreadPoolExecutor(threads) as pool:
        threading.Thread(target=submit_all, daemon=True).start()
        while (result := results.get()) is not None:
            if isinstance(result, BaseException):
                raise result
            yield result.result()
