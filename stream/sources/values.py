"""Splits a JSON array, or indented JSON, into its records without holding the whole of it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from jadwal.tagger.textfile import CHUNK_BYTES, MAX_RECORD_BYTES, UnreadableError

#: How deeply a record in an array may nest. A retweet of a quote goes about ten deep.
MAX_DEPTH = 40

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
            yield splitter.take(at_end=False)
            # Each try scans the unfinished record from its start, so a large one gets few tries.
            waiting = len(splitter.text) - CHUNK_BYTES
    yield splitter.take(at_end=True)
    if splitter.open_arrays > 0:
        raise UnreadableError("the JSON array is never closed, so the file may be cut short")


class _Splitter:
    def __init__(self) -> None:
        self.text = b""
        self.open_arrays = 0
        self._line = 1

    def take(self, at_end: bool) -> tuple[list[bytes], list[int]]:
        text, match_at = self.text, _next_value().match
        values: list[bytes] = []
        lines: list[int] = []
        position = counted = 0
        while match := match_at(text, position):
            position = match.end()
            if match.lastindex == 1:
                self.open_arrays += 1 if text[position - 1] == ord("[") else -1
                continue
            start, end = match.span(2)
            if start < 0:
                start, end = position, self._end_of_broken(position, at_end, bool(values))
                if end <= start:
                    break
            self._line += text.count(b"\n", counted, start)
            values.append(text[start:end])
            lines.append(self._line)
            position, counted = end, start
        # The indentation of an unfinished record is kept with it.
        position = max(len(text[:position].rstrip(b" \t")), position - 100, counted)
        self._line += text.count(b"\n", counted, position)
        self.text = text[position:]
        return values, lines

    def _end_of_broken(self, start: int, at_end: bool, can_wait: bool) -> int:
        """Where the next record begins after one that does not close, or -1 if it yet may."""
        text = self.text
        if not at_end and len(text) - start <= MAX_RECORD_BYTES:
            return -1
        before = text[max(start - 100, 0) : start]
        indentation = len(before) - len(before.rstrip(b" \t"))
        following = re.compile(rb"\n[ \t]{0,%d}\{" % indentation).search(text, start)
        if following:
            return following.start()
        if at_end:
            if start < len(text):
                self.open_arrays = 0
            return len(text)
        if can_wait:
            return -1
        limits = f"{MAX_RECORD_BYTES >> 20} MB and {MAX_DEPTH} levels"
        raise UnreadableError(f"the JSON value on line {self._line} does not end within {limits}")
