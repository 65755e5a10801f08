"""`jadwal trends`."""

import click

from jadwal.commands._http import http_options
from jadwal.commands._kafka import broker_options
from jadwal.stream.address import Address
from jadwal.stream.kafka.broker import Broker


@click.command("trends")
@broker_options()
@http_options("trends")
def command(broker: Broker, address: Address) -> None:
    """Count what the workers find, and serve the live page.

    The top and the rising names of the last 5 minutes, hour and day also go to /metrics and to
    the topic PREFIX.trends. A second copy stands by, and takes over when the first stops.
    """
    from jadwal.stream.lifetime import run_until_stopped
    from jadwal.stream.trends.service import run

    if run_until_stopped(lambda stop: run(broker, address, stop)):
        raise SystemExit(1)
