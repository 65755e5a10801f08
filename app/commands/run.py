"""`jadwal run`."""

import sys
from pathlib import Path

import click

from jadwal.commands._http import http_options
from jadwal.commands._options import min_confidence_option, model_option, option
from jadwal.commands._sources import SOURCES_HELP, source_options
from jadwal.stream.address import Address
from jadwal.stream.sources.settings import SourceSettings


@click.command("run", epilog=SOURCES_HELP)
@source_options
@model_option
@min_confidence_option
@option(
    "--annotations",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Keep learning from the exports put into this folder, into --model or DIR/models.",
)
@http_options("run")
@option("--stay", is_flag=True, help="Keep serving the live page after the sources end.")
def command(
    sources: tuple[str, ...],
    settings: SourceSettings,
    model: Path | None,
    min_confidence: float,
    annotations: Path | None,
    address: Address,
    stay: bool,
) -> None:
    """Run the whole pipeline in one process, with no broker.

    Writes an event for each post, and serves the live page, /metrics and /healthz.
    """
    from jadwal.stream.embedded import run_sources
    from jadwal.stream.lifetime import run_until_stopped
    from jadwal.stream.serving import Serving

    serving = Serving.load(model, min_confidence, annotations)
    if run_until_stopped(lambda stop: run_sources(sources, settings, serving, address, stop, stay)):
        sys.exit(1)
