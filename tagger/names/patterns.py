"""Transliteration of the Arabic names whose shape settles their unwritten vowels."""

from jadwal.tagger.names.packed import Packed

#: The mark of a shape, among the keys of the lexicon's parts.
SHAPE = "="

CONSONANTS = dict(
    zip(
        "بتثجحخدذرزسشصضطظغفقكلمنه",
        "b t th j h kh d dh r z s sh s d t z gh f q k l m n h".split(),  # noqa: SIM905
        strict=True,
    )
)
_SHAPES = str.maketrans(dict.fromkeys(CONSONANTS, "C"))
# Foreign names have other vowels and consonants (p, v, g), but never these letters.
_NATIVE = frozenset("حصضطظعقذ")


def shape_of(key: str) -> tuple[str, list[str]] | None:
    """A native word's shape, `CاCC` for `ناصر`, and its consonants in Latin letters."""
    if _NATIVE.isdisjoint(key):
        return None
    # An opening meem and a closing ta marbuta belong to the shape, not to the root.
    head, tail = key[: key.startswith("م")], key[len(key) - key.endswith("ه") :]
    root = key[len(head) : len(key) - len(tail)]
    return head + root.translate(_SHAPES) + tail, [CONSONANTS[c] for c in root if c in CONSONANTS]


def transliterate(key: str, parts: Packed) -> str | None:
    """Fill the Latin pattern, such as `{}a{}i{}`, on which the known names of this shape agree."""
    shaped = shape_of(key)
    pattern = shaped and parts.get(SHAPE + shaped[0])
    return pattern.format(*shaped[1]).capitalize() if shaped and pattern else None
