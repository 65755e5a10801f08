"""Makes a post of a draft. A doubtful id or time is reported, and does not lose the post."""

import logging
import re
from functools import lru_cache

from jadwal.stream.records import Post
from jadwal.stream.sources.batch import Batch
from jadwal.stream.sources.dates import read_time
from jadwal.stream.sources.shapes import Draft
from jadwal.stream.terminal import harmless

log = logging.getLogger(__name__)

#: The longest id, source or URL, in characters.
MAX_FIELD_LENGTH = 4096
ROUNDED = re.compile(r"\d(?:[.,]\d+)?[Ee]\+\d+")


def finish(draft: Draft, place: str, made_id: str, original: bytes, batch: Batch) -> None:
    """Add the draft to the batch, as a post or as a rejection."""
    if not isinstance(draft.text, str):
        detail = 'it has no "text"' if draft.text is None else 'its "text" is not a string'
        batch.reject(place, "no_text", detail, original)
        return
    time = read_time(draft.time)
    if time is None and draft.time not in (None, ""):
        _warn(place, "time", draft.time, "is unreadable or ambiguous; write it as 2024-03-25 07:00")
    source, url = (field if isinstance(field, str) else "" for field in (draft.source, draft.url))
    post = Post(_id(draft.id, place) or made_id, draft.text, time, source or None, url or None)
    if max(len(post.id), len(source), len(url)) > MAX_FIELD_LENGTH:
        detail = f"its id, source or url is longer than {MAX_FIELD_LENGTH:,} characters"
        batch.reject(place, "too_long", detail, original)
    else:
        batch.add(post, place, original)


def _id(given: object, place: str) -> str | None:
    if given is None or (isinstance(given, str) and not ROUNDED.fullmatch(given)):
        return given
    if type(given) is int or (type(given) is float and given.is_integer() and abs(given) < 2**53):
        return str(int(given))
    _warn(place, "id", given, "is rounded or damaged, so the record's place stands for it")
    return None


def _warn(place: str, field: str, value: object, problem: str) -> None:
    reported = _reported(place.rstrip("0123456789#"))
    if field not in reported:
        reported.add(field)
        log.warning("%s: the %s %.60r %s (reported once)", harmless(place), field, value, problem)


@lru_cache(maxsize=1024)
def _reported(origin: str) -> set[str]:
    """The fields already warned about for one file or partition."""
    return set()
