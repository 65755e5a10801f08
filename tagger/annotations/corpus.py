"""Examples, with an account of all that was left out on the way to them."""

import logging
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from jadwal.tagger.annotations.labels import TYPE_OF
from jadwal.tagger.annotations.marks import Malformed, Mark, Marked
from jadwal.tagger.annotations.offsets import locate
from jadwal.tagger.entity import MAX_TEXT_LENGTH
from jadwal.tagger.example import Example, Span
from jadwal.tagger.textfile import NOT_TEXT

log = logging.getLogger(__name__)

_HALF_EMOJI = re.compile("[\ud800-\udfff]")
_UNDECODED = re.compile("[\udc80-\udcff]{2}")
_PROBLEMS_SHOWN = 20


class Problem(NamedTuple):
    """An annotation that was skipped: its file and line or record, and why."""

    place: str
    detail: str

    def __str__(self) -> str:
        return f"{self.place}: {self.detail}"


@dataclass
class Corpus:
    """`left_out` counts what a stated rule dropped, by kind; `problems` are faults of input."""

    examples: list[Example] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    unknown_labels: Counter[str] = field(default_factory=Counter)

    def add(self, place: str, annotation: Marked | Malformed | None) -> None:
        """Take what a reader made of one record; None stands for a task that nobody labelled."""
        if isinstance(annotation, Marked):
            try:
                return self.examples.append(self._example(annotation))
            except Malformed as error:
                annotation = error
        if annotation is None:
            self.left_out["tasks without a submitted annotation"] += 1
        else:
            self.problems.append(Problem(place, str(annotation)))
        return None

    def extend(self, other: "Corpus") -> None:
        self.examples += other.examples
        self.problems += other.problems
        self.left_out += other.left_out
        self.unknown_labels += other.unknown_labels

    def keep_latest(self) -> None:
        """Of the examples that have the same text, keep only the last."""
        latest = {example.text: example for example in self.examples}
        self.left_out["earlier annotations of the same text"] += len(self.examples) - len(latest)
        self.examples = list(latest.values())

    def report(self) -> None:
        """Log what was skipped, left out or not understood."""
        for problem in self.problems[:_PROBLEMS_SHOWN]:
            log.warning("Skipped %s", problem)
        if len(self.problems) > _PROBLEMS_SHOWN:
            log.warning("Skipped %d more annotations", len(self.problems) - _PROBLEMS_SHOWN)
        for kind, count in (+self.left_out).items():
            log.info("Left out %s: %d", kind, count)
        if self.unknown_labels:
            log.warning("Unknown labels, read as no name: %s", self.named_unknown_labels())

    def named_unknown_labels(self) -> str:
        commonest = self.unknown_labels.most_common(_PROBLEMS_SHOWN)
        return ", ".join(f"{label[:40]!r} ({count})" for label, count in commonest)

    def _example(self, marked: Marked) -> Example:
        if _UNDECODED.search(marked.text):
            raise Malformed(NOT_TEXT)
        text = _HALF_EMOJI.sub("\ufffd", marked.text)
        if not text.strip():
            raise Malformed("its text is empty")
        if len(text) > MAX_TEXT_LENGTH:
            raise Malformed(f"its text is longer than {MAX_TEXT_LENGTH:,} characters")
        marks = marked.marks if marked.exact else locate(marked.text, marked.marks)
        spans = self._typed(marks)
        kept = _longest(spans, len(text))
        self.left_out["overlapping or repeated spans"] += len(spans) - len(kept)
        self.left_out["earlier annotations of the same text"] += marked.superseded
        return Example(text, kept, marked.whole_words)

    def _typed(self, marks: list[Mark]) -> list[Span]:
        spans = []
        for mark in marks:
            label = mark.label.strip().lower()
            if label not in TYPE_OF:
                self.unknown_labels[mark.label] += 1
            elif type := TYPE_OF[label]:
                spans.append(Span(mark.start, mark.end, type))
        return spans


def _longest(spans: list[Span], length: int) -> tuple[Span, ...]:
    """Of overlapping spans keep the longest, and of equally long ones the last."""
    taken, kept = bytearray(length), []
    for span in sorted(spans, key=lambda span: span.end - span.start)[::-1]:
        if taken.find(1, span.start, span.end) < 0:
            taken[span.start : span.end] = b"\1" * (span.end - span.start)
            kept.append(span)
    return tuple(sorted(kept))
