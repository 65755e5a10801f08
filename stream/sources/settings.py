"""What the user can set about reading sources."""

from typing import NamedTuple

EXTENSIONS = {
    ".txt": "lines",
    ".text": "lines",
    ".json": "json",
    ".jsonl": "json",
    ".ndjson": "json",
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".rss": "feed",
    ".atom": "feed",
    ".xml": "feed",
}
FORMATS = tuple(dict.fromkeys(EXTENSIONS.values()))
ANY_LANGUAGE = "all"


class SourceSettings(NamedTuple):
    """`format` overrides the files' extensions; `languages` applies to the live services."""

    format: str | None = None
    languages: tuple[str, ...] = ("ar",)
    poll_seconds: float = 120.0
