"""Runs feedparser in a process of its own, under a limit of time and memory.

Some malformed feeds take it quadratic time while it holds the GIL, which would stall every source.
"""

import faulthandler
import io
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any, NamedTuple

from jadwal.tagger.textfile import UnreadableError

PARSE_SECONDS = 20.0
PARSE_BYTES = 500 << 20


class Entry(NamedTuple):
    """An item's fields as the feed gives them; a missing one is empty."""

    guid: str
    link: str
    title: str
    body: str
    published: str
    updated: str


class _Parser:
    """The process starts on first use, and ends when this one does."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def parse(self, document: str) -> list[Entry]:
        with self._lock:
            if self._process is None or self._process.poll() is not None:
                self._process = _start()
            process = self._process
            assert process.stdin and process.stdout
            try:
                pickle.dump((document, PARSE_SECONDS), process.stdin)
                process.stdin.flush()
                answer = pickle.load(process.stdout)
            except (EOFError, OSError, pickle.UnpicklingError):
                with suppress(OSError), process:
                    process.kill()
                answer = f"parsing it took over {PARSE_SECONDS:g} s or {PARSE_BYTES >> 20} MB"
        if isinstance(answer, str):
            raise UnreadableError(f"the feed is damaged: {answer}")
        return [Entry(*fields) for fields in answer]


parse_entries = _Parser().parse


def _start() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def _serve() -> None:
    import feedparser

    if sys.platform == "linux":
        import resource

        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (PARSE_BYTES, PARSE_BYTES))
    while True:
        document, seconds = pickle.load(sys.stdin.buffer)
        faulthandler.dump_traceback_later(seconds, exit=True)
        answer: object
        try:
            stream = io.BytesIO(document.encode())
            feed = feedparser.parse(stream, sanitize_html=False, resolve_relative_uris=False)
            answer = [_fields(entry) for entry in feed.entries]
        # feedparser means to survive bad XML, but lets several kinds of error out.
        except Exception as error:
            answer = f"{error!r:.80}"
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _fields(entry: Any) -> tuple[str, ...]:
    bodies = [entry.get("summary", ""), *(part.value for part in entry.get("content", ()))]
    # Where an item has no link, feedparser puts its guid there.
    link = entry.get("link") if entry.get("links") else ""
    dates = entry.get("published"), dict.get(entry, "updated")
    fields = entry.get("id"), link, entry.get("title"), max(bodies, key=len), *dates
    return tuple(field if isinstance(field, str) else "" for field in fields)


if __name__ == "__main__":
    _serve()
