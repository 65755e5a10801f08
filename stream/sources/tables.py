"""Reads the rows of a CSV or TSV file as posts."""

from collections.abc import Iterator
from operator import itemgetter

from jadwal.stream.records import Post
from jadwal.stream.sources.batch import Batch
from jadwal.stream.sources.drafts import MAX_FIELD_LENGTH, finish
from jadwal.stream.sources.markup import unescape
from jadwal.stream.sources.origin import Origin
from jadwal.stream.sources.shapes import FIELD_NAMES, Draft
from jadwal.tagger.table import open_table

_FIELDS = ("id", "text", "time", "source", "url")
# Headings of twarc's and the API's own exports, whose `source` is the poster's app.
_TWEET_HEADINGS = {"idstr", "conversationid", "edithistorytweetids"}


def read_rows(blocks: Iterator[list[bytes]], origin: Origin, separator: str) -> Iterator[Batch]:
    table = open_table(blocks, FIELD_NAMES, ["text"], separator)
    pick = itemgetter(*(table.positions.get(field, -1) for field in _FIELDS))
    tweets = not _TWEET_HEADINGS.isdisjoint(table.header)
    for rows in table.blocks:
        batch = Batch()
        for line, cells, fault in rows:
            if fault:
                batch.reject(origin.place(line), *fault)
                continue
            if not cells:
                batch.skipped["blank"] += 1
                continue
            cells.append("")
            id, text, time, source, url = pick(cells)
            id = id.strip()
            if tweets:
                text, source = unescape(text), "x"
            if time or "+" in id or len(id + text + source + url) > MAX_FIELD_LENGTH:
                draft = Draft(id, text, time.strip(), source, url)
                finish(draft, origin.place(line), origin.id(line), b"", batch)
            else:
                batch.posts.append(
                    Post(id or origin.id(line), text, None, source or None, url or None)
                )
        yield batch
