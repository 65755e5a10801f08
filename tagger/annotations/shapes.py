"""Reads one JSON record of doccano, Label Studio, spaCy or Jadwal itself."""

import re
from typing import Any

from jadwal.tagger.annotations import stored
from jadwal.tagger.annotations.marks import Malformed, Mark, Marked
from jadwal.tagger.annotations.tags import from_tags

_SPAN_KEYS = ("label", "labels", "entities", "ents", "spans")


def marked(record: Any) -> Marked | None:
    """Return the record's text and spans, or None if nobody has submitted labels for it."""
    match record:
        case {"jadwal_format": _}:
            return stored.marked(record)
        case [str(text), {"entities": list(spans)}]:
            return Marked(text, _marks(text, spans))
        case {"data": dict(data)}:
            annotations = record.get("annotations") or record.get("completions") or []
            return _label_studio_task(data, annotations)
        case {"task": {"data": dict(data)}, "result": list()}:
            return _label_studio_task(data, [record])
        case {"text": str(text)} | {"data": str(text)}:
            return _flat(text, record)
        case {"tokens": list(words), "ner_tags": list(tags)}:
            return from_tags([str(word) for word in words], [str(tag) for tag in tags])
    raise Malformed("it is not a text with spans as doccano, Label Studio or spaCy writes one")


def submission_time(record: Any) -> str:
    """When Label Studio saved an annotation, in a form that sorts; empty for other records."""
    if not isinstance(record, dict):
        return ""
    return str(record.get("updated_at") or record.get("created_at") or "")


def _flat(text: str, record: dict[str, Any]) -> Marked | None:
    lists = [record[key] for key in _SPAN_KEYS if isinstance(record.get(key), list)]
    if "annotation_id" in record:
        # Label Studio's JSON-MIN puts the spans under the project's own name for them, and has no
        # such key for an annotation without any.
        spans = [span for it in record.values() if isinstance(it, list) for span in it]
        marks = _marks(text, [span for span in spans if isinstance(span, dict)])
        return Marked(text, marks) if record["annotation_id"] else None
    if lists:
        return Marked(text, _marks(text, next(filter(None, lists), [])))
    if isinstance(record.get("annotations"), list):
        return Marked(text, _marks(text, record["annotations"]))
    raise Malformed(f"it has a text but no list of spans under {', '.join(_SPAN_KEYS)}")


def _label_studio_task(data: dict[str, Any], annotations: Any) -> Marked | None:
    if not isinstance(annotations, list) or not all(isinstance(it, dict) for it in annotations):
        raise Malformed("its annotations are not a list of objects")
    submitted = [it for it in annotations if not (it.get("was_cancelled") or it.get("skipped"))]
    if not submitted:
        return None
    texts = [data["text"]] if "text" in data else [it for it in data.values() if type(it) is str]
    if len(texts) != 1 or not isinstance(texts[0], str):
        raise Malformed('its data has no field named "text"')
    submitted.sort(key=submission_time)
    results = submitted[-1].get("result")
    if not isinstance(results, list) or not all(isinstance(it, dict) for it in results):
        raise Malformed("its annotation has no list of results")
    values = [result.get("value") for result in results]
    spans = [value for value in values if isinstance(value, dict) and "labels" in value]
    return Marked(texts[0], _marks(texts[0], spans), superseded=len(submitted) - 1)


def _marks(text: str, spans: list[Any]) -> list[Mark]:
    return [mark for span in spans for mark in _span(text, span)]


def _span(text: str, span: Any) -> list[Mark]:
    match span:
        case [start, end, label]:
            return [Mark(_offset(start), _offset(end), _label(label))]
        case {"start_offset": start, "end_offset": end, "label": label}:
            return [Mark(_offset(start), _offset(end), _label(label))]
        case {"labels": [label, *_]} | {"type": label} | {"label": label}:
            surface = span["text"] if isinstance(span.get("text"), str) else None
            if surface and "start" not in span and "end" not in span:
                return _occurrences(text, surface, _label(label))
            start, end = _offset(span.get("start")), _offset(span.get("end"))
            return [Mark(start, end, _label(label), surface)]
    raise Malformed(f"{repr(span)[:60]} is not a span with a start, an end and a label")


def _occurrences(text: str, surface: str, label: str) -> list[Mark]:
    """Place a name that was added to an event without offsets."""
    name = f"(?<![^\\W_])[وف]?[بلك]?({re.escape(surface)})(?![^\\W_])"
    marks = [Mark(*found.span(1), label, surface) for found in re.finditer(name, text)]
    if not marks:
        raise Malformed(f"{surface[:40]!r} is not in the text")
    return marks


def _offset(value: Any) -> int:
    digits = str(value).removesuffix(".0")
    if not re.fullmatch(r"-?\d{1,9}", digits):
        raise Malformed(f"the offset {repr(value)[:40]} is not a whole number")
    return int(digits)


def _label(value: Any) -> str:
    if not isinstance(value, str) or value.isdigit():
        raise Malformed(f"the label {repr(value)[:40]} is an id; export the labels by name")
    return value
