"""Which proclitics a word opens with, and the bare word that remains."""

from typing import NamedTuple

import numpy as np

from jadwal.features.compiled import Array, as_int, kernel
from jadwal.features.keys import EMPTY_KEY, MISSING, find, spell
from jadwal.features.tables import Fact


class Proclitic(NamedTuple):
    """`cost` is in the units of `Fact.WEIGHT`: a word must be this much likelier bare than whole.

    It attaches only to a word that opens with `before`, and swallows that word's `elided` letters.
    """

    letters: str
    cost: int
    before: str = ""
    elided: str = ""


_CONJUNCTIONS = {"": 0, "و": 3, "ف": 10}
_PREPOSITIONS = (
    Proclitic("ب", 3),
    Proclitic("ل", 3),
    Proclitic("ك", 18),
    Proclitic("ب", -4, before="ال"),
    Proclitic("ك", 2, before="ال"),
    Proclitic("ل", -4, before="ل", elided="ا"),
    Proclitic("ل", 14, before="ل", elided="ال"),
    Proclitic("يا", -1),
    Proclitic("يا", -2, before="بو", elided="ا"),
    # The dialects' own: "on", "this", "with this", and "O" run into the article.
    Proclitic("ع", 20),
    Proclitic("ع", 5, before="ال"),
    Proclitic("ه", 8, before="ال"),
    Proclitic("به", 4, before="ال"),
    Proclitic("ي", 0, before="ال"),
    # The future and the progressive, on an imperfect verb.
    *(Proclitic(mark, 16, before=person) for mark in "سحه" for person in "يتن"),
)
# Stored tables know a proclitic by its number here, so the order is part of the model format.
PROCLITICS = (
    Proclitic("", 0),
    Proclitic("و", -1),
    Proclitic("ف", 12),
    Proclitic("و", -4, before="ال"),
    Proclitic("ف", 0, before="ال"),
    *(
        preposition._replace(letters=letters + preposition.letters, cost=cost + preposition.cost)
        for letters, cost in _CONJUNCTIONS.items()
        for preposition in _PREPOSITIONS
    ),
)

_SHORTEST_BARE = 2
# A further cost by the bare word's length: the shorter it is, the likelier it is a word by chance.
_CHANCE = np.array([0, 0, 12, 4, 1, 0])
LENGTHS = np.array([len(proclitic.letters) for proclitic in PROCLITICS])
ELIDES = np.array([bool(proclitic.elided) for proclitic in PROCLITICS])
_COSTS = np.array([proclitic.cost for proclitic in PROCLITICS])
_NEEDED = LENGTHS + [max(len(proclitic.before) + 1, _SHORTEST_BARE) for proclitic in PROCLITICS]
# Spellings as rows of code points, each closed by a zero.
_OPENINGS = np.array([p.letters + p.before for p in PROCLITICS], "U8").view((np.uint32, 8))
_ELIDED = np.array([p.elided for p in PROCLITICS], "U8").view((np.uint32, 8))


@kernel
def choose_proclitic(letters: Array, word_index: Array, word_facts: Array) -> int:
    """Return the number of the proclitic that leaves the likeliest word; 0 is none."""
    best, best_score = 0, 0
    first = letters[0] if len(letters) else 0
    for number in range(len(_COSTS)):
        if number == 0 or (_OPENINGS[number, 0] == first and can_open(letters, number)):
            row = find(word_index, bare_key(letters, number))
            if number == 0 and row != MISSING and word_facts[row, Fact.PROCLITIC]:
                return as_int(word_facts[row, Fact.PROCLITIC]) - 1
            score = (0 if row == MISSING else word_facts[row, Fact.WEIGHT]) - _COSTS[number]
            if number:
                score -= _CHANCE[min(len(letters) - LENGTHS[number], len(_CHANCE) - 1)]
            if score > best_score:
                best, best_score = number, score
    return best


@kernel
def can_open(letters: Array, number: int) -> bool:
    """Tell whether a word's letters allow a proclitic."""
    if len(letters) < _NEEDED[number]:
        return False
    matched = 0
    while _OPENINGS[number, matched] and _OPENINGS[number, matched] == letters[matched]:
        matched += 1
    return not _OPENINGS[number, matched]


@kernel
def bare_key(letters: Array, number: int) -> int:
    """Return the key of a word without its proclitic, and with any elided letters put back."""
    elided = 0
    while _ELIDED[number, elided]:
        elided += 1
    return spell(
        spell(EMPTY_KEY, _ELIDED[number], 0, elided), letters, LENGTHS[number], len(letters)
    )
