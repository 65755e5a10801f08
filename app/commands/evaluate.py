"""`jadwal evaluate`: scores against labelled texts."""

import json
from pathlib import Path

import click

from jadwal.commands._options import min_confidence_option, model_option, option


@click.command("evaluate")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@model_option
@min_confidence_option
@option("--json", "to_json", is_flag=True, help="Print the scores as JSON.")
def command(files: tuple[Path], model: Path | None, min_confidence: float, to_json: bool) -> None:
    """Score a model on labelled texts.

    Gives exact-span precision, recall and F1 by type. FILES are CoNLL, or the JSON that doccano,
    Label Studio, spaCy or Jadwal writes.
    """
    from jadwal.tagger import annotations, evaluation
    from jadwal.tagger.tagger import Tagger

    corpus = annotations.read(*files)
    corpus.report()
    tagger = Tagger.load(model, min_confidence)
    texts = [example.text for example in corpus.examples]
    scores = evaluation.evaluate(corpus.examples, tagger.tag_many(texts))
    click.echo(json.dumps(evaluation.as_json(scores)) if to_json else evaluation.as_table(scores))
    raise SystemExit(bool(corpus.problems))
