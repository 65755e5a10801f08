"""The review queue: a thin sample of the least certain events, and its export."""

import heapq
import time
from collections.abc import Callable, Container, Iterable, Sequence

from jadwal.stream.records import Event
from jadwal.tagger.adaptation.review import DOUBTFUL, Novelty, certainty

#: The default number of posts that a worker sends for review in an hour.
PER_HOUR = 120
#: Nobody wants to label a text that is longer than this.
LONGEST_TEXT = 2000
#: How many doubtful events an export looks at for each one that it keeps.
_POOL = 50


class Sampler:
    """Takes at most `per_hour` events an hour, and may save up an hour's worth."""

    def __init__(self, per_hour: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_hour, self._clock = per_hour, clock
        self._allowance, self._then = float(per_hour), clock()
        self._novelty = Novelty()

    def sample(self, events: Sequence[Event]) -> list[Event]:
        now = self._clock()
        earned = (now - self._then) * self._per_hour / 3600
        self._allowance, self._then = min(self._allowance + earned, self._per_hour), now
        chosen = least_certain(events, int(self._allowance), self._novelty)
        self._allowance -= len(chosen)
        return chosen


def least_certain(
    events: Iterable[Event], count: int, novelty: Novelty, labelled: Container[str] = ()
) -> list[Event]:
    """Up to `count` doubtful events that are not labelled yet, the least certain first."""
    doubtful = (
        event
        for event in events
        if certainty(event.entities) < DOUBTFUL
        and len(event.text) <= LONGEST_TEXT
        and event.text not in labelled
    )
    chosen: list[Event] = []
    for event in heapq.nsmallest(_POOL * count, doubtful, key=lambda it: certainty(it.entities)):
        if len(chosen) < count and novelty.admit(event.text, event.entities):
            chosen.append(event)
    return chosen
