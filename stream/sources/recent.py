"""Drops the posts that a service, or a pair of overlapping exports, gives twice."""

from collections.abc import Iterable

from jadwal.stream.records import Post

#: How many of the latest posts are remembered, at least.
REMEMBERED = 100_000


class Recent:
    """A post is known by its source, id and text, so an id used twice never costs a post."""

    def __init__(self) -> None:
        self._newer: set[int] = set()
        self._older: set[int] = set()

    def admit(self, posts: Iterable[Post]) -> list[Post]:
        """The posts not seen before, which are now remembered too."""
        if len(self._newer) >= REMEMBERED:
            self._newer, self._older = set(), self._newer
        newer, older, fresh = self._newer, self._older, []
        for post in posts:
            # Each Mastodon server gives its own id to a status that it shares with the others.
            identity = post.url if post.source == "mastodon" and post.url else post.id
            mark = hash((post.source, identity, post.text))
            if mark not in newer and mark not in older:
                newer.add(mark)
                fresh.append(post)
        return fresh
