"""The board's idea of now, which lets an old file be replayed and a wrong date do no harm."""

import msgspec

from jadwal.stream.trends.counts import TICK, Counts

#: A post that is dated within this many ticks of its arrival shows that the stream is live.
FRESH = 300 // TICK
#: Undated posts that arrive within this many ticks of dated ones belong to the same replay.
TOGETHER = 60 // TICK


class Clock(msgspec.Struct):
    """In a replay, the newest post's tick; once the stream is live, the wall's.

    It reads only what is in the messages, so that counting them again gives the same board.
    """

    tick: int = 0
    live: bool = False
    first_arrival: int | None = None
    last_dated_arrival: int | None = None

    def advance(self, counts: Counts) -> bool:
        """Take in a batch; return True if the clock went back, to a replay after undated posts."""
        arrived = counts.arrived
        if self.first_arrival is None:
            self.first_arrival = arrived
        dates = [when for when, _, _ in counts.origins if isinstance(when, int)]
        went_back = False
        if dates:
            newest = max(dates)
            if arrived - newest <= FRESH:
                self.live = True
            elif self.last_dated_arrival is None and arrived - self.first_arrival <= TOGETHER:
                went_back, self.live, self.tick = self.live, False, newest
            self.tick = max(self.tick, newest)
            self.last_dated_arrival = arrived
        elif self.last_dated_arrival is None or (
            arrived - self.last_dated_arrival > TOGETHER
            and any(when == "undated" for when, _, _ in counts.origins)
        ):
            self.live = True
        if self.live:
            self.tick = max(self.tick, arrived)
        return went_back

    def at(self, now: float) -> int:
        """The tick at which the windows end, when the wall clock shows `now`."""
        if self.live or self.first_arrival is None:
            return max(self.tick, int(now // TICK))
        return self.tick
