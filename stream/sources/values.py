"""Splits a JSON array, or indented JSON, into its records without holding the whole of it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from jadwal.tagger.textfile import CHUNK_BYTES, MAX_RECORD_BYTES, UnreadableError

#: How deeply a record in an array may nest. A retweet of a quote goes about ten deep.
MAX_DEPTH = 40

_BATCH = 5000
_INDENTATION = 100
_STRING = rb'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"'


@cache
def _next_value() -> re.Pattern[bytes]:
    """Finds where a record ends; decoding it, and judging it, is left to the record reader."""
    nested = rb"(?!)"
    for _ in range(MAX_DEPTH):
        nested = rb'[{\[](?:[^"{}\[\]]++|%s|%s)*+[}\]]' % (_STRING, nested)
    scalar = rb'(?:%s|[^"{}\[\],\s]++)(?=[,\]\s])' % _STRING
    return re.compile(rb"[\s,]*+(?:[\[\]]()|(%s|%s)|)" % (nested, scalar))


def split_values(chunks: Iterable[bytes]) -> Iterator[tuple[list[bytes], list[int]]]:
    """The records that each chunk completes, and the line on which each begins."""
    splitter = _Splitter()
    waiting = 0
    for chunk in chunks:
        splitter.text += chunk
        waiting -= len(chunk)
        if waiting <= 0:
            yield from _in_batches(*splitter.take(at_end=False))
            # Each try scans the unfinished record from its start, so a large one gets few tries.
            held = len(splitter.text)
            waiting = min(held - CHUNK_BYTES, MAX_RECORD_BYTES - held)
    yield from _in_batches(*splitter.take(at_end=True))
    if splitter.sought:
        raise UnreadableError("no record was found after the one that does not end")
    if splitter.open_arrays > 0:
        raise UnreadableError("the JSON array is never closed, so the file may be cut short")


def _in_batches(values: list[bytes], lines: list[int]) -> Iterator[tuple[list[bytes], list[int]]]:
    for start in range(0, len(values), _BATCH):
        yield values[start : start + _BATCH], lines[start : start + _BATCH]


class _Splitter:
    def __init__(self) -> None:
        self.text = b""
        self.open_arrays = 0
        #: Finds the next record, while the rest of one that is past the size limit goes by.
        self.sought: re.Pattern[bytes] | None = None
        self._line = 1

    def take(self, at_end: bool) -> tuple[list[bytes], list[int]]:
        text, match_at = self.text, _next_value().match
        values: list[bytes] = []
        lines: list[int] = []
        position = counted = 0
        if self.sought:
            found = self.sought.search(text)
            position = found.start() if found else max(len(text) - _INDENTATION, 0)
            self.sought = None if found else self.sought
        while not self.sought and (match := match_at(text, position)):
            position = match.end()
            if match.lastindex == 1:
                if self.open_arrays > MAX_DEPTH and not values:
                    raise UnreadableError(f"its arrays are nested over {MAX_DEPTH} deep")
                self.open_arrays += 1 if text[position - 1] == ord("[") else -1
                continue
            start, end = match.span(2)
            if start < 0:
                start, end = position, self._end_of_broken(position, at_end)
                if end == start:
                    position -= self._indentation(start)
                    break
            self._line += text.count(b"\n", counted, start)
            values.append(text[start:end])
            lines.append(self._line)
            position, counted = end, start
        self._line += text.count(b"\n", counted, position)
        self.text = text[position:]
        return values, lines

    def _end_of_broken(self, start: int, at_end: bool) -> int:
        """Where a record ends that does not close, or `start` if it yet may."""
        size = len(self.text) - start
        if not size or (size <= MAX_RECORD_BYTES and not at_end):
            return start
        following = re.compile(rb"\n[ \t]{0,%d}\{" % self._indentation(start))
        if found := following.search(self.text, start):
            return found.start()
        self.open_arrays = 0
        self.sought = None if at_end else following
        return len(self.text)

    def _indentation(self, start: int) -> int:
        before = self.text[max(start - _INDENTATION, 0) : start]
        return len(before) - len(before.rstrip(b" \t"))
