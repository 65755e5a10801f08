"""Finding the words in a hashtag without underscores, or where a space was left out."""

from jadwal.features.clitics import bare_key, choose_proclitic
from jadwal.features.compiled import Array, as_int, kernel
from jadwal.features.keys import EMPTY_KEY, MISSING, find, mix
from jadwal.features.tables import Fact

LONGEST = 32

# Scores are log probabilities in the units of `Fact.WEIGHT`: a word's is its weight less _CORPUS.
_CORPUS = 74
# Outside a hashtag, and in one: the fewest letters worth trying, what a missing space costs, and
# what each letter of a spelling that was never seen costs, after a start of _UNSEEN.
_SHORTEST, _GAP, _LETTER = (8, 6), (30, 4), (8, 10)
_UNSEEN = 12
# Outside a hashtag, a spelling that weighs this much is a word or a listed name.
_ESTABLISHED = 18
# By a part's length: short ones are words by chance, unless they are very common.
_LEAST_WEIGHT = (999, 999, 50, 34, 26, 16)
_NEVER = -(1 << 30)


@kernel
def first_word_length(
    letters: Array, in_hashtag: bool, index: Array, facts: Array, room: Array
) -> int:
    """Return the length of the first word in the likeliest reading of a token's letters."""
    length, setting = len(letters), as_int(in_hashtag)
    if not _SHORTEST[setting] <= length <= LONGEST:
        return length
    row = find(index, bare_key(letters, choose_proclitic(letters, index, facts)))
    weight = 0 if row == MISSING else as_int(facts[row, Fact.WEIGHT])
    if weight >= _ESTABLISHED and not in_hashtag:
        return length
    # room[start] is the best score of the letters from there on.
    room[length], best_end = 0, length
    for start in range(length - 1, -1, -1):
        room[start], key = _NEVER, EMPTY_KEY
        for end in range(start + 1, length + 1):
            key = mix(key, letters[end - 1])
            row = MISSING if room[end] == _NEVER else find(index, key)
            if row != MISSING and facts[row, Fact.WEIGHT] >= _LEAST_WEIGHT[min(end - start, 5)]:
                score = room[end] + facts[row, Fact.WEIGHT] - _CORPUS - _GAP[setting] * (start > 0)
                if score > room[start]:
                    room[start], best_end = score, end
    whole = weight - _CORPUS if weight else -_UNSEEN - _LETTER[setting] * length
    return best_end if room[0] > whole else length
