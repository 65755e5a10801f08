"""`jadwal worker`."""

from pathlib import Path

import click

from jadwal.commands._http import http_options
from jadwal.commands._kafka import broker_options
from jadwal.commands._options import min_confidence_option, model_option, option
from jadwal.stream.address import Address
from jadwal.stream.kafka.broker import Broker


@click.command("worker")
@broker_options()
@model_option
@min_confidence_option
@option(
    "--review-rate",
    type=click.IntRange(0),
    default=120,
    metavar="POSTS",
    help="The most uncertain posts to send to PREFIX.review in an hour.",
)
@http_options("worker")
def command(
    broker: Broker, model: Path | None, min_confidence: float, review_rate: int, address: Address
) -> None:
    """Tag posts from Kafka, each exactly once.

    Reads PREFIX.posts and writes PREFIX.entities. What cannot be read goes to PREFIX.rejected.
    Start more workers to share the partitions. Unless --model is given, it follows the current
    model on PREFIX.models.
    """
    from jadwal.stream.kafka.worker import work
    from jadwal.stream.lifetime import run_until_stopped
    from jadwal.stream.serving import Serving

    serving = Serving.load(model, min_confidence)
    run_until_stopped(lambda stop: work(broker, serving, address, stop, review_rate))
