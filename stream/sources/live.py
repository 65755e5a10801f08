"""Keeps a connection to a live service: it notices silence, backs off and connects again."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing

import aiohttp

from jadwal.stream.sources import web
from jadwal.stream.sources.batch import Batch
from jadwal.stream.sources.outlet import Outlet
from jadwal.stream.sources.record import read_records
from jadwal.stream.sources.settings import ANY_LANGUAGE
from jadwal.stream.sources.shapes import Draft
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.textfile import MAX_RECORD_BYTES, UnreadableError

#: Seconds without a byte after which a connection is dead. X beats every 20 and Mastodon every 15.
SILENCE = 35.0
#: Seconds that a connection must last for the back-off to start afresh.
STEADY = 60.0

#: What one connection gives: batches, each with the position after it.
Steps = AsyncGenerator[tuple[Batch, object], None]

_ARABIC_LETTER = re.compile("[\u0621-\u064a]")
_OTHERS_IN_ARABIC_SCRIPT = {"fa", "ur", "ps", "ckb", "ku", "sd", "ug", "pa", "az", "azb", "bal"}


async def stay_connected(connect: Callable[[], Steps], outlet: Outlet, credential: str) -> None:
    """Send on each batch and position that `connect()` gives, for ever."""
    failures: Counter[str] = Counter()
    has_worked = False
    while True:
        began = time.monotonic()
        try:
            async with aclosing(connect()) as steps:
                async for batch, position in steps:
                    has_worked = True
                    await outlet.send(batch, position)
            error: BaseException = UnreadableError("the server closed the connection")
        except web.FAILURES as failure:
            error = failure
        if isinstance(error, web.RefusedError) and error.status in (401, 403) and not has_worked:
            raise JadwalError(f"{error}; check {credential}")
        if time.monotonic() - began > STEADY:
            failures.clear()
        await outlet.retry(web.describe(error), _back_off(error, failures))


def _back_off(error: BaseException, failures: Counter[str]) -> float:
    """Count the failure, and give the wait that X asks for, which suits the other services too."""
    if not isinstance(error, web.RefusedError):
        failures["network"] += 1
        return min(0.25 * failures["network"], 16)
    kind, first, longest = ("limit", 60, 960) if error.status == 429 else ("refusal", 5, 320)
    failures[kind] += 1
    return max(error.wait, min(first << min(failures[kind] - 1, 10), longest))


async def lines_of(response: aiohttp.ClientResponse) -> AsyncIterator[list[bytes]]:
    """The lines of an endless answer as they arrive. One that is cut off at the end is dropped."""
    unfinished = bytearray()
    while chunk := await asyncio.wait_for(response.content.readany(), SILENCE):
        unfinished += chunk
        if b"\n" in chunk:
            *lines, rest = bytes(unfinished).split(b"\n")
            unfinished[:] = rest
            yield [line for line in map(bytes.strip, lines) if line]
        elif len(unfinished) > MAX_RECORD_BYTES:
            raise UnreadableError(f"the server sent a line of over {MAX_RECORD_BYTES >> 20} MB")


def read_live(records: list[bytes], name: str, languages: tuple[str, ...]) -> Batch:
    """The records' posts that are in one of the languages."""

    def keep(draft: Draft) -> bool:
        declared = {language.partition("-")[0].lower() for language in draft.languages}
        if ANY_LANGUAGE in languages or not declared.isdisjoint(languages):
            return True
        # Many apps label a post with the language of their own menus, or with none.
        unlabelled = "ar" in languages and declared.isdisjoint(_OTHERS_IN_ARABIC_SCRIPT)
        return unlabelled and _is_in_arabic_script(str(draft.text))

    return read_records(records, lambda _: name, keep=keep)


def _is_in_arabic_script(text: str) -> bool:
    arabic = len(_ARABIC_LETTER.findall(text))
    words = re.sub(r"(?:https?://|@)\S+", "", text) if arabic else ""
    return arabic * 2 > sum(map(str.isalpha, words))
