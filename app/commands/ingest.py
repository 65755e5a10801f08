"""`jadwal ingest`."""

import sys

import click

from jadwal.commands._http import http_options
from jadwal.commands._kafka import broker_options
from jadwal.commands._sources import SOURCES_HELP, source_options
from jadwal.stream.address import Address
from jadwal.stream.kafka.broker import Broker
from jadwal.stream.sources.settings import SourceSettings


@click.command(epilog=SOURCES_HELP)
@source_options
@broker_options()
@http_options("ingest")
def command(
    sources: tuple[str, ...], settings: SourceSettings, broker: Broker, address: Address
) -> None:
    """Send files, feeds and live streams to Kafka.

    Started again, it goes on from where each source stopped.
    """
    from jadwal.stream.kafka.ingest import ingest
    from jadwal.stream.lifetime import run_until_stopped

    if run_until_stopped(lambda stop: ingest(sources, settings, broker, address, stop)):
        sys.exit(1)
