"""The argument and options of a command that reads sources."""

import functools
from collections.abc import Callable
from typing import Any

import click

from jadwal.commands._options import Command, option
from jadwal.stream.sources.settings import ANY_LANGUAGE, EXTENSIONS, FORMATS, SourceSettings

DEFAULTS = SourceSettings()
#: For a command's `epilog`.
SOURCES_HELP = """\b
A SOURCE is one of:
  FILE, -          saved posts, or standard input
  https://...      an RSS or Atom feed
  FILE.opml        the feeds in an OPML file
  feeds:FILE       the feeds in a file with a URL a line
  x                X's filtered stream; the token is in JADWAL_X_TOKEN
  mastodon:HOST    a server's public stream; JADWAL_MASTODON_TOKEN
  bluesky          Bluesky's Jetstream
"""


class Format(click.Choice[str]):
    """Also takes the names of the extensions."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        name = str(value).lower()
        return super().convert(EXTENSIONS.get(f".{name}", name), param, ctx)


def format_option(command: Command) -> Command:
    return option(
        "--format",
        type=Format(FORMATS),
        help="How to read the files and standard input, whatever their extension or beginning.",
    )(command)


def source_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add `SOURCE...` and its options, which reach the command as `sources` and `settings`."""

    @click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
    @format_option
    @option(
        "--language",
        default=",".join(DEFAULTS.languages),
        metavar="CODES",
        help=f"The languages to keep from X, Mastodon and Bluesky, as ar,fr, or {ANY_LANGUAGE}.",
    )
    @option(
        "--poll-interval",
        type=click.FloatRange(0.1, 86400),
        default=DEFAULTS.poll_seconds,
        metavar="SECONDS",
        help="The time between two polls of a feed.",
    )
    @functools.wraps(command)
    def with_settings(
        format: str | None, language: str, poll_interval: float, **others: Any
    ) -> Any:
        languages = tuple(language.lower().replace(",", " ").split())
        return command(settings=SourceSettings(format, languages, poll_interval), **others)

    return with_settings
