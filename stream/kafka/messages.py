"""What we write to Kafka: messages, their keys and their size limit."""

from collections.abc import Sequence

from msgspec import Struct

from jadwal.stream.records import Rejection

#: The most bytes of key and value in one message. A broker's default limit is 1,048,588.
MAX_MESSAGE_BYTES = 1_000_000


class Message(Struct, frozen=True, gc=False):
    key: bytes | None
    value: bytes | None
    headers: Sequence[tuple[str, bytes]] = ()


class Parcel(Struct, frozen=True):
    """Messages for one topic, by its full name. Without `partition`, their keys spread them."""

    topic: str
    messages: Sequence[Message]
    partition: int | None = None


def post_key(source: str | None, id: str) -> bytes:
    """The key of a post, and of its event."""
    return f"{source or ''}:{id}".encode()


def dead_letter(rejection: Rejection, key: bytes | None = None) -> Message:
    """The original bytes, fit to be mended and sent again, with the cause in the headers."""
    facts = {"reason": rejection.reason, "detail": rejection.detail, "place": rejection.place}
    headers = [(name, fact[:1000].encode(errors="replace")) for name, fact in facts.items()]
    return Message(key, rejection.original[:MAX_MESSAGE_BYTES], headers)
