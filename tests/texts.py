"""Arabic texts for tests."""

from jadwal.stream.demo import examples

PIECES = [
    *["مصر", "والقاهرة", "للأهلي", "محمد صلاح", "ليش", "لبنان", "في", "سافرإلىتونس", "Egypt"],
    *["@user", "https://a.b/c", "#", "_", ".", "\n", "😍", "٣", "\u064e", "\u200f", "\ufdf2"],
    *["\ud83d", "ل", "و", "ال", "ة", " ", " ", " ", " "],
]


def example_posts():
    return [example.text for example in examples()]


def jumbled(rng, count):
    """Texts of words, links, marks and symbols in any order, with and without spaces."""
    return ["".join(rng.choices(PIECES, k=rng.randrange(25))) for _ in range(count)]
