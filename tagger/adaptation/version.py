"""One version of a model: what it adds to the base model, and its bytes on disk and on Kafka."""

import hashlib
import zlib
from datetime import UTC, datetime

import msgspec

from jadwal.tagger.errors import JadwalError
from jadwal.tagger.evaluation import Scores
from jadwal.tagger.example import Span
from jadwal.tagger.names.overrides import Override

FORMAT = 1
_MAGIC = b"jadwal-version"


class Comparison(msgspec.Struct, frozen=True):
    """A model's scores beside those of the model that it was measured against."""

    before: Scores
    after: Scores


class Lesson(msgspec.Struct, frozen=True):
    """What a round learned from the `texts` with the digest `annotations`, on the model `base`.

    `guesses` are the names that were predicted for each text, by its key, while it was held out.
    """

    base: str
    annotations: str
    texts: int
    correction: bytes
    guesses: dict[str, list[Span]]
    held_out: Comparison
    check: Comparison


class Names(msgspec.Struct, frozen=True):
    """The names that are always tagged, and the spellings that never are."""

    added: tuple[Override, ...] = ()
    removed: tuple[str, ...] = ()


class Version(msgspec.Struct, frozen=True):
    """A version is whole in itself. `change` says how it differs from its `parent`."""

    parent: str | None
    created: datetime
    change: str
    lesson: Lesson | None
    names: Names


#: The base model, as a version that adds nothing.
BASE = Version(None, datetime.fromtimestamp(0, UTC), "nothing", None, Names())


def encode(version: Version) -> bytes:
    """A line with the format and the checksum of the rest, then compressed MessagePack."""
    body = zlib.compress(msgspec.msgpack.encode(version))
    return b"%s %d %s\n%s" % (_MAGIC, FORMAT, hashlib.sha256(body).hexdigest().encode(), body)


def id_of(content: bytes) -> str:
    """A version is named by the start of its checksum."""
    return hashlib.sha256(content.partition(b"\n")[2]).hexdigest()[:8]


def decode(content: bytes, id: str) -> Version:
    """Read the version called `id`, and refuse it unless it is whole."""
    header, _, body = content.partition(b"\n")
    checksum = hashlib.sha256(body).hexdigest()
    match header.split():
        case [magic, format, *_] if magic == _MAGIC and format.isdigit() and int(format) > FORMAT:
            raise JadwalError(f"model version {id} was written by a later release; upgrade Jadwal")
        case [_, _, recorded] if recorded == checksum.encode() and checksum[:8] == id:
            try:
                return msgspec.msgpack.decode(zlib.decompress(body), type=Version)
            except (zlib.error, msgspec.DecodeError) as error:
                cause = str(error)
        case _:
            cause = "it does not match its checksum"
    raise JadwalError(f"model version {id} is damaged ({cause}); roll back to another")
