"""The facts of `letters` as an array by code point, for compiled code."""

from functools import cache

import numpy as np

from jadwal.features import letters
from jadwal.features.compiled import Array

CHARACTER = np.dtype(
    [
        ("letters", np.uint16, letters.LONGEST_LIGATURE),
        ("length", np.uint8),
        ("kind", np.uint8),
        ("spelling", np.uint8),
    ],
    align=True,
)

#: Every later code point is read as this one, a symbol.
LAST_CODE = 0x1F000

# Asking about all 127,000 code points would slow every start; between these blocks lie only the
# letters of other scripts and symbols.
_BLOCKS = (
    (0, 0x900),
    (0x1680, 0x1681),
    (0x180B, 0x180F),
    (0x1D00, 0x2190),
    (0x3000, 0x3004),
    (0xFB00, 0x10000),
    (0x1D400, 0x1D6A4),
    (0x1D7CE, 0x1D800),
    (0x1EE00, 0x1EEBC),
)


@cache
def alphabet() -> Array:
    """Return each character's kind, folded letters and spelling bits."""
    table = np.zeros(LAST_CODE + 1, CHARACTER)
    table["kind"] = letters.SYMBOL
    codes = [code for block in _BLOCKS for code in range(*block)]
    table[codes] = [_describe(chr(code)) for code in codes]
    return table


def _describe(character: str) -> tuple[list[int], int, int, int]:
    kind = letters.kind_of(character)
    codes, spelling = [], 0
    if letters.ARABIC <= kind <= letters.PUNCTUATION:
        codes = [ord(letter) & 0xFFFF for letter in letters.folded_letters(character)]
        written = letters.plain_letters(character)
        spelling = letters.CAPITAL if written.isupper() else 0
        if kind == letters.ARABIC:
            spelling = sum(bit for group, bit in letters.SPELLINGS.items() if {*group} & {*written})
    return codes + [0] * (letters.LONGEST_LIGATURE - len(codes)), len(codes), kind, spelling
