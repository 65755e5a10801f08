"""The bundled example posts, played as a stream in which stories come and go."""

import asyncio
import itertools
import logging
import math
import random
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from importlib.resources import files

import msgspec

from jadwal.stream.address import Address
from jadwal.stream.embedded import run
from jadwal.stream.printing import print_events
from jadwal.stream.records import Event, Post
from jadwal.stream.serving import Serving
from jadwal.stream.sources.batch import Batch

log = logging.getLogger(__name__)

MINUTE, HOUR, DAY = 60, 3600, 86400
SECONDS_A_POST = 2.0
#: When each story peaked, in seconds from the start, and for about how long.
PAST_PEAKS = {
    "rain": (-MINUTE, 9 * MINUTE),
    "derby": (-10 * MINUTE, 7 * MINUTE),
    "books": (-2 * HOUR, 30 * MINUTE),
    "race": (-5 * HOUR, HOUR),
    "concert": (-14 * HOUR, HOUR),
}
#: From the start on, the stories flare again in turn, each for this long.
TURN = 3 * MINUTE
#: The ids of the made-up past begin with this. It is counted, but not printed.
EARLIER = "earlier-"


class Example(msgspec.Struct, frozen=True):
    id: str
    source: str
    text: str
    story: str | None = None


def examples() -> list[Example]:
    lines = (files(__package__) / "data" / "example-posts.jsonl").read_bytes()
    return msgspec.json.Decoder(Example).decode_lines(lines)


async def demo(serving: Serving, address: Address, stop: asyncio.Event, stay: bool) -> None:
    """Run the pipeline over each example once or, with `stay`, over a stream until `stop`."""
    if not stay:
        await run(_once(), serving, address, print_events, stop)
        log.info("On a terminal, or with --stay, the demo goes on and serves its live page")
        return
    urls: list[str] = []
    writes = itertools.count()

    def write(events: Sequence[Event]) -> None:
        if fresh := [event for event in events if not event.id.startswith(EARLIER)]:
            print_events(fresh)
            if next(writes) % 4 == 0:
                log.info("These are made-up posts. Live page: %s   Ctrl-C stops.\n", *urls)

    await run(_play(stop), serving, address, write, stop, on_serving=urls.append)


async def _once() -> AsyncIterator[Batch]:
    yield Batch([Post(each.id, each.text, source=each.source) for each in examples()])


async def _play(stop: asyncio.Event) -> AsyncIterator[Batch]:
    """Two days of the past at once, a first screenful, and then a post at a time until `stop`."""
    stream = _Stream(time.time())
    yield Batch(stream.past())
    yield Batch([stream.post(each.id, each, stream.start) for each in examples()[:4]])
    number = len(examples())
    while True:
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), SECONDS_A_POST)
            return
        number += 1
        now = time.time()
        yield Batch([stream.post(str(number), stream.draw(now - stream.start), now)])


class _Stream:
    def __init__(self, start: float) -> None:
        self.start = start
        self._random = random.Random(0)
        self._stories: defaultdict[str | None, list[Example]] = defaultdict(list)
        for example in examples():
            self._stories[example.story].append(example)

    def past(self) -> list[Post]:
        posts: list[Post] = []
        at = -2.0 * DAY
        while at < 0:
            posts.append(self.post(f"{EARLIER}{len(posts)}", self.draw(at), self.start + at))
            # The stream thins out further back.
            pace = 0.1 + 0.9 * math.exp(at / (3 * HOUR))
            at += self._random.expovariate(pace / SECONDS_A_POST)
        return posts

    def draw(self, at: float) -> Example:
        """An example that suits the moment, `at` seconds from the start."""
        heat: dict[str | None, float] = {None: 1.0}
        for turn, (story, (peak, length)) in enumerate(PAST_PEAKS.items()):
            flaring = at > 0 and (at // TURN + 2) % len(PAST_PEAKS) == turn
            heat[story] = 0.006 + 0.8 * max(flaring, math.exp(-(((at - peak) / length) ** 2)))
        [chosen] = self._random.choices(list(heat), list(heat.values()))
        return self._random.choice(self._stories[chosen])

    @staticmethod
    def post(id: str, example: Example, seconds: float) -> Post:
        return Post(id, example.text, datetime.fromtimestamp(int(seconds), UTC), example.source)
