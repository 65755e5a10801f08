"""Reads JSON records as posts: plain ones, and those of X, Mastodon and Bluesky."""

import json
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from jadwal.stream.records import Post
from jadwal.stream.sources import shapes
from jadwal.stream.sources.batch import Batch
from jadwal.stream.sources.dates import YEARS
from jadwal.stream.sources.drafts import MAX_FIELD_LENGTH, ROUNDED, finish
from jadwal.tagger.entity import MAX_TEXT_LENGTH
from jadwal.tagger.textfile import MAX_RECORD_BYTES, NOT_TEXT, TOO_LARGE

Place = Callable[[int], str]
Keep = Callable[[shapes.Draft], bool]

#: The most posts in one record. X sends 500 in a page.
MAX_PAGE_POSTS = 100_000
#: Decoded, each takes up to 100 bytes however short it is. A page of 500 tweets has 100,000.
MAX_VALUES = 1_500_000

_Field = Annotated[str, Meta(min_length=1, max_length=MAX_FIELD_LENGTH)]
_KEYS = shapes.TWEET_KEYS.union(*shapes.FIELD_NAMES.values()).difference(shapes.FIELD_NAMES)
_OTHER_KEYS = {f"other{number}": key for number, key in enumerate(_KEYS)}
# Decodes only a post that needs no second look: any key that asks for one must be absent.
_Plain = msgspec.defstruct(
    "_Plain",
    [
        ("text", Annotated[str, Meta(max_length=MAX_TEXT_LENGTH)]),
        ("id", _Field | int | None, None),
        ("time", Annotated[datetime, Meta(tz=True)] | None, None),
        ("source", _Field | None, None),
        ("url", _Field | None, None),
        *((name, None, None) for name in _OTHER_KEYS),
    ],
    rename=_OTHER_KEYS,
    gc=False,
)
_decode_plain: Callable[[bytes], Any] = msgspec.json.Decoder(_Plain).decode


def read_record(raw: bytes, place: str) -> Batch:
    """Read one record. A page of tweets gives many posts, and a notice none."""
    return read_records([raw], lambda _: place)


def read_records(
    raws: Sequence[bytes], place: Place, made_id: Place | None = None, keep: Keep | None = None
) -> Batch:
    """Read records in order.

    `place(i)` says where `raws[i]` lies, and is also the id of a post without one unless `made_id`
    gives that. `keep` picks the platforms' posts that are in a wanted language.
    """
    batch = Batch()
    add, made_id = batch.posts.append, made_id or place
    for index, raw in enumerate(raws):
        if len(raw) > MAX_RECORD_BYTES:
            batch.reject(place(index), "too_long", TOO_LARGE)
            continue
        try:
            plain = _decode_plain(raw)
        except (ValueError, RecursionError):
            pass
        else:
            id, time = plain.id, plain.time
            if type(id) is not str:
                id = made_id(index) if id is None else str(id)
            if (time is None or time.year in YEARS) and not ("+" in id and ROUNDED.fullmatch(id)):
                add(Post(id, plain.text, time and time.astimezone(UTC), plain.source, plain.url))
                continue
        _read_slowly(raw, place(index), made_id(index), keep, batch)
    return batch


def _read_slowly(raw: bytes, place: str, made_id: str, keep: Keep | None, batch: Batch) -> None:
    if len(raw) > MAX_VALUES and raw.count(b",") + raw.count(b"[") > MAX_VALUES:
        batch.reject(place, "too_long", f"it holds more than {MAX_VALUES:,} values", raw)
        return
    if not raw.strip():
        batch.skipped["blank"] += 1
        return
    try:
        records, included = shapes.unpack(_decode(raw))
    except UnicodeDecodeError:
        batch.reject(place, "encoding", NOT_TEXT, raw)
        return
    except RecursionError:
        batch.reject(place, "malformed", "it is nested too deeply", raw)
        return
    except ValueError as error:
        batch.reject(place, "malformed", f"it is not a JSON record: {error}", raw)
        return
    if len(records) > MAX_PAGE_POSTS:
        batch.reject(place, "too_long", f"it holds more than {MAX_PAGE_POSTS:,} records", raw)
        return
    if not records:
        batch.skipped["notice"] += 1
    for number, record in enumerate(records, 1):
        member_id, original = made_id, raw
        if len(records) > 1:
            member_id, original = f"{made_id}#{number}", msgspec.json.encode(record)
        try:
            draft = shapes.draft(msgspec.convert(record, dict), included)
        except (ValueError, RecursionError) as error:
            batch.reject(place, "malformed", f"it is not a post: {error}", original)
            continue
        if draft is None:
            batch.skipped["notice"] += 1
        elif keep and not keep(draft):
            batch.skipped["language"] += 1
        else:
            finish(draft, place, member_id, original, batch)


def _decode(raw: bytes) -> Any:
    try:
        return msgspec.json.decode(raw)
    except msgspec.DecodeError:
        # msgspec refuses half an emoji, NaN and a byte order mark, all of which collectors write.
        record = json.loads(raw.decode("utf-8-sig"), strict=False, parse_constant=lambda _: None)
        halves = json.dumps(record, ensure_ascii=False).encode("utf-16", "surrogatepass")
        return json.loads(halves.decode("utf-16", "replace"))
