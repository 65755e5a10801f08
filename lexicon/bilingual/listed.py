"""A name as a list gives it."""

import re

from msgspec import Struct

from jadwal.tagger.entity import EntityType

# Arabic's own letters and marks: a Persian or Urdu spelling nearly always has some other letter.
_ARABIC = re.compile(r"[ء-غف-ي][ء-غـ-ْ0-9 \-]+")
_QUALIFIER = re.compile(r"\s*(\(.*?\)|[,،].*)")


class Listed(Struct, frozen=True):
    """`fame` ranks the bearers of one name within a source, as a town's population does."""

    arabic: str
    english: str | None
    type: EntityType
    source: str
    french: str | None = None
    aliases: tuple[str, ...] = ()
    fame: float = 0


def is_arabic(name: str) -> bool:
    return _ARABIC.fullmatch(name) is not None


def unqualified(title: str) -> str:
    """Drop what an encyclopaedia adds to tell namesakes apart: `Dido (singer)`, `Paris, Texas`."""
    return " ".join(_QUALIFIER.sub("", title).split())
