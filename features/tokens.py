"""Splitting a text into tokens, each of which points into the text as it was written."""

from typing import NamedTuple

import numpy as np

from jadwal.features import runons
from jadwal.features.alphabet import LAST_CODE, alphabet
from jadwal.features.compiled import Array, Record, as_int, kernel
from jadwal.features.keys import EMPTY_KEY, mix, spell
from jadwal.features.letters import (
    ARABIC,
    CAPITAL,
    DIGIT,
    INVISIBLE,
    LATIN,
    LINE_BREAK,
    LONGEST_LIGATURE,
    MARBUTA,
    MARK,
    PUNCTUATION,
    SPACE,
    SYMBOL,
)
from jadwal.features.links import handle_end, url_end

#: A token has the kind of its characters, or one of these.
URL, HANDLE = LINE_BREAK + 1, LINE_BREAK + 2

#: A token's place in a hashtag. Neither `#` nor `_` is a token.
NO_HASHTAG, OPENS_HASHTAG, IN_HASHTAG = range(3)

TOKEN = np.dtype(
    [
        ("key", np.int64),
        ("start", np.int32),
        ("end", np.int32),
        ("first", np.int32),  # `first` and `last` bound its folded letters
        ("last", np.int32),
        ("kind", np.uint8),
        ("spelling", np.uint8),
        ("hashtag", np.uint8),
    ],
    align=True,
)

_HASH, _UNDERSCORE, _AT, _FULL_STOP = map(ord, "#_@.")
_NO_INDEX, _NO_FACTS = np.zeros(1, np.int64), np.zeros((1, 1), np.uint16)


class Page(NamedTuple):
    """Room for one text's tokens, their folded letters, and each letter's offset in the text."""

    tokens: Array
    letters: Array
    origins: Array
    readings: Array

    @classmethod
    def for_length(cls, length: int) -> "Page":
        room = length * LONGEST_LIGATURE
        return cls(
            np.empty(length, TOKEN),
            np.empty(room, np.uint16),
            np.empty(room, np.int32),
            np.empty(runons.LONGEST + 1, np.int64),
        )


class Token(NamedTuple):
    """A token's offsets in code points, its kind, and its folded spelling."""

    start: int
    end: int
    kind: int
    word: str


def tokenise(text: str) -> list[Token]:
    """Return a text's tokens, with run-ons whole. URLs, handles and emoji have no spelling."""
    page = write_page(text)
    letters = page.letters[: page.tokens["last"].max(initial=0)].tobytes().decode("utf-16-le")
    return [
        Token(start, end, kind, letters[first:last])
        for _, start, end, first, last, kind, _, _ in page.tokens.tolist()
    ]


def write_page(text: str) -> Page:
    """Return a page that holds exactly a text's tokens."""
    page = Page.for_length(len(text))
    count = split(code_points(text), alphabet(), _NO_INDEX, _NO_FACTS, page)
    return page._replace(tokens=page.tokens[:count])


def code_points(text: str) -> Array:
    """Return a text as an array, half emoji included."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


@kernel
def split(codes: Array, alphabet: Array, word_index: Array, word_facts: Array, page: Page) -> int:
    """Write a text's tokens to the page, and return their number. Known words part run-ons."""
    count = position = written = 0
    hashtag = NO_HASHTAG
    while position < len(codes):
        code = codes[position]
        kind = alphabet[min(code, LAST_CODE)]["kind"]
        if code in (_HASH, _UNDERSCORE) or kind in (SPACE, INVISIBLE, MARK):
            if code == _HASH or kind == SPACE:
                hashtag = OPENS_HASHTAG if code == _HASH else NO_HASHTAG
            position += 1
            continue
        token = page.tokens[count]
        token["start"], token["first"], token["last"] = position, written, written
        token["kind"], token["spelling"] = kind, 0
        token["hashtag"] = hashtag if kind in (ARABIC, LATIN, DIGIT) else NO_HASHTAG
        _read_token(codes, alphabet, page, token)
        if token["kind"] == ARABIC or (token["kind"] == LATIN and token["hashtag"]):
            letters = page.letters[written : token["last"]]
            length = runons.first_word_length(
                letters, token["hashtag"] > 0, word_index, word_facts, page.readings
            )
            if length < len(letters) and page.origins[written + length] > position:
                _read_word(codes[: page.origins[written + length]], alphabet, page, token)
        # Tokens without letters are known by their kind; a line break ends a sentence.
        seed = mix(EMPTY_KEY, _FULL_STOP if kind == LINE_BREAK else token["kind"])
        token["key"] = seed
        if token["last"] > written:
            token["key"] = spell(EMPTY_KEY, page.letters, written, token["last"])
        hashtag = NO_HASHTAG if token["hashtag"] == NO_HASHTAG else IN_HASHTAG
        position, written = token["end"], token["last"]
        count += 1
    return count


@kernel
def _read_token(codes: Array, alphabet: Array, page: Page, token: Record) -> None:
    start, kind = as_int(token["start"]), token["kind"]
    if codes[start] == _AT:
        token["end"] = handle_end(codes, start, alphabet)
        if token["end"] > start:
            token["kind"] = HANDLE
            return
    if kind in (LATIN, DIGIT):
        token["end"] = url_end(codes, start, alphabet)
        if token["end"] > start:
            token["kind"] = URL
            return
    if kind in (ARABIC, LATIN, DIGIT):
        _read_word(codes, alphabet, page, token)
        return
    end = start + 1
    for position in range(start + 1, len(codes)):
        next_kind = alphabet[min(codes[position], LAST_CODE)]["kind"]
        if next_kind == kind and (kind != PUNCTUATION or codes[position] == codes[start]):
            end = position + 1
        elif kind != SYMBOL or next_kind not in (INVISIBLE, MARK):
            break
    token["end"] = end
    if kind == PUNCTUATION:
        page.letters[token["first"]] = alphabet[codes[start]]["letters"][0]
        page.origins[token["first"]] = start
        token["last"] += 1


@kernel
def _read_word(codes: Array, alphabet: Array, page: Page, token: Record) -> None:
    kind, last, end = token["kind"], as_int(token["first"]), as_int(token["start"])
    spelling = repeats = previous = 0
    previous_spelling = CAPITAL
    for position in range(token["start"], len(codes)):
        character = alphabet[min(codes[position], LAST_CODE)]
        if character["kind"] == INVISIBLE:
            continue
        if character["kind"] != MARK:
            if character["kind"] != kind:
                break
            # Run-on words: ta marbuta ends one, and in #FreeGaza a capital opens one.
            after_marbuta = previous_spelling & MARBUTA and character["letters"][0] != previous
            capital = character["spelling"] & ~previous_spelling & CAPITAL
            if (after_marbuta and last - token["first"] > 2) or (capital and token["hashtag"]):
                break
            previous_spelling = character["spelling"]
            spelling |= previous_spelling
        for letter in character["letters"][: character["length"]]:
            repeats = repeats + 1 if letter == previous and kind == ARABIC else 1
            previous = letter
            if repeats < 3:
                page.letters[last], page.origins[last] = letter, position
                last += 1
            elif repeats == 3:
                last -= 1
        end = position + 1
    token["end"], token["last"], token["spelling"] = end, last, spelling
