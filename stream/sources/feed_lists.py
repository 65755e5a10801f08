"""Reads the URLs in an OPML file, or in a list of them with one a line."""

import logging
import re
from html.parser import HTMLParser
from pathlib import Path

from yarl import URL

from jadwal.stream.sources import web
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.textfile import read_lines

log = logging.getLogger(__name__)

MAX_LIST_CHARACTERS = 2_000_000


class _Outlines(HTMLParser):
    """An HTML parser takes the bare `&` of a hand-edited URL, and expands no XML entity."""

    def __init__(self) -> None:
        super().__init__()
        self.urls: list[tuple[int, str]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "outline" and (url := dict(attrs).get("xmlurl")):
            self.urls.append((self.getpos()[0], url.strip()))


def read_feed_list(path: Path) -> list[URL]:
    """A line that holds no URL is reported and passed over."""
    lines, size = [], 0
    for line in read_lines(path):
        lines.append(line.strip())
        if (size := size + len(line) + 1) > MAX_LIST_CHARACTERS:
            raise JadwalError(
                f"{path}: a list of feeds may have {MAX_LIST_CHARACTERS:,} characters"
            )
    entries = [(at, line) for at, line in enumerate(lines, 1) if line and line[0] != "#"]
    if entries and entries[0][1].startswith("<"):
        parser = _Outlines()
        # Without the first change, HTML's rules would make "®ion=eg" of "&region=eg".
        markup = re.sub(r"&(?!#?\w+;)", "&amp;", "\n".join(lines))
        parser.feed(markup.replace("<![", "<!-"))
        entries = parser.urls
    urls = []
    for number, text in entries:
        try:
            urls.append(web.parse_url(text, whole=True))
        except JadwalError as error:
            log.warning("%s:%d: %s", path, number, error)
    if not urls:
        raise JadwalError(f"{path} names no feed; give OPML, or a URL a line")
    return urls
