"""`jadwal demo`."""

import sys
from pathlib import Path

import click

from jadwal.commands._http import http_options
from jadwal.commands._options import model_option, option
from jadwal.stream.address import Address


@click.command("demo")
@model_option
@http_options("demo")
@option(
    "--stay/--once",
    default=None,
    show_default="stay on a terminal",
    help="Go on until Ctrl-C, or tag each example once and end.",
)
def command(model: Path | None, address: Address, stay: bool | None) -> None:
    """Try the whole pipeline on example posts, with no broker and no network.

    On a terminal it plays them as a live stream and serves the live page. Anywhere else it
    writes an event for each, and ends.
    """
    from jadwal.stream.demo import demo
    from jadwal.stream.lifetime import run_until_stopped
    from jadwal.stream.serving import Serving
    from jadwal.tagger.tagger import Tagger

    serving = Serving(Tagger.load(model))
    staying = sys.stdout.isatty() if stay is None else stay
    run_until_stopped(lambda stop: demo(serving, address, stop, staying))
