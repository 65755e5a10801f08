"""Health as progress: a process that answers but whose loop has stopped turning is not well."""

import time
from collections.abc import Callable


class Progress:
    """A loop calls `beat` each time it finishes work, or makes sure that there is none."""

    def __init__(self, patience: float = 60.0, clock: Callable[[], float] = time.monotonic):
        self._patience = patience
        self._clock = clock
        self._last: float | None = None

    def beat(self) -> None:
        self._last = self._clock()

    def trouble(self) -> str | None:
        """Why the process is not healthy, if it is not."""
        if self._last is None:
            return "starting"
        silence = self._clock() - self._last
        return f"no progress for {silence:.0f} s" if silence > self._patience else None
