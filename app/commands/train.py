"""`jadwal train`: a new CRF from labelled files."""

import sys
from pathlib import Path

import click

from jadwal.commands._options import option


@click.command("train")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@option(
    "--output",
    type=click.Path(path_type=Path),
    metavar="DIR",
    required=True,
    help="Where to write the model.",
)
@option(
    "--tables",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A model whose word tables and names to use, in place of the shipped ones.",
)
@option(
    "--features",
    metavar="GROUPS",
    help="Feature groups, parted by commas, or 'all'. The default is the shipped model's.",
)
@option(
    "--l2", type=click.FloatRange(min=0, min_open=True), help="The penalty that shrinks weights."
)
@option("--epochs", type=click.IntRange(min=1), help="The passes over the examples.")
def command(
    files: tuple[Path, ...],
    output: Path,
    tables: Path | None,
    features: str | None,
    l2: float | None,
    epochs: int | None,
) -> None:
    """Train a model from scratch on labelled FILES."""
    from jadwal.tagger.annotations import read
    from jadwal.tagger.recipe import Recipe
    from jadwal.tagger.training import train_bundle

    try:
        recipe = Recipe.chosen(features, l2=l2, epochs=epochs)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--features") from None
    corpus = read(*files)
    corpus.report()
    train_bundle(corpus.examples, recipe, tables, output)
    sys.exit(1 if corpus.problems else 0)
