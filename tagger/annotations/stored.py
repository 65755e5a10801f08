"""An annotation as Jadwal keeps it, in a model store and on the annotations topic."""

import hashlib
from typing import Any

import msgspec

from jadwal.tagger.annotations.marks import Malformed, Mark, Marked
from jadwal.tagger.example import Example, Span

FORMAT = 1


class Stored(msgspec.Struct, frozen=True):
    """`label` counts code points; `time` is when the labels arrived, in seconds since 1970."""

    jadwal_format: int
    text: str
    label: tuple[Span, ...]
    whole_words: bool
    time: float

    @classmethod
    def of(cls, example: Example, time: float) -> "Stored":
        return cls(FORMAT, example.text, example.spans, example.whole_words, time)

    @property
    def example(self) -> Example:
        return Example(self.text, self.label, self.whole_words)


def text_key(text: str) -> str:
    """The hash by which a text's annotation is known."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]


def marked(record: dict[str, Any]) -> Marked:
    if record["jadwal_format"] != FORMAT:
        raise Malformed("it was written by a later release; upgrade Jadwal")
    try:
        stored = msgspec.convert(record, Stored)
    except msgspec.ValidationError as error:
        raise Malformed(f"it is damaged ({error})") from None
    if not all(0 <= start < end <= len(stored.text) for start, end, _ in stored.label):
        raise Malformed("a span does not lie within its text")
    return Marked(stored.text, [Mark(*it) for it in stored.label], stored.whole_words, exact=True)
