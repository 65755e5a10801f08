"""Reads the items of an RSS or Atom document as posts."""

import hashlib
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import urljoin

from jadwal.stream.records import Post
from jadwal.stream.sources.batch import Batch
from jadwal.stream.sources.dates import read_time
from jadwal.stream.sources.drafts import MAX_FIELD_LENGTH
from jadwal.stream.sources.feed_parser import Entry, parse_entries
from jadwal.stream.sources.markup import text_of, unescape
from jadwal.tagger.textfile import UnreadableError, read_chunks

#: The largest feed, once decompressed. A hundred whole articles take about 1 MB.
MAX_FEED_BYTES = 10 << 20
MAX_FEED_TAGS = 200_000
MAX_FEED_ITEMS = 10_000

_ROOT = re.compile(r"<(rss|feed|atom:feed|rdf:RDF)[\s/>]")


class Item(NamedTuple):
    """A post, and the marks by any of which a later poll knows it."""

    post: Post
    marks: tuple[str, ...]


def read_saved_feed(chunks: Iterable[bytes], name: str) -> Iterator[Batch]:
    yield as_batch(read_items(_whole(chunks)), name)


def decode_feed(body: bytes, charset: str | None) -> str:
    """Feeds often declare the wrong encoding, so a declaration only picks the legacy code page."""
    declared = f"{charset} {body[:100]!r}".lower()
    legacy = "iso8859_6" if "iso-8859-6" in declared else "cp1256"
    return _whole(read_chunks(io.BytesIO(body), legacy))


def read_items(document: str, url: str = "") -> list[Item]:
    """The feed's items, oldest first if it lists the newest first."""
    entries = _parse(document)[::-1]
    identities = [_identity(entry) for entry in entries]
    uses = Counter(identities)
    items = {}
    for entry, identity in zip(entries, identities, strict=True):
        text, link = _text(entry), entry.link
        # A guid may be missing, shared or new on each poll, so the id does without it.
        id = _digest(link, text)
        marks = (id, identity) if identity and uses[identity] == 1 else (id,)
        time = read_time(entry.published or entry.updated, zone=None)
        items[id] = Item(Post(id, text, time, "rss", _absolute(link, url)), marks)
    return list(items.values())


def as_batch(items: Iterable[Item], place: str) -> Batch:
    batch = Batch()
    for post, _ in items:
        if post.text:
            batch.add(post, f"{place} ({post.url or post.id})")
        else:
            batch.skipped["blank"] += 1
    return batch


def _whole(chunks: Iterable[bytes]) -> str:
    document = bytearray()
    for chunk in chunks:
        document += chunk
        if len(document) > MAX_FEED_BYTES:
            raise UnreadableError(f"it is larger than a feed's limit of {MAX_FEED_BYTES >> 20} MB")
    return document.decode(errors="replace")


def _parse(document: str) -> list[Entry]:
    root = _ROOT.search(document)
    if root is None:
        raise UnreadableError("it is not an RSS or Atom feed")
    # With the prologue goes any DOCTYPE, so no XML entity is ever defined, expanded or fetched.
    document = document[root.start() :]
    if document.count("<") > MAX_FEED_TAGS:
        raise UnreadableError(f"it has more than the limit of {MAX_FEED_TAGS:,} tags for a feed")
    if f"</{root[1]}" not in document and not document.partition(">")[0].endswith("/"):
        raise UnreadableError("the feed is cut short")
    entries = parse_entries(document)
    if len(entries) > MAX_FEED_ITEMS:
        raise UnreadableError(f"it has more than the limit of {MAX_FEED_ITEMS:,} items for a feed")
    return entries


def _text(entry: Entry) -> str:
    # Publishing systems often escape a feed's HTML twice.
    parts = (unescape(text_of(part)).replace("\xa0", " ") for part in (entry.title, entry.body))
    return "\n".join(dict.fromkeys(filter(None, parts)))


def _identity(entry: Entry) -> str | None:
    """What stays the same when an item is edited, and differs when its guid is used again."""
    if entry.guid and (entry.link or entry.published):
        return _digest(entry.guid, entry.link, entry.published)
    return None


def _absolute(link: str, url: str) -> str | None:
    try:
        return urljoin(url, link) if 0 < len(link) <= MAX_FIELD_LENGTH else None
    except ValueError:
        return None


def _digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:16]
