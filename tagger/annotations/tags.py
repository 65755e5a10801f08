"""Turns a tag for each word into spans, in the IO, IOB1, IOB2, BIOES and BILOU schemes."""

import re
from collections.abc import Sequence

from jadwal.tagger.annotations.labels import TYPE_OF
from jadwal.tagger.annotations.marks import Malformed, Mark, Marked

_PREFIXED = re.compile(r"([BIMELSU])[-_](\S+)", re.IGNORECASE)


def is_tag(tag: str) -> bool:
    return tag.lower() in TYPE_OF or _PREFIXED.fullmatch(tag) is not None


def from_tags(words: Sequence[str], tags: Sequence[str]) -> Marked:
    """Join the words with spaces, and mark the runs of them that the tags name."""
    if len(words) != len(tags):
        raise Malformed(f"it has {len(words)} words and {len(tags)} tags")
    marks: list[Mark] = []
    start, open_label = 0, None
    for word, tag in zip(words, tags, strict=True):
        prefix, label = _split(tag)
        end = start + len(word)
        if label.upper() == open_label and prefix in "IMEL":
            marks[-1] = marks[-1]._replace(end=end)
        elif label.upper() != "O":
            marks.append(Mark(start, end, label))
        open_label = label.upper() if prefix in "BIM" and label.upper() != "O" else None
        start = end + 1
    return Marked(" ".join(words), marks, whole_words=True, exact=True)


def _split(tag: str) -> tuple[str, str]:
    if prefixed := _PREFIXED.fullmatch(tag):
        return prefixed[1].upper(), prefixed[2]
    if tag.lower() in TYPE_OF:
        return "I", tag
    if tag.isdigit():
        raise Malformed(f"the tag {tag} is a number; export the tags by name, as in B-PER")
    raise Malformed(f"{tag[:40]!r} is not a tag such as O or B-PER")
