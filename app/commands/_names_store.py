"""`jadwal names add` and `jadwal names remove`."""

from typing import TYPE_CHECKING

import click

from jadwal.commands._options import option
from jadwal.commands._store import store_options
from jadwal.tagger.entity import TYPES, EntityType

if TYPE_CHECKING:
    from jadwal.stream.place import Place


@click.command("add")
@click.argument("name", nargs=-1, required=True)
@option("--type", required=True, type=click.Choice(TYPES, case_sensitive=False), help="Its type.")
@option("--alias", multiple=True, metavar="SPELLING", help="Another spelling; may be repeated.")
@option("--en", metavar="NAME", help="Its English name.")
@option("--fr", metavar="NAME", help="Its French name.")
@store_options(creates=True)
def add(
    name: tuple[str, ...],
    type: EntityType,
    alias: tuple[str, ...],
    en: str | None,
    fr: str | None,
    place: "Place",
) -> None:
    """Have NAME tagged from now on, without labelling.

    A NAME that is known already gains the aliases and translations. To rename an entity, add its
    new name with the old one as an alias.
    """
    from jadwal.tagger.adaptation.naming import add_name
    from jadwal.tagger.names.overrides import Override

    override = Override(" ".join(name), type, alias, en, fr)
    click.echo(f"The current model is {place.apply(lambda it: add_name(it, override))}", err=True)


@click.command("remove")
@click.argument("name", nargs=-1, required=True)
@store_options(creates=True)
def remove(name: tuple[str, ...], place: "Place") -> None:
    """Stop NAME from being tagged, except within a longer name."""
    from jadwal.tagger.adaptation.naming import remove_name

    current = place.apply(lambda store: remove_name(store, " ".join(name)))
    click.echo(f"The current model is {current}", err=True)
