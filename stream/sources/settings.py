"""What the user can set about reading sources."""

from typing import NamedTuple

FORMATS = ("lines", "json", "csv", "tsv", "feed")
ANY_LANGUAGE = "all"


class SourceSettings(NamedTuple):
    """`format` overrides the files' extensions; `languages` applies to the live services."""

    format: str | None = None
    languages: tuple[str, ...] = ("ar",)
    poll_seconds: float = 120.0
