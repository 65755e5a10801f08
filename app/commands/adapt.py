"""`jadwal adapt`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from jadwal.commands._options import option
from jadwal.commands._store import store_options

if TYPE_CHECKING:
    from jadwal.stream.place import Place


@click.command("adapt")
@click.argument("files", nargs=-1, type=click.Path(path_type=Path))
@option(
    "--unlabelled",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False),
    metavar="FILE",
    help="More posts of the same kind, to learn their recurring names from.",
)
@store_options(creates=True)
def command(files: tuple[Path, ...], unlabelled: tuple[str, ...], place: "Place") -> None:
    """Learn from your labelled posts.

    Adds FILES to the store's annotations and learns from all of them. The new model becomes
    current only if it is better on your held-out labels and has not lost its general accuracy;
    otherwise the exit status is 1. FILES are exports of doccano, Label Studio or spaCy, CoNLL, or
    corrected events.
    """
    from jadwal.stream.unlabelled import from_files
    from jadwal.tagger.adaptation import report
    from jadwal.tagger.annotations import Corpus

    posts = from_files(unlabelled, skipped := Corpus())
    skipped.report()
    sound = place.take(files) and not skipped.problems
    verdict = place.adapt(posts)
    if verdict.held_out and verdict.check:
        click.echo(report.scores(verdict.held_out, verdict.check))
    version = f": {place.store.pointer().current}" if verdict.lesson else ""
    click.echo(verdict.reason + version, err=True)
    raise SystemExit(not sound or verdict.outcome in ("refused", "too_few"))
