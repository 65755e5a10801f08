"""Learns the best correction that a set of annotations gives, and scores it for the gate."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from jadwal.tagger.adaptation import gate
from jadwal.tagger.adaptation.base import Base
from jadwal.tagger.adaptation.correction import Correction
from jadwal.tagger.adaptation.learning import learn
from jadwal.tagger.adaptation.second_pass import SecondPass
from jadwal.tagger.adaptation.version import Comparison
from jadwal.tagger.evaluation import ALL, evaluate
from jadwal.tagger.example import Example, Span

#: A correction that forgets too much is learned again with the next of these.
BOLDNESS = (1.0, 0.5, 0.25)

Method = Callable[[tuple[Example, ...]], Correction]


class Candidate(NamedTuple):
    """`guesses` are the names found in each example while it was held out."""

    correction: Correction
    check: Comparison
    guesses: dict[Example, list[Span]]


def best_candidate(base: Base, examples: tuple[Example, ...], posts: Sequence[str]) -> Candidate:
    """A second pass over the unlabelled `posts` is kept only if it proves the better."""
    for boldness in BOLDNESS:
        first: Method = cache(partial(learn, base.bundle, boldness=boldness))
        if gate.loss(gate.check(base.plain, base.corrected(first(examples)))) <= gate.MARGIN:
            break
    candidates = [_scored(first, base, examples)]
    if posts:
        second = SecondPass(base, posts, first(examples))
        candidates.append(_scored(lambda some: second.after(first(some)), base, examples))
    return max(candidates, key=_merit)


def _scored(method: Method, base: Base, examples: tuple[Example, ...]) -> Candidate:
    correction = method(examples)
    guesses = gate.held_out_guesses(examples, lambda others: base.corrected(method(tuple(others))))
    return Candidate(correction, gate.check(base.plain, base.corrected(correction)), guesses)


def _merit(candidate: Candidate) -> tuple[bool, float]:
    held_out = evaluate(candidate.guesses, candidate.guesses.values())
    return gate.loss(candidate.check) <= gate.MARGIN, held_out[ALL].f1
