"""`jadwal tag`."""

import gc
import os
import sys
from pathlib import Path

import click

from jadwal.commands._options import min_confidence_option, model_option
from jadwal.commands._sources import format_option


@click.command("tag")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@format_option
@model_option
@min_confidence_option
def command(
    files: tuple[str, ...], format: str | None, model: Path | None, min_confidence: float
) -> None:
    """Tag files or standard input.

    Reads a post a line, JSON, CSV, TSV or a saved feed, gzipped or not. Writes one JSON event a
    line, in the order of the input, or a coloured view on a terminal.
    """
    # Numba's import makes many lasting objects, which the collector would walk again and again.
    gc.disable()
    try:
        from jadwal.stream.tagging import tag_files
        from jadwal.tagger.tagger import Tagger

        tagger = Tagger.load(model, min_confidence)
    finally:
        gc.freeze()
        gc.enable()
    if not files and os.isatty(0):
        click.echo("Type a post a line; Ctrl-D ends.", err=True)
    if tag_files(tagger, files or ["-"], format):
        sys.exit(1)
