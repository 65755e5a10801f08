"""Shows events on a terminal, right to left, with their entities in colour."""

import re
from collections.abc import Iterable

from jadwal.stream.records import Event
from jadwal.tagger.entity import Entity

_COLOURS = {"PER": "1;33", "LOC": "1;32", "ORG": "1;36"}
_DIM = "2"
_RIGHT_TO_LEFT, _END_ISOLATE = "\u2067", "\u2069"

_BREAKS = re.compile("[\t\n\v\f\r\x85\u2028\u2029]")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """The text on one line, with nothing that could steer a terminal or reorder what follows."""
    return _CONTROLS.sub("\ufffd", _DIRECTION_OVERRIDES.sub("", _BREAKS.sub(" ", text)))


def render(events: Iterable[Event], colour: bool = True) -> str:
    """For each event its text, a line for each entity, and an empty line."""
    return "".join(_event(event, colour) for event in events)


def _event(event: Event, colour: bool) -> str:
    def paint(text: str, style: str) -> str:
        return f"\x1b[{style}m{harmless(text)}\x1b[0m" if colour else harmless(text)

    pieces: list[str] = []
    end = 0
    for entity in event.entities:
        pieces += (
            harmless(event.text[end : entity.start]),
            paint(entity.text, _COLOURS[entity.type]),
        )
        end = entity.end
    pieces.append(harmless(event.text[end:]))
    time = f"{event.time:%Y-%m-%d %H:%M} UTC" if event.time else None
    lines = [
        paint("  ".join(filter(None, [event.id, event.source, time, event.dialect])), _DIM),
        # The isolate keeps a post right to left even if it opens with a handle or a number.
        f"{_RIGHT_TO_LEFT}{''.join(pieces)}{_END_ISOLATE}",
        *(f"  {paint(each.type, _COLOURS[each.type])}  {_names(each)}" for each in event.entities),
    ]
    return "\n".join(lines) + "\n\n"


def _names(entity: Entity) -> str:
    english = f"  {harmless(entity.en)}" if entity.en else ""
    return (
        f"{entity.confidence:.2f}  {_RIGHT_TO_LEFT}{harmless(entity.name)}{_END_ISOLATE}{english}"
    )
