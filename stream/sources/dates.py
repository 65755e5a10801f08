"""Reads a date as services, feeds and spreadsheets spell it: rightly, or not at all."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache, lru_cache

_HOUR = 3600
# AST is Arabia's here. IST and CST are left out because each names several zones.
_ZONES = {
    name: hours * _HOUR
    for hours, names in {
        -8: "PST",
        -7: "PDT MST",
        -6: "MDT",
        -5: "EST CDT",
        -4: "EDT",
        0: "UT UTC GMT Z WET",
        1: "CET BST WEST",
        2: "EET CEST",
        3: "AST EEST MSK TRT",
        4: "GST",
    }.items()
    for name in names.split()
}

# Egyptian and Gulf names, then Levantine, then those of the Maghreb.
_MONTHS = {
    "Jan": "يناير|كانون الثاني|جانفي",
    "Feb": "فبراير|شباط|فيفري",
    "Mar": "مارس|اذار",
    "Apr": "ابريل|نيسان|افريل",
    "May": "مايو|ايار|ماي",
    "Jun": "يونيو|يونيه|حزيران|جوان",
    "Jul": "يوليو|يوليه|تموز|جويلية|يوليوز",
    "Aug": "اغسطس|اب|اوت|غشت",
    "Sep": "سبتمبر|ايلول|شتنبر",
    "Oct": "اكتوبر|تشرين الاول",
    "Nov": "نوفمبر|تشرين الثاني|نونبر",
    "Dec": "ديسمبر|كانون الاول|دجنبر",
}
_WORDS = {
    **_MONTHS,
    "AM": "ص|صباحا",
    "PM": "م|مساء",
    "": "السبت|الاحد|الاثنين|الثلاثاء|الاربعاء|الخميس|الجمعة|الساعة",
}
_LETTERS = str.maketrans(
    "٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹أإآ،", "01234567890123456789ااا,", "\u064b\u200e\u200f\u061c"
)

_MONTH_NUMBERS = {month: number for number, month in enumerate(_MONTHS, 1)}
_NUMBER = re.compile(r"(\d{5}|\d{9,19})(\.\d+)?")
_AS_IN_TWEETS = re.compile(
    rf"\w+ ({'|'.join(_MONTHS)}) (\d\d) ([\d:]{{8}}) ([+-]\d{{4}}) (\d{{4}})"
)
_AS_IN_SPREADSHEETS = re.compile(r"(\d+[/.-]\d+[/.-]\d+) (\d\d?):(\d\d)(?::(\d\d))?")

_LONGEST = 100
# Earlier years are Hijri ones or a program's stand-in for no date.
YEARS = range(1900, 2200)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_SPREADSHEET_DAYS = (20_000, 80_000)


def read_time(value: object, zone: tzinfo | None = UTC) -> datetime | None:
    """The instant in UTC, or None. A time that names no zone is taken to be in `zone`."""
    try:
        if isinstance(value, str) and 0 < len(value) <= _LONGEST:
            time = _from_text(value.strip())
        elif isinstance(value, int | float):
            time = _from_number(value)
        else:
            return None
        if time is None or time.year not in YEARS or (time.tzinfo or zone) is None:
            return None
        return (time if time.tzinfo else time.replace(tzinfo=zone)).astimezone(UTC)
    except (ValueError, ArithmeticError, OSError):
        return None


def _from_number(number: float) -> datetime | None:
    if _SPREADSHEET_DAYS[0] < number < _SPREADSHEET_DAYS[1]:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 24 * _HOUR))
    for unit in (1, 1e3, 1e6, 1e9):
        if 1e8 < number / unit < 1e10:
            return datetime.fromtimestamp(number / unit, UTC)
    return None


def _from_text(text: str) -> datetime | None:
    if _NUMBER.fullmatch(text):
        return _from_number(float(text))
    if parts := _AS_IN_TWEETS.fullmatch(text):
        month, day, clock, offset, year = parts.groups()
        text = f"{year}-{_MONTH_NUMBERS[month]:02}-{day}T{clock}{offset}"
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        parts = _AS_IN_SPREADSHEETS.fullmatch(text)
    if parts is None:
        return _from_words(text)
    # Reading the day is slow, and many rows share it.
    date, (hour, minute, second) = _from_words(parts[1]), map(int, parts.groups("0")[1:])
    return date and date.replace(hour=hour, minute=minute, second=second)


@lru_cache(maxsize=1024)
def _from_words(text: str) -> datetime | None:
    from dateutil.parser import parse

    text = text.translate(_LETTERS)
    text = _arabic_words().sub(lambda word: list(_WORDS)[(word.lastindex or 1) - 1], text)
    # dateutil reads "GMT+3" the POSIX way, as three hours behind.
    text = re.sub(r"(?:GMT|UTC)\s*(?=[+-]\d)", " ", text)
    year_first = re.match(r"\d{4}\D", text) is not None
    # Two readings agree only if no field was left to the default and the order is beyond doubt.
    one = parse(text, default=datetime(2000, 1, 1), tzinfos=_offset)
    other = parse(text, default=datetime(2004, 3, 2), tzinfos=_offset, dayfirst=not year_first)
    return one if one == other else None


@cache
def _arabic_words() -> re.Pattern[str]:
    return re.compile("|".join(rf"\b({spellings})\b" for spellings in _WORDS.values()))


def _offset(name: str | None, seconds: int | None) -> int | None:
    if seconds is not None or name is None:
        return seconds
    if name not in _ZONES:
        raise ValueError(f"unknown time zone {name}")
    return _ZONES[name]
