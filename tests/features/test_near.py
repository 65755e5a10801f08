import random

from rapidfuzz.distance import Levenshtein

from jadwal.features.near import build_trie, distance_rows, near_names
from jadwal.features.phrases import as_letters


def test_the_trie_finds_what_a_scan_would():
    rng = random.Random(1)

    def word():
        return "".join(rng.choices("ابتسمن", k=rng.randint(4, 8)))

    names = {word(): 1 << rng.randrange(3) for _ in range(400)}
    trie = build_trie(names)
    for query in (word() for _ in range(300)):
        types = {1: 0, 2: 0}
        for name, bits in names.items():
            distance = Levenshtein.distance(query, name)
            if distance == 1 or (distance == 2 and len(query) >= 6):
                types[distance] |= bits
        assert near_names(as_letters(query), trie, distance_rows()) == (types[1], types[2])
