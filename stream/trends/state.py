"""What a board holds, in the shape in which it is saved."""

from typing import get_args

import msgspec

from jadwal.stream.trends.clock import Clock
from jadwal.stream.trends.counts import Label
from jadwal.stream.trends.windows import Window, empty_windows
from jadwal.tagger.entity import Dialect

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
