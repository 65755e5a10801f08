"""One round of adaptation: take in annotations, learn from all of them, and put it to the gate."""

import logging
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from jadwal.tagger import annotations
from jadwal.tagger.adaptation import gate, ledger, screening
from jadwal.tagger.adaptation.base import Base
from jadwal.tagger.adaptation.candidate import best_candidate
from jadwal.tagger.adaptation.correction import Correction
from jadwal.tagger.adaptation.ledger import Export
from jadwal.tagger.adaptation.store import Store
from jadwal.tagger.adaptation.verdict import Verdict, rival_of
from jadwal.tagger.adaptation.version import Lesson
from jadwal.tagger.annotations.stored import text_key
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.example import Example, Span

log = logging.getLogger(__name__)

#: The most labelled text that a round learns from, in characters: some 50,000 posts.
MOST_CHARACTERS = 5_000_000


def read_export(path: Path, time: float) -> tuple[Export, bool]:
    """Read a file and report what was skipped; also tell whether anything was malformed."""
    corpus = annotations.read(path)
    corpus.keep_latest()
    corpus.report()
    return Export(str(path), time, corpus.examples), bool(corpus.problems)


def take(store: Store, exports: Iterable[Export], base: Base) -> int:
    """Keep the exports' annotations in the store; give the number of exports set aside."""
    changed, set_aside = False, 0
    with store.locked():
        known = ledger.read(store)
        for export in exports:
            news = ledger.news(known, export)
            if fault := _fault([annotation.example for annotation in news], base):
                log.warning("Set aside %s, because %s", export.name, fault)
                set_aside += 1
            elif news:
                known |= {annotation.text: annotation for annotation in news}
                changed = True
        if sum(map(len, known)) > MOST_CHARACTERS:
            raise JadwalError(
                f"the annotations would pass {MOST_CHARACTERS:,} characters of text; "
                "with so many, use `jadwal train`"
            )
        if changed:
            ledger.write(store, known)
    return set_aside


def judge(store: Store, base: Base, posts: Sequence[str] = (), again: bool = False) -> Verdict:
    """Learn from the store's annotations and from the unlabelled `posts`.

    Only with `again` are annotations that have been judged before tried anew.
    """
    pointer = store.pointer()
    current = store.version(pointer.current).lesson
    examples = [annotation.example for _, annotation in sorted(ledger.read(store).items())]
    digest, version = ledger.digest(examples), base.bundle.version
    verdict = partial(
        Verdict, annotations=digest, texts=len(examples), base=version, rival=rival_of(current)
    )
    if pointer.held and pointer.judged == digest:
        return verdict("unchanged", "The rollback holds until there are new annotations")
    learned = current is not None and (current.annotations, current.base) == (digest, version)
    judged = (pointer.judged, pointer.judged_on) == (digest, version)
    if (learned and not posts) if again else (learned or judged or not examples):
        return verdict("unchanged", "There are no new annotations")
    if shortage := gate.shortage(examples):
        return verdict("too_few", f"Not adapted: {shortage}")
    if fault := _fault(examples, base):
        return verdict("refused", f"Refused, because {fault}")

    labelled = {example.text for example in examples}
    unlabelled = [post for post in posts if post not in labelled]
    correction, check, guesses = best_candidate(base, tuple(examples), unlabelled)
    held_out = gate.compare(_guesses_of(current, list(guesses), base), guesses)
    if objection := gate.objection(held_out, check):
        return verdict("refused", f"Refused, because {objection}", held_out=held_out, check=check)
    kept = {text_key(example.text): spans for example, spans in guesses.items()}
    lesson = Lesson(version, digest, len(examples), correction.encode(), kept, held_out, check)
    reason = f"Promoted a model that learned from {len(examples):,} texts"
    return verdict("promoted", reason, held_out=held_out, check=check, lesson=lesson)


def _fault(examples: list[Example], base: Base) -> str | None:
    return screening.fault(examples, base.plain.tag_many([example.text for example in examples]))


def _guesses_of(
    lesson: Lesson | None, examples: list[Example], base: Base
) -> dict[Example, list[Span]]:
    """The current model's names; for a text that it learned from, those from before it had.

    A lesson from another base model is to be replaced in any case, so the base model stands in.
    """
    if lesson is None or lesson.base != base.bundle.version:
        return gate.guesses(examples, base.plain)
    found = gate.guesses(examples, base.corrected(Correction.decode(lesson.correction)))
    return {it: lesson.guesses.get(text_key(it.text), spans) for it, spans in found.items()}
