"""The compiled path from a batch of texts to their names' places and their dialects."""

from collections.abc import Sequence
from queue import LifoQueue
from typing import NamedTuple

import numpy as np

from jadwal.features.clitics import LENGTHS
from jadwal.features.compiled import Array, kernel
from jadwal.features.letters import ARABIC, DIGIT, LATIN, PUNCTUATION
from jadwal.features.scoring import Scorer, Sheet, score_text
from jadwal.features.tables import Tables
from jadwal.features.templates import REACH
from jadwal.features.tokens import code_points
from jadwal.features.weights import Weights
from jadwal.tagger.crf import Crf
from jadwal.tagger.entity import MAX_TEXT_LENGTH
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.labels import OUTSIDE
from jadwal.tagger.lattice import Lattice, forward_backward, span_probability, viterbi
from jadwal.tagger.taught import Taught, overlay

THREADS = 8

#: `type` counts in TYPES, and `proclitic` in PROCLITICS.
SPAN = np.dtype(
    [("start", "i4"), ("end", "i4"), ("type", "i4"), ("proclitic", "i4"), ("confidence", "f8")]
)


class Decoded(NamedTuple):
    """A batch's SPANs in order, where each text's end among them, and each text's dialect."""

    spans: Array
    ends: list[int]
    dialects: list[int]
    words: int
    unknown_words: int


class Chain(NamedTuple):
    """What joins label scores into names."""

    transitions: Array
    odds: Array
    calibration: Array


class _Batch(NamedTuple):
    codes: Array
    lengths: Array
    min_confidence: float
    spans: Array
    ends: Array
    dialects: Array


class _Desk(NamedTuple):
    """What one thread works in. Pages of memory that no text has reached cost nothing."""

    scorer: Scorer
    sheet: Sheet
    lattice: Lattice
    room: Array

    @classmethod
    def of(cls, scorer: Scorer) -> "_Desk":
        most = MAX_TEXT_LENGTH
        return cls(scorer, Sheet.for_length(most), Lattice.for_length(most), np.empty(most, SPAN))


class Decoder:
    """Decodes with one set of weights, for up to THREADS threads at once; more wait their turn."""

    def __init__(self, tables: Tables, crf: Crf, taught: Taught | None = None) -> None:
        self._taught = taught or Taught.of({})
        self.scorer = Scorer.of(tables, Weights.of(crf.attributes, crf.values))
        transitions = crf.transitions.astype(np.float64)
        self.chain = Chain(transitions, np.exp(transitions), crf.calibration.astype(np.float64))
        # The desk that was used last goes out first, so a second is made only for a second thread.
        self._desks: LifoQueue[_Desk | None] = LifoQueue()
        for desk in *[None] * (THREADS - 1), _Desk.of(self.scorer):
            self._desks.put(desk)

    def decode(self, texts: Sequence[str], min_confidence: float = 0.0) -> Decoded:
        """Return the spans that have at least this confidence."""
        codes = code_points("".join(texts))
        lengths = [*map(len, texts)]
        _check_length(max(lengths, default=0))
        spans = np.empty(len(codes), SPAN)
        ends, dialects = np.empty(len(texts), np.int64), np.empty(len(texts), np.int64)
        batch = _Batch(
            codes, np.array(lengths, np.int64), float(min_confidence), spans, ends, dialects
        )
        desk = self._take_desk()
        try:
            found, words, unknown = _decode(batch, self.chain, self._taught, desk)
        finally:
            self._desks.put(desk)
        return Decoded(spans[:found], ends.tolist(), dialects.tolist(), words, unknown)

    def label_scores(self, text: str) -> Array:
        """Return a row of label scores for each of a text's tokens."""
        _check_length(len(text))
        desk = self._take_desk()
        try:
            count, _ = score_text(code_points(text), desk.scorer, desk.sheet)
            return desk.sheet.scores[REACH : REACH + count].copy()
        finally:
            self._desks.put(desk)

    def _take_desk(self) -> _Desk:
        return self._desks.get() or _Desk.of(self.scorer.with_own_cache())


def _check_length(length: int) -> None:
    if length > MAX_TEXT_LENGTH:
        raise JadwalError(
            f"a text has {length:,} characters, and the limit is {MAX_TEXT_LENGTH:,}; split it"
        )


@kernel
def _decode(batch: _Batch, chain: Chain, taught: Taught, desk: _Desk) -> tuple[int, int, int]:
    scorer, sheet, lattice, room = desk
    found = offset = words = unknown = 0
    for number, length in enumerate(batch.lengths):
        count, dialect = score_text(batch.codes[offset : offset + length], scorer, sheet)
        offset += length
        scores = sheet.scores[REACH : REACH + count]
        spans, written = batch.spans[found:], 0
        if count and viterbi(scores, chain.transitions, lattice):
            forward_backward(scores, chain.odds, lattice)
            written = _write_spans(count, chain, sheet, lattice, batch.min_confidence, spans)
        if len(taught.meanings):
            written = overlay(taught, count, sheet, spans, written, room)
        found += written
        batch.ends[number], batch.dialects[number] = found, dialect
        for position in range(count):
            if sheet.page.tokens[position]["kind"] == ARABIC:
                words += 1
                unknown += not sheet.words[position]["known"]
    return found, words, unknown


@kernel
def _write_spans(
    count: int, chain: Chain, sheet: Sheet, lattice: Lattice, min_confidence: float, spans: Array
) -> int:
    # A name opens and closes with a word. Only punctuation may lie between its words: no URL,
    # handle, emoji or line break.
    tokens, labels = sheet.page.tokens, lattice.labels
    found = first = 0
    while first < count:
        last = first
        if labels[first] != OUTSIDE and tokens[first]["kind"] in (ARABIC, LATIN, DIGIT):
            inside = labels[first] + (labels[first] & 1)
            for position in range(first + 1, count):
                if labels[position] != inside or tokens[position]["kind"] > PUNCTUATION:
                    break
                if tokens[position]["kind"] != PUNCTUATION:
                    last = position
            span, proclitic = spans[found], sheet.words[first]["proclitic"]
            span["start"] = sheet.page.origins[tokens[first]["first"] + LENGTHS[proclitic]]
            span["end"], span["proclitic"] = tokens[last]["end"], proclitic
            span["type"] = (labels[first] - 1) // 2
            probability = span_probability(first, last, count, chain.odds, lattice)
            span["confidence"] = _calibrated(probability, chain.calibration)
            found += span["confidence"] >= min_confidence
        first = last + 1
    return found


@kernel
def _calibrated(probability: float, calibration: Array) -> float:
    probability = min(max(probability, 1e-9), 1 - 1e-9)
    log_odds = calibration[0] * np.log(probability / (1 - probability)) + calibration[1]
    return np.rint(1000 / (1 + np.exp(-log_odds))) / 1000  # type: ignore[no-any-return]
