"""What we write to Kafka: messages, their keys and their size limit."""

from collections.abc import Sequence

from msgspec import Struct

from jadwal.stream.records import Rejection

#: What Kafka adds around a message that travels alone, with room to spare.
FRAMING_BYTES = 256
#: The most bytes of key, value and headers in one message, under a broker's default limit.
MAX_MESSAGE_BYTES = 1_048_588 - FRAMING_BYTES


class Message(Struct, frozen=True, gc=False):
    key: bytes | None
    value: bytes | None
    headers: list[tuple[str, bytes]] | None = None


class Parcel(Struct, frozen=True):
    """Messages for one topic, by its full name. Without `partition`, their keys spread them.

    `limit` is the topic's size limit, which none of them may pass.
    """

    topic: str
    messages: Sequence[Message]
    partition: int | None = None
    limit: int = MAX_MESSAGE_BYTES


def post_key(source: str | None, id: str) -> bytes:
    """The key of a post, and of its event."""
    return f"{source or ''}:{id}".encode()


def dead_letter(
    rejection: Rejection, key: bytes | None = None, limit: int = MAX_MESSAGE_BYTES
) -> Message:
    """The original bytes, fit to be mended and sent again, with the cause in the headers."""
    facts = {"reason": rejection.reason, "detail": rejection.detail, "place": rejection.place}
    headers = [(name, fact[:300].encode(errors="replace")) for name, fact in facts.items()]
    key = (key or rejection.place.encode(errors="replace"))[:300]
    room = max(0, limit - len(key) - sum(len(name) + len(fact) for name, fact in headers) - 32)
    if len(rejection.original) > room:
        headers.append(("cut-from", b"%d" % len(rejection.original)))
    return Message(key, rejection.original[:room], headers)
