"""X's filtered stream. The rules that pick its posts are those set for the token's app."""

import asyncio
import math
import time

from jadwal.stream.sources import live, web
from jadwal.stream.sources.outlet import Outlet, Source
from jadwal.stream.sources.settings import SourceSettings
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.textfile import UnreadableError

SERVER = "https://api.x.com"
TOKEN = "JADWAL_X_TOKEN"

_FIELDS = {
    "tweet.fields": "created_at,lang,note_tweet,referenced_tweets",
    "expansions": "referenced_tweets.id",
}
_LONGEST_BACKFILL = 5


def x(server: str, settings: SourceSettings) -> Source:
    url = web.parse_url(server or SERVER).with_path("/2/tweets/search/stream")
    headers = web.bearer(TOKEN, url)
    if not headers:
        raise JadwalError(f"the source x needs an app's bearer token in {TOKEN}")

    async def read(outlet: Outlet) -> None:
        heard = outlet.resume(0)
        may_backfill = True

        async def connect() -> live.Steps:
            nonlocal heard, may_backfill
            query = dict(_FIELDS)
            if heard and may_backfill:
                minutes = math.ceil((time.time() - heard) / 60)
                query["backfill_minutes"] = str(max(1, min(minutes, _LONGEST_BACKFILL)))
            request = session.get(url, params=query, headers=headers)
            async with await asyncio.wait_for(request, live.SILENCE) as response:
                # Only an Enterprise project may ask for the minutes that it missed.
                if response.status in (400, 403) and "backfill_minutes" in query:
                    may_backfill = False
                    raise UnreadableError("this project may not ask for missed posts")
                web.require_ok(response)
                async for lines in live.lines_of(response):
                    heard = int(time.time())
                    yield live.read_live(lines, outlet.name, settings.languages), heard

        async with web.new_session(url) as session:
            await live.stay_connected(connect, outlet, TOKEN)

    return Source("x", "x", "x", read)
