"""What each character is, and the letters that it is read as."""

import re
import unicodedata
from collections.abc import Callable

#: Kinds of character. A mark belongs to the word before it; an invisible character to nothing.
SPACE, INVISIBLE, MARK, ARABIC, LATIN, DIGIT, PUNCTUATION, SYMBOL, LINE_BREAK = range(9)

#: What folding hides about a spelling, as bits.
HAMZA, MAQSURA, MARBUTA, GULF_LETTER, FOREIGN_LETTER, CAPITAL = (1 << bit for bit in range(6))
SPELLINGS = {"أإآ": HAMZA, "ى": MAQSURA, "ة": MARBUTA, "چگ": GULF_LETTER, "ڤپڨژ": FOREIGN_LETTER}

#: The most letters that one ligature is read as; the longer ones are phrases, and count as symbols.
LONGEST_LIGATURE = 4

#: Letters of Persian and Urdu keyboards, and Quranic shapes, that stand for an Arabic one.
_LOOKALIKES = {"یېےۍ": "ي", "کڪ": "ك", "ھہەۀ": "ه", "ۃ": "ة", "ٱ": "ا"}
#: Letters that writers use for one another.
_FOLDS = {
    "أإآٲٳ": "ا",
    "ى": "ي",
    "ؤئ": "ء",
    "ة": "ه",
    "ۆۈ": "و",
    "پ": "ب",
    "چ": "ج",
    "ڤ": "ف",
    "گ": "ك",
    "ڨ": "ق",
    "ژ": "ز",
}
_TATWEEL = "\u0640"
_LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_ARABIC_LETTER = "[\u0621-\u06d3\u0750-\u077f]"
_STRETCHED = re.compile(rf"({_ARABIC_LETTER})\1{{2,}}")


def plain(text: str) -> str:
    """Return the text without marks, tatweel, stretching, presentation forms or odd spaces."""
    return _tidy(unicodedata.normalize("NFC", text).translate(_PLAIN))


def fold(text: str) -> str:
    """Return the plain text in one spelling of hamza, alef maqsura, ta marbuta and letter case."""
    return _tidy(text.translate(_FOLDED))


def kind_of(character: str) -> int:
    """Return the kind of a character."""
    category = unicodedata.category(character)
    if character in _LINE_BREAKS:
        return LINE_BREAK
    if character.isspace() or category == "Cc":
        return SPACE
    if category == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return INVISIBLE
    if category == "Nd":
        return DIGIT
    if category[0] not in "LM":
        return PUNCTUATION if category[0] == "P" or category in ("Sm", "Sc") else SYMBOL
    letters = _base_letters(character)
    if not letters:
        return MARK
    if len(letters) > LONGEST_LIGATURE:
        return SYMBOL
    return ARABIC if re.match(_ARABIC_LETTER, letters) else LATIN


def plain_letters(character: str) -> str:
    """Return the letters that a character stands for."""
    kind = kind_of(character)
    if kind in (MARK, INVISIBLE):
        return ""
    if kind in (SPACE, LINE_BREAK):
        return " "
    if kind == DIGIT:
        return str(unicodedata.digit(character))
    if kind in (ARABIC, LATIN):
        return _base_letters(character).translate(_LOOKALIKE_TABLE)
    return character


def folded_letters(character: str) -> str:
    """Return the letters that a character is matched as."""
    return plain_letters(character).translate(_FOLD_TABLE).lower()


def _base_letters(character: str) -> str:
    letters = unicodedata.normalize("NFKC", character)
    return "".join(c for c in letters if c.isalpha() and c not in (_TATWEEL, "\u06e5", "\u06e6"))


def _tidy(text: str) -> str:
    return " ".join(_STRETCHED.sub(r"\1", text).split())


def _table(replacements: dict[str, str]) -> dict[int, str]:
    return {ord(old): new for group, new in replacements.items() for old in group}


class _Translation(dict[int, str]):
    """A table for `str.translate` that is filled as characters turn up."""

    def __init__(self, letters: Callable[[str], str]) -> None:
        self._letters = letters

    def __missing__(self, code: int) -> str:
        letters = self._letters(chr(code))
        if code <= 0xFFFF:
            self[code] = letters
        return letters


_LOOKALIKE_TABLE = _table(_LOOKALIKES)
_FOLD_TABLE = _table(_FOLDS)
_PLAIN = _Translation(plain_letters)
_FOLDED = _Translation(folded_letters)
