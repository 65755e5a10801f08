"""Health as progress: a process that answers but whose loop has stopped turning is not well."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Progress:
    """A loop calls `beat` each time it finishes work, or makes sure that there is none."""

    def __init__(self, patience: float = 60.0, clock: Callable[[], float] = time.monotonic):
        self._patience = patience
        self._clock = clock
        self._last: float | None = None
        self._parts: dict[str, Progress] = {}

    def beat(self) -> None:
        self._last = self._clock()

    @contextmanager
    def part(self, name: str) -> Iterator["Progress"]:
        """A further loop, which must also keep beating for the length of the block."""
        part = self._parts[name] = Progress(self._patience, self._clock)
        part.beat()
        try:
            yield part
        finally:
            del self._parts[name]

    def trouble(self) -> str | None:
        """Why the process is not healthy, if it is not."""
        if self._last is None:
            return "starting"
        if (silence := self._clock() - self._last) > self._patience:
            return f"no progress for {silence:.0f} s"
        troubles = ((name, part.trouble()) for name, part in self._parts.items())
        return next((f"{name}: {trouble}" for name, trouble in troubles if trouble), None)
