"""Chooses the texts whose labels would teach the model most.

A word is in doubt where no label has most of its probability, which also finds the names that
were nearly tagged. Labelling a text settles its words wherever else they stand. So a text is worth
all the doubt that its words have in the whole pool, less what the texts chosen before it settle.
"""

import heapq
from collections import Counter
from collections.abc import Sequence

from jadwal.features.tokens import Page, code_points, split
from jadwal.tagger.labels import LABELS
from jadwal.tagger.lattice import Lattice, forward_backward
from jadwal.tagger.tagger import Tagger

#: A word is in doubt if its likeliest label falls short of certainty by this much.
LEAST_DOUBT = 0.05
#: Nobody wants to label a text that is longer than this.
LONGEST_TEXT = 2000


def most_doubtful(
    texts: Sequence[str], tagger: Tagger, count: int, settled: set[int] | None = None
) -> list[int]:
    """The numbers of up to `count` texts, the best first. Their words are added to `settled`."""
    settled = set() if settled is None else settled
    page, lattice = Page.for_length(LONGEST_TEXT), Lattice.for_length(LONGEST_TEXT)
    doubts = [_doubts(text, tagger, page, lattice) for text in texts]
    totals: Counter[int] = Counter()
    for doubt in doubts:
        totals.update(doubt)

    def ranked(number: int) -> tuple[float, int]:
        # A longer text takes longer to label, though not in proportion.
        worth = sum(totals[word] for word in doubts[number] if word not in settled)
        return -worth / len(texts[number]) ** 0.5, number

    queue = sorted(ranked(number) for number, doubt in enumerate(doubts) if doubt)
    chosen: list[int] = []
    while queue and queue[0][0] < 0 and len(chosen) < count:
        # Worth only falls, so a text that is still worth as much as when it was queued is the best.
        queued = heapq.heappop(queue)
        if (now := ranked(queued[1])) == queued:
            chosen.append(queued[1])
            settled.update(doubts[queued[1]])
        else:
            heapq.heappush(queue, now)
    return chosen


def _doubts(text: str, tagger: Tagger, page: Page, lattice: Lattice) -> dict[int, float]:
    """How much each of a text's doubtful words, by its key, is in doubt."""
    if len(text) > LONGEST_TEXT or not len(scores := tagger.decoder.label_scores(text)):
        return {}
    forward_backward(scores, tagger.decoder.chain.odds, lattice)
    used = slice(len(scores)), slice(len(LABELS))
    doubt = 1 - (lattice.forward[used] * lattice.backward[used]).max(axis=1)
    tables = tagger.decoder.scorer.tables
    count = split(code_points(text), tables.alphabet, tables.word_index, tables.word_facts, page)
    tokens = page.tokens[:count]
    doubtful = (doubt >= LEAST_DOUBT) & (tokens["last"] > tokens["first"])
    return dict(zip(tokens["key"][doubtful].tolist(), doubt[doubtful].tolist(), strict=True))
