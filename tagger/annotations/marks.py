"""A labelled text as a tool wrote it, before its offsets and labels are checked."""

from typing import NamedTuple


class Malformed(Exception):
    """An annotation that cannot be used; the message says why."""


class Mark(NamedTuple):
    """A span in the tool's own units, with the text that it covers where the tool recorded it."""

    start: int
    end: int
    label: str
    surface: str | None = None


class Marked(NamedTuple):
    """`exact` marks are known to be in code points and to cover just what is meant.

    `superseded` counts the earlier annotations of the same task, which this one replaces.
    """

    text: str
    marks: list[Mark]
    whole_words: bool = False
    exact: bool = False
    superseded: int = 0
