"""`jadwal review`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from jadwal.commands._kafka import broker_options
from jadwal.commands._options import model_option, option
from jadwal.commands._store import store_options
from jadwal.stream.kafka.broker import Broker

if TYPE_CHECKING:
    from jadwal.stream.place import Place


@click.group("review")
def command() -> None:
    """Get uncertain posts labelled, and send the labels back."""


@command.command("export")
@click.argument("files", nargs=-1, type=click.Path(allow_dash=True))
@option(
    "--tool",
    type=click.Choice(["label-studio", "doccano"], case_sensitive=False),
    default="label-studio",
    help="The tool that will import the tasks.",
)
@option("--count", type=click.IntRange(1), default=200, help="The most posts to export.")
@model_option
@broker_options(required=False)
def export(
    files: tuple[str, ...], tool: str, count: int, model: Path | None, broker: Broker | None
) -> None:
    """Write the least certain posts as tasks, with the model's guesses filled in.

    FILES hold posts or events, in any format that `jadwal tag` reads. With --broker and no FILES,
    the posts come from PREFIX.review. Those that have been labelled are left out.
    """
    from jadwal.stream.review_export import export_tasks

    if not files and broker is None:
        raise click.UsageError("name files of posts, or a broker with --broker")
    tasks, sound = export_tasks(files, broker, model, tool, count)
    click.echo(tasks, nl=False)
    raise SystemExit(not sound)


@command.command("config")
def config() -> None:
    """Print the labelling interface for a Label Studio project."""
    from jadwal.tagger.adaptation.tasks import LABEL_STUDIO_CONFIG

    click.echo(LABEL_STUDIO_CONFIG.read_bytes(), nl=False)


@command.command("send")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@store_options(needs_broker=True)
def send(files: tuple[Path, ...], place: "Place") -> None:
    """Send labelled posts to PREFIX.annotations, for `jadwal retrain` to learn from."""
    raise SystemExit(not place.take(files))
