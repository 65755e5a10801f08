"""What a round is asked, what came of it, and how it takes effect in a store."""

from typing import Literal

import msgspec

from jadwal.tagger.adaptation.ledger import Export
from jadwal.tagger.adaptation.store import Store
from jadwal.tagger.adaptation.version import Comparison, Lesson

Outcome = Literal["promoted", "refused", "too_few", "unchanged"]


class Request(msgspec.Struct, frozen=True):
    """A round in the store at `store`, after taking in the exports and then the files.

    `posts` are unlabelled texts from the same stream.
    """

    store: str
    exports: list[Export] = []
    files: list[str] = []
    posts: list[str] = []


class Verdict(msgspec.Struct, frozen=True):
    """The gate's word on the annotations with the digest `annotations`, on the model `base`.

    `rival` names the correction that was current at the start; a promoted candidate has `lesson`.
    `set_aside` counts the exports that were not taken in.
    """

    outcome: Outcome
    reason: str
    annotations: str
    texts: int
    base: str
    rival: str | None
    held_out: Comparison | None = None
    check: Comparison | None = None
    lesson: Lesson | None = None
    set_aside: int = 0


def rival_of(lesson: Lesson | None) -> str | None:
    """A name for a correction, which stays the same in the versions that only add names to it."""
    return None if lesson is None else f"{lesson.annotations} on {lesson.base}"


def settle(store: Store, verdict: Verdict) -> bool:
    """Record a verdict, unless another correction has become current since it was reached."""
    with store.locked():
        current = store.version(store.pointer().current)
        if rival_of(current.lesson) != verdict.rival:
            return False
        state = {"judged": verdict.annotations, "judged_on": verdict.base, "held": False}
        if verdict.lesson:
            change = f"learned from {verdict.texts:,} texts"
            store.commit(change, verdict.lesson, current.names, **state)
        elif verdict.outcome != "unchanged":
            store.point(store.pointer().moved(**state))
    return True
