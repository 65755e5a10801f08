"""What one read of a source gives."""

from collections import Counter

from msgspec import Struct, field

from jadwal.stream.records import Post, Rejection
from jadwal.tagger.entity import MAX_TEXT_LENGTH

#: Why a source rejects a record.
REASONS = ("encoding", "malformed", "no_text", "too_long", "unreadable")
#: Why a source passes over a record that is not at fault.
SKIPS = ("blank", "notice", "language", "duplicate")


class Batch(Struct):
    """Posts in order, what gave no post, and the cursors to store once these are safe."""

    posts: list[Post] = []
    rejections: list[Rejection] = []
    skipped: Counter[str] = field(default_factory=Counter)
    cursors: dict[str, bytes] = {}

    def add(self, post: Post, place: str, original: bytes = b"") -> None:
        """Keep a post, or reject it if its text is too long to tag."""
        if len(post.text) > MAX_TEXT_LENGTH:
            detail = f"the text has {len(post.text):,} characters; the limit is {MAX_TEXT_LENGTH:,}"
            self.reject(place, "too_long", detail, original or post.text.encode())
        else:
            self.posts.append(post)

    def reject(self, place: str, reason: str, detail: str, original: bytes = b"") -> None:
        self.rejections.append(Rejection(place, reason, detail, original))

    def extend(self, later: "Batch") -> None:
        self.posts += later.posts
        self.rejections += later.rejections
        self.skipped.update(later.skipped)
        self.cursors |= later.cursors
