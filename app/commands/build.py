"""`jadwal build`: the tables and the CRF, from a data folder."""

from pathlib import Path

import click

from jadwal.commands._options import option
from jadwal.tagger.errors import JadwalError

_PATH = click.Path(path_type=Path)


@click.command("build")
@click.argument("data", type=_PATH)
@option("--output", type=_PATH, metavar="DIR", required=True, help="Where to write the model.")
@option("--titles", type=_PATH, metavar="FILE", help="A table of your own names and their types.")
@option("--cache", type=_PATH, metavar="DIR", help="Keep the slow steps' results for a next build.")
@option("--seed", type=click.IntRange(0, 2**31), default=1, help="Fixes every random choice.")
def command(data: Path, output: Path, titles: Path | None, cache: Path | None, seed: int) -> None:
    """Rebuild the word tables and the model from a DATA folder."""
    try:
        from jadwal.lexicon.model import build_model
    except ModuleNotFoundError as error:
        raise JadwalError(
            f"building needs {error.name}; install Jadwal with its extra: pip install '.[tables]'"
        ) from None
    build_model(data, output, titles, cache, seed)
