"""`jadwal models`."""

from typing import TYPE_CHECKING

import click

from jadwal.commands._options import option
from jadwal.commands._store import store_options

if TYPE_CHECKING:
    from jadwal.stream.place import Place


@click.group("models")
def command() -> None:
    """List, show and roll back adapted models."""


@command.command("list")
@store_options()
def list_(place: "Place") -> None:
    """List the versions, with a star on the current one."""
    from jadwal.tagger.adaptation import report

    click.echo(place.look(report.history))


@command.command("show")
@click.argument("version", required=False)
@store_options()
def show(version: str | None, place: "Place") -> None:
    """Show the lineage, names and scores of VERSION, or of the current one."""
    from jadwal.tagger.adaptation import report

    click.echo(place.look(lambda store: report.details(store, store.find(version))))


@command.command("rollback")
@click.argument("version", required=False)
@store_options()
def rollback(version: str | None, place: "Place") -> None:
    """Go back to the version before the current one.

    VERSION names any other, or `shipped`. Nothing is learned again until there are new annotations.
    """
    current = place.apply(lambda store: store.roll_back(version))
    click.echo(f"The current model is {current or 'the shipped one'}", err=True)


@command.command("prune")
@option("--keep", type=click.IntRange(0), default=10, help="How many others to keep.")
@store_options()
def prune(keep: int, place: "Place") -> None:
    """Delete the oldest versions, but never the current one."""
    pruned = place.apply(lambda store: store.prune(keep))
    click.echo(f"Versions deleted: {len(pruned)}", err=True)
