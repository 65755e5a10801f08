"""Read parallel text: one table, or files whose lines translate each other."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from msgspec import Struct

from jadwal.lexicon.bilingual.english import LATIN_WORD
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.table import MAX_HEADER_LINE, read_table
from jadwal.tagger.textfile import read_lines

LANGUAGES = {"ar": "Arabic", "en": "English", "fr": "French"}
_COLUMNS = {
    "ar": ("arabic", "ara", "arabe", "العربية", "عربي"),
    "en": ("english", "eng", "anglais", "الإنجليزية"),
    "fr": ("french", "fra", "fre", "français", "francais", "الفرنسية"),
    "source": (),
}
_FUNCTION_WORDS = {
    "English": "the of and to is was that with for by from are has have his her it he she they",
    "French": "le la les des du et est une dans pour que qui sur au aux avec il elle été à",
    "Spanish": "el los las y una por con para es fue su al como",
    "German": "der das und ist nicht ein eine mit für von zu auf",
}
_LANGUAGE_OF = {word: name for name, words in _FUNCTION_WORDS.items() for word in words.split()}
_SAMPLE = 500


class Sentence(Struct, frozen=True):
    """The same sentence in English and in Arabic, French or both; a missing one is empty."""

    ar: str = ""
    en: str = ""
    fr: str = ""
    source: str = ""


def read_parallel(path: Path) -> list[Sentence]:
    """A table whose header names `ar`, `en` and `fr`, or a TSV that has them in that order."""
    if any(map(_is_header, islice(read_lines(path), MAX_HEADER_LINE))):
        rows = (cells for _, cells in read_table(path, _COLUMNS, ["en"]))
    else:
        rows = (dict(zip(LANGUAGES, line.split("\t"), strict=False)) for line in read_lines(path))
    sentences = [_sentence(row) for row in rows]
    if not any(s.en and (s.ar or s.fr) for s in sentences):
        raise JadwalError(
            f"{path} has no English beside Arabic or French; give it the columns ar, en and fr, "
            "or pass line-aligned files as --arabic-english AR EN"
        )
    for code in LANGUAGES:
        advice = "are the columns swapped? Name them in a header: ar, en, fr"
        _check([getattr(s, code) for s in sentences], code, f"column {code} of {path}", advice)
    return sentences


def read_aligned(files: dict[str, Path]) -> list[Sentence]:
    """Line-aligned files, under their languages' codes."""
    sides = {code: list(read_lines(path)) for code, path in files.items()}
    written = max(n for lines in sides.values() for n, line in enumerate(["-", *lines]) if line)
    sides = {code: lines[:written] for code, lines in sides.items()}
    if len({len(lines) for lines in sides.values()}) > 1:
        lengths = ", ".join(f"{files[code]} has {len(lines):,}" for code, lines in sides.items())
        raise JadwalError(f"line-aligned files must have the same number of lines, but {lengths}")
    for code, lines in sides.items():
        _check(lines, code, str(files[code]), "are the files swapped?")
    rows = zip(*sides.values(), strict=True)
    return [_sentence(dict(zip(sides, row, strict=True))) for row in rows]


def _sentence(cells: dict[str, str]) -> Sentence:
    return Sentence(**{code: " ".join(cell.split()) for code, cell in cells.items()})


def _is_header(line: str) -> bool:
    cells = {cell.strip('" ').lower() for cell in re.split("[,;|\t]", line)}
    return sum(not cells.isdisjoint({code, *_COLUMNS[code]}) for code in LANGUAGES) > 1


def _check(texts: Sequence[str], code: str, place: str, advice: str) -> None:
    sample = " ".join(islice(filter(None, texts), _SAMPLE))
    found, wanted = _language(sample), LANGUAGES[code]
    if not sample or found == wanted or (found == "Latin script" and code != "ar"):
        return
    advice = advice if found in LANGUAGES.values() else "only Arabic, English and French are read"
    raise JadwalError(f"{place} should be {wanted} but reads as {found}: {advice}")


def _language(text: str) -> str:
    letters = sum(map(str.isalpha, text))
    arabic = len(re.findall("[ء-ۿ\ufb50-\ufefc]", text))
    if arabic > letters / 2:
        foreign = len(re.findall("[پژگکیٹڈڑںھہے]", text))
        # Arabic typed on a Persian keyboard has those letters too, but keeps its article.
        articles = len(re.findall(r"\b[وب]?ال", text))
        return "Persian or Urdu" if foreign > arabic / 20 and articles < arabic / 100 else "Arabic"
    if len(re.findall("[A-Za-zÀ-ɏ]", text)) <= letters / 2:
        return "another script" if letters else "numbers"
    votes = Counter(filter(None, map(_LANGUAGE_OF.get, LATIN_WORD.findall(text))))
    language, count = max(votes.items(), key=lambda vote: vote[1], default=("", 0))
    return language if count >= 3 and count > 0.7 * votes.total() else "Latin script"
