"""`jadwal retrain`."""

from typing import TYPE_CHECKING

import click

from jadwal.commands._http import http_options
from jadwal.commands._options import option
from jadwal.commands._store import store_options
from jadwal.stream.address import Address

if TYPE_CHECKING:
    from jadwal.stream.place import Place


@click.command("retrain")
@store_options(needs_broker=True)
@option(
    "--interval",
    type=click.FloatRange(0.1, 7 * 86400),
    default=60.0,
    metavar="SECONDS",
    help="The least time between two rounds.",
)
@http_options("retrain")
def command(place: "Place", interval: float, address: Address) -> None:
    """Keep learning from the annotations on Kafka.

    Reads PREFIX.annotations, adapts when there is something new, and publishes each promoted model
    on PREFIX.models, from which the workers take it. `jadwal review send` sends annotations.
    """
    from jadwal.stream.kafka.sidecar import retrain
    from jadwal.stream.lifetime import run_until_stopped

    broker = place.broker
    assert broker is not None
    run_until_stopped(lambda stop: retrain(broker, place.store, interval, address, stop))
