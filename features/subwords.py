"""How much a spelling looks like each type of name, from its runs of letters alone."""

from jadwal.features.compiled import Array, kernel
from jadwal.features.keys import EMPTY_KEY, mix, slot_of

SLOTS = 1 << 17
#: Scores are stored as whole numbers, this many to a unit of log odds.
SCALE = 32
LONGEST_WORD, LONGEST_RUN = 16, 5
MOST_RUNS = (LONGEST_WORD + 2) * LONGEST_RUN


@kernel
def find_runs(letters: Array, slots: Array) -> int:
    """Write the slots of a word's runs of letters, its two ends counted in; return how many."""
    count = 0
    length = min(len(letters), LONGEST_WORD)
    for first in range(-1, length):
        key = EMPTY_KEY
        for position in range(first, min(first + LONGEST_RUN, length + 1)):
            key = mix(key, letters[position] if 0 <= position < length else 0)
            slots[count] = slot_of(key, SLOTS)
            count += 1
    return count


@kernel
def name_likeness(letters: Array, scores: Array, slots: Array) -> int:
    """Return the likeliest type and its binned odds against a common word, as one number."""
    person = place = organisation = 0
    for slot in slots[: find_runs(letters, slots)]:
        person += scores[slot, 0]
        place += scores[slot, 1]
        organisation += scores[slot, 2]
    best = max(person, place, organisation)
    odds = min(max(best // SCALE, -6), 3)
    type = 0 if odds < -2 else 1 if best == person else 2 if best == place else 3
    return odds * 4 + type
