"""Reads the rows of a CSV or TSV file as posts."""

from collections.abc import Iterator
from operator import itemgetter

from jadwal.stream.records import Post
from jadwal.stream.sources.batch import Batch
from jadwal.stream.sources.dates import read_time
from jadwal.stream.sources.drafts import MAX_FIELD_LENGTH, finish
from jadwal.stream.sources.markup import unescape
from jadwal.stream.sources.origin import Origin
from jadwal.stream.sources.shapes import FIELD_NAMES, Draft
from jadwal.tagger.table import open_table

_FIELDS = ("id", "text", "time", "source", "url")
# Headings of twarc's and the API's own exports, whose `source` is the poster's app.
_TWEET_HEADINGS = {"idstr", "edithistorytweetids", "publicmetricsretweetcount"}


def is_tsv_header(line: bytes) -> bool:
    headings = [cell.strip(' "\r') for cell in line.decode(errors="replace").lower().split("\t")]
    return len(headings) > 1 and not set(headings).isdisjoint(FIELD_NAMES["text"])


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
            id, source = id.strip(), source.strip()
            if tweets:
                text, source = unescape(text), "x"
            instant = read_time(time) if time else None
            size = len(id) + len(text) + len(source) + len(url)
            if (time and not instant) or "+" in id or size > MAX_FIELD_LENGTH:
                draft = Draft(id, text, time.strip(), source, url)
                finish(draft, origin.place(line), origin.id(line), b"", batch)
            else:
                id = id or origin.id(line)
                batch.posts.append(Post(id, text, instant, source or None, url or None))
        yield batch
