"""Events made to order, and the plain count that a board must agree with."""

import itertools
from collections import Counter
from datetime import UTC, datetime

from jadwal.stream.records import Event
from jadwal.tagger.entity import Entity

#: 2027-01-04T12:00:00Z, on the edge of every window's buckets.
NOW = 1_799_064_000
MINUTE, HOUR, DAY = 60, 3600, 86400
STEPS = {"5m": (10, 30), "1h": (60, 60), "24h": (900, 96)}

_ids = itertools.count()


def event(*names, at=None, source=None, dialect="MSA", type="LOC", en=None, fr=None, before=""):
    """A post of the names with spaces between, dated `at` seconds since the epoch."""
    entities, start = [], len(before)
    for name in names:
        entities.append(Entity(start, start + len(name), type, name, name, 0.9, en, fr))
        start += len(name) + 1
    time = None if at is None else datetime.fromtimestamp(at, UTC)
    text = before + " ".join(names)
    return Event(str(next(_ids)), source, time, text, dialect, "00000000", entities)


def offline_count(events, window, end):
    step, length = STEPS[window]
    start = (end // step - length + 1) * step
    inside = (each for each in events if each.time.timestamp() >= start)
    return Counter(name for each in inside for name in {entity.name for entity in each.entities})
