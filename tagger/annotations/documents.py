"""Tells JSON, JSON lines and CoNLL apart, and reads a document of each into a corpus."""

import json
import re
from collections.abc import Iterator
from typing import Any

from jadwal.tagger.annotations import conll, shapes
from jadwal.tagger.annotations.corpus import Corpus
from jadwal.tagger.annotations.marks import Malformed, Marked

Annotations = Iterator[tuple[str, Marked | Malformed | None]]

_OPENS_JSON = re.compile(r'^[ \t]*(\{\s*"|\[\s*[\[{"\]]|\[\s*null)', re.MULTILINE)
# Not str.splitlines, which also splits at separators that a JSON string may hold.
_LINE_END = re.compile("\r\n|\r|\n")


def parse(document: str, name: str) -> Corpus:
    """Read every annotation of a document; `name` is its place, for messages."""
    corpus = Corpus()
    if _OPENS_JSON.search(document, 0, 1000):
        annotations = _json(document, name)
    else:
        sentences = conll.sentences(_LINE_END.split(document))
        annotations = ((f"{name}:{line}", sentence) for line, sentence in sentences)
    for place, annotation in annotations:
        corpus.add(place, annotation)
    return corpus


def _json(document: str, name: str) -> Annotations:
    whole = _loads(document)
    lines = _LINE_END.split(document)
    if not isinstance(whole, Malformed) or any(line.rstrip() in ("[", "{") for line in lines):
        yield from _records(whole, name)
        return
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield from _records(_loads(line.lstrip("\ufeff")), f"{name}:{number}")


def _loads(source: str) -> Any:
    try:
        return json.loads(source, strict=False)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if error.lineno > 1 else ""
        return Malformed(f"it is not valid JSON ({error.msg}: {line}column {error.colno})")
    except (RecursionError, ValueError):
        return Malformed("its JSON is nested too deeply, or holds a number that is too long")


def _records(value: Any, place: str) -> Annotations:
    match value:
        case Malformed():
            yield place, value
        case [str(), dict()]:
            yield place, _record(value)
        case list(records) | {"classes": _, "annotations": list(records)}:
            # A later annotation replaces an earlier one, and JSON-MIN lists the latest first.
            by_time = sorted(enumerate(records, 1), key=lambda it: shapes.submission_time(it[1]))
            for number, record in by_time:
                yield f"{place}, record {number}", _record(record)
        case _:
            yield place, _record(value)


def _record(record: Any) -> Marked | Malformed | None:
    try:
        return shapes.marked(record)
    except Malformed as error:
        return error
