"""Writes events to standard output: a readable view for a person, JSON lines for a program."""

import os
import sys
from collections.abc import Sequence

from jadwal.stream.records import Event
from jadwal.stream.step import as_lines
from jadwal.stream.terminal import render


def print_events(events: Sequence[Event]) -> None:
    if sys.stdout.isatty():
        content = render(events, colour=not os.environ.get("NO_COLOR")).encode()
    else:
        content = as_lines(events)
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()
