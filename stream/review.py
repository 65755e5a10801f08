"""A worker's thin sample of the posts that it is least certain of."""

import time
from collections.abc import Callable, Sequence

from jadwal.stream.records import Event
from jadwal.tagger.adaptation.doubt import most_doubtful
from jadwal.tagger.tagger import Tagger

#: Weighing a post costs far more than tagging it, so only this many of a batch are weighed.
WEIGHED = 200
#: Past this many, the words that were sent for review are forgotten and may be sent again.
MOST_SETTLED = 50_000


class Sampler:
    """Takes at most `per_hour` events an hour, and may save up an hour's worth."""

    def __init__(self, per_hour: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_hour, self._clock = per_hour, clock
        self._allowance, self._then = float(per_hour), clock()
        self._settled: set[int] = set()

    def sample(self, events: Sequence[Event], tagger: Tagger) -> list[Event]:
        now = self._clock()
        earned = (now - self._then) * self._per_hour / 3600
        self._allowance, self._then = min(self._allowance + earned, self._per_hour), now
        if self._allowance < 1:
            return []
        if len(self._settled) > MOST_SETTLED:
            self._settled.clear()
        texts = [event.text for event in events[:WEIGHED]]
        count = min(int(self._allowance), len(texts) // 10 + 1)
        chosen = most_doubtful(texts, tagger, count, self._settled)
        self._allowance -= len(chosen)
        return [events[number] for number in chosen]
