"""Turns the SOURCE arguments of a command into sources."""

import asyncio
from collections.abc import Iterator, Sequence
from pathlib import Path

from jadwal.stream.sources.outlet import Source
from jadwal.stream.sources.saved import saved
from jadwal.stream.sources.settings import SourceSettings
from jadwal.tagger.errors import JadwalError

MAX_FEEDS = 5000
_FETCHES_AT_ONCE = 50
_REMOTE = ("http", "https", "feeds", "x", "mastodon", "bluesky")


def find_sources(names: Sequence[str], settings: SourceSettings) -> list[Source]:
    """Each source once, however often it is named."""
    names = [f"feeds:{name}" if _is_opml(name) else name for name in dict.fromkeys(names)]
    remote = [name for name in names if _kind(name) in _REMOTE]
    sources = [saved(name, settings.format) for name in names if name not in remote]
    if remote:
        sources += _remote_sources(remote, settings)
    sources = list({source.key or source.name: source for source in sources}.values())
    if sum(source.kind == "feed" for source in sources) > MAX_FEEDS:
        raise JadwalError(f"one process polls at most {MAX_FEEDS:,} feeds; split the list")
    return sources


def _kind(name: str) -> str:
    return name.partition(":")[0].lower()


def _is_opml(name: str) -> bool:
    return name.lower().endswith(".opml") and _kind(name) not in _REMOTE


def _remote_sources(names: list[str], settings: SourceSettings) -> Iterator[Source]:
    from jadwal.stream.sources import bluesky, feed_lists, feeds, mastodon, web, x

    turns = asyncio.Semaphore(_FETCHES_AT_ONCE)
    kinds = [_kind(name) for name in names]
    for kind, name in zip(kinds, names, strict=True):
        argument = name.partition(":")[2]
        if kind == "x":
            yield x.x(argument, settings)
        elif kind == "bluesky":
            yield bluesky.bluesky(argument, settings)
        elif kind == "mastodon":
            yield mastodon.mastodon(argument, settings, alone=kinds.count(kind) == 1)
        elif kind == "feeds":
            for url in feed_lists.read_feed_list(Path(argument)):
                yield feeds.feed(url, settings, turns)
        else:
            yield feeds.feed(web.parse_url(name, whole=True), settings, turns)
