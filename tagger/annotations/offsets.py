"""Places a tool's spans in a text, whichever way the tool counted."""

import re
import unicodedata

from jadwal.tagger.annotations.marks import Malformed, Mark

_COUNTED_DIFFERENTLY = re.compile("[\U00010000-\U0010ffff]|\r\n")
_PROCLITICS = re.compile("(?<![^\\W_])(?:[وف]?[بلكع]?|يا)$")


def locate(text: str, marks: list[Mark]) -> list[Mark]:
    """Return the marks in code points, without spaces, invisible marks or `#` at their edges.

    A browser counts an emoji as two and may count CRLF as one, and an export does not say how its
    offsets were counted. So the count is taken under which the spans cover the text that was
    recorded with them, and of those the one under which they best fit the words.
    """
    readings, failure = [], None
    for positions in _counts(text):
        try:
            placed = [_place(text, mark, positions) for mark in marks]
        except Malformed as error:
            failure = failure or error
        else:
            readings.append(placed)
    if failure and not readings:
        raise failure
    best = min(readings, key=lambda reading: sum(_misfit(text, mark) for mark in reading))
    return [_trim(text, mark) for mark in best]


def _counts(text: str) -> list[list[int] | range]:
    """For each way to count, the code point at each offset."""
    counts: list[list[int] | range] = [range(len(text) + 1)]
    if _COUNTED_DIFFERENTLY.search(text):
        utf16 = [at for at, letter in enumerate(text + " ") for _ in range(1 + (letter > "\uffff"))]
        counts.append(utf16)
        if "\r\n" in text:
            counts += [[at for at in count if text[at - 1 : at + 1] != "\r\n"] for count in counts]
    return counts


def _place(text: str, mark: Mark, positions: list[int] | range) -> Mark:
    span = f"the span {mark.start}-{mark.end}"
    if not 0 <= mark.start < mark.end < len(positions):
        raise Malformed(f"{span} does not lie within the text's {len(text)} characters")
    placed = mark._replace(start=positions[mark.start], end=positions[mark.end])
    covered = text[placed.start : placed.end]
    # Label Studio records a line break within a span as a backslash and an n.
    if mark.surface is not None and mark.surface.replace("\\n", " ").split() != covered.split():
        raise Malformed(f"{span} covers {covered[:40]!r}, not {mark.surface[:40]!r}")
    if all(map(_is_padding, covered)):
        raise Malformed(f"{span} covers no letter")
    return placed


def _trim(text: str, mark: Mark) -> Mark:
    start, end = mark.start, mark.end
    while _is_padding(text[start]):
        start += 1
    while _is_padding(text[end - 1]):
        end -= 1
    return mark._replace(start=start, end=end)


def _is_padding(letter: str) -> bool:
    return letter.isspace() or letter == "#" or unicodedata.category(letter) == "Cf"


def _misfit(text: str, mark: Mark) -> int:
    """How unlike a person's selection a span is: a cut word weighs more than an edge space."""
    trimmed = _trim(text, mark)
    edges = text[trimmed.start], text[trimmed.end - 1]
    ragged = sum(unicodedata.category(letter)[0] not in "LMN" for letter in edges)
    return 3 * _cuts(text, trimmed) + 2 * ragged + (trimmed != mark)


def _cuts(text: str, mark: Mark) -> int:
    """How many of a span's two ends lie within a word, other than after its proclitics."""
    cut_start = not _PROCLITICS.search(text, max(mark.start - 2, 0), mark.start)
    return cut_start + text[mark.end : mark.end + 1].isalpha()
