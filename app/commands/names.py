"""`jadwal names`: build, look up and export the name lexicon."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import click

from jadwal.commands._names_store import add, remove
from jadwal.commands._options import model_option, option
from jadwal.tagger.errors import JadwalError

if TYPE_CHECKING:
    from jadwal.tagger.names.overrides import Overridden

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_PAIRS = ("ar-en", "ar-fr", "en-fr")
_SOURCES = ("user", "model-labelled", "composed", "cldr", "geonames", "wikipedia", "camel", "mined")

Pairs = tuple[tuple[Path, Path], ...]


@click.group("names")
def command() -> None:
    """Build, look up, add and export names in Arabic, English and French."""


command.add_command(add)
command.add_command(remove)


@command.command()
@click.argument("files", nargs=-1, type=_FILE, metavar="[FILE]...")
@option(
    "--arabic-english",
    type=(_FILE, _FILE),
    multiple=True,
    metavar="AR EN",
    help="A pair of line-aligned files.",
)
@option(
    "--english-french",
    type=(_FILE, _FILE),
    multiple=True,
    metavar="EN FR",
    help="A pair of line-aligned files, not necessarily of the same text.",
)
@option("--english-names", type=_FILE, help="A table of type and en, in place of a tagger.")
@option(
    "--english-tagger",
    default="dslim/bert-base-NER",
    metavar="MODEL",
    help="The Hugging Face model, or its folder, that finds the English names.",
)
@option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Rebuild the whole lexicon from this data folder, in place of any text.",
)
@option(
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    help="Where to write the model with the new lexicon.",
)
@option(
    "--model",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The model to start from, in place of the shipped one.",
)
def build(
    files: tuple[Path, ...],
    arabic_english: Pairs,
    english_french: Pairs,
    english_names: Path | None,
    english_tagger: str,
    data: Path | None,
    output: Path,
    model: Path | None,
) -> None:
    """Mine names from parallel text, and print them as TSV.

    Each FILE is a table with the columns ar, en and optionally fr. Tag with the result by giving
    --output to any command's --model.
    """
    aligned = [{"ar": ar, "en": en} for ar, en in arabic_english]
    aligned += [{"en": en, "fr": fr} for en, fr in english_french]
    if bool(files or aligned) == bool(data):
        raise click.UsageError("give parallel text, as FILE or --arabic-english, or else --data")
    from jadwal.lexicon.bilingual.request import Request, build_names
    from jadwal.tagger.names.export import write_table

    request = Request(files, aligned, data, english_names, english_tagger)
    write_table(build_names(request, model, output), _stdout())


@command.command()
@click.argument("words", nargs=-1, required=True, metavar="NAME")
@model_option
def lookup(words: tuple[str, ...], model: Path | None) -> None:
    """Print the entries for a name in Arabic, English or French, as TSV."""
    from jadwal.tagger.names.export import write_table
    from jadwal.tagger.names.lookup import look_up, near_matches

    name, names = " ".join(words), _names(model)
    if entries := look_up(name, names):
        return write_table(entries, _stdout())
    near = "; ".join(near_matches(name, names))
    advice = f"near matches: {near}" if near else "add it with jadwal names add"
    raise JadwalError(f"{name!r:.80} is not in the lexicon; {advice}")


@command.command()
@option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The TSV file, in place of standard output; with --pair, the two files' prefix.",
)
@option("--pair", type=click.Choice(_PAIRS), help="Write two line-aligned files, one a language.")
@option("--source", type=click.Choice(_SOURCES), multiple=True, help="Only these sources' entries.")
@model_option
def export(
    output: Path | None, pair: str | None, source: tuple[str, ...], model: Path | None
) -> None:
    """Write the lexicon as TSV, or as training files for a translation system."""
    from jadwal.tagger.names.export import write_aligned, write_table

    if pair and not output:
        raise click.UsageError("--pair needs --output, the prefix of its two files")
    entries = [entry for entry in _names(model).entries() if not source or entry.source in source]
    if pair and output:
        lines = write_aligned(entries, (pair[:2], pair[3:]), output)
        report = "Wrote %d lines to %s.%s and %s.%s"
        logging.getLogger(__name__).info(report, lines, output, pair[:2], output, pair[3:])
    elif output:
        with output.open("w", encoding="utf-8", newline="") as file:
            write_table(entries, file)
    else:
        write_table(entries, _stdout())


def _names(model: Path | None) -> "Overridden":
    from jadwal.tagger.tagger import Tagger

    return Tagger.load(model).namer.names


def _stdout() -> TextIO:
    """Arabic cannot be written in the code page that a pipe gets on Windows or in a C locale."""
    return click.get_text_stream("stdout", encoding="utf-8")
