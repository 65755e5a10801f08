"""Names the places in a file."""

import hashlib
import os
from collections.abc import Callable, Sequence
from pathlib import Path

STANDARD_INPUT = "-"


class Origin:
    """`name` is the file as the user gave it; `key` is the same from any working directory."""

    def __init__(self, name: str) -> None:
        #: Whether it can be read again, as a pipe cannot.
        self.is_file = False
        if name == STANDARD_INPUT:
            self.name = self.key = "stdin"
        elif not os.path.isfile(name):  # noqa: PTH113 (Path.is_file can raise)
            self.name = self.key = _printable(name)
        else:
            self.is_file = True
            path = Path(name).resolve()
            digest = hashlib.sha256(os.fsencode(path)).hexdigest()[:8]
            self.name, self.key = _printable(name), f"{_printable(path.name)}-{digest}"

    def place(self, line: int) -> str:
        return f"{self.name}:{line}"

    def id(self, number: int) -> str:
        """The id of a post that has none."""
        return f"{self.key}:{number}"

    def numbering(
        self, lines: Sequence[int], numbers: Sequence[int] | None = None
    ) -> tuple[Callable[[int], str], Callable[[int], str]]:
        """The place and the id of each of some records, by its index among them."""
        return lambda at: self.place(lines[at]), lambda at: self.id((numbers or lines)[at])


def _printable(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")
