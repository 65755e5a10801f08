"""HTTP as the feeds and the live services share it: limits, waits, tokens and safe errors."""

import hashlib
import ipaddress
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from importlib.metadata import version

import aiohttp
from yarl import URL

from jadwal.stream.sources.dates import read_time
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.textfile import UnreadableError

#: The longest that a server may ask us to wait, in seconds.
LONGEST_WAIT = 24 * 3600
FAILURES = (
    aiohttp.ClientError,
    aiohttp.http.HttpProcessingError,
    OSError,
    ValueError,
    UnreadableError,
)


class RefusedError(UnreadableError):
    """An answer other than the one hoped for. `wait` is what the server asks for, in seconds."""

    def __init__(self, status: int, headers: Mapping[str, str]) -> None:
        super().__init__(f"the server answered {status}")
        self.status, self.wait = status, asked_wait(headers)


def new_session(url: URL) -> aiohttp.ClientSession:
    """A session without timeouts, since each source has its own. It uses the system's proxy."""
    return aiohttp.ClientSession(
        headers={"User-Agent": f"jadwal/{version('jadwal')}"},
        timeout=aiohttp.ClientTimeout(),
        cookie_jar=aiohttp.DummyCookieJar(),
        trust_env=not _is_local(url),
    )


def parse_url(text: str, schemes: tuple[str, ...] = ("https", "http"), whole: bool = False) -> URL:
    """A host alone is given the first scheme, unless the URL must be `whole`."""
    with suppress(ValueError):
        url = URL(text if whole or "://" in text else f"{schemes[0]}://{text}")
        if url.scheme in schemes and url.host and " " not in url.host:
            return url
    shown = text.partition("?")[0].rpartition("@")[2]
    raise JadwalError(f"{shown!r:.100} is not a URL that begins with {schemes[0]}://")


def shown(url: URL) -> str:
    """The URL without its password or query, either of which may be a key."""
    bare = url.with_user(None).with_query(None).with_fragment(None).human_repr()
    digest = hashlib.sha256(url.query_string.encode()).hexdigest()[:8]
    return f"{bare}?{digest}" if url.query_string else bare


def bearer(variable: str, url: URL) -> dict[str, str]:
    """The header for the token in an environment variable, or none if that is not set."""
    token = os.environ.get(variable, "").strip().removeprefix("Bearer ")
    if not (token.isascii() and token.isprintable()):
        raise JadwalError(f"{variable} has characters that no token has")
    if token and not is_private(url):
        raise JadwalError(f"{variable} would travel unencrypted to {url.host}; use https://")
    return {"Authorization": f"Bearer {token}"} if token else {}


def is_private(url: URL) -> bool:
    """Whether what is sent to the URL is encrypted, or stays on this machine."""
    return url.scheme == "https" or _is_local(url)


def _is_local(url: URL) -> bool:
    try:
        return ipaddress.ip_address(url.host or "").is_loopback
    except ValueError:
        return url.host == "localhost"


def require_ok(response: aiohttp.ClientResponse) -> None:
    if response.status != 200:
        raise RefusedError(response.status, response.headers)


async def read_body(response: aiohttp.ClientResponse, limit: int) -> bytes:
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        if len(body) > limit:
            raise UnreadableError(f"the answer is larger than the limit of {limit >> 20} MB")
    return bytes(body)


def asked_wait(headers: Mapping[str, str]) -> float:
    """The seconds until `Retry-After`, or until a spent rate limit of X or Mastodon is renewed."""
    after = headers.get("Retry-After", "").strip()
    moments = [after]
    for prefix in ("X-Rate-Limit", "X-RateLimit"):
        if headers.get(f"{prefix}-Remaining") == "0":
            moments.append(headers.get(f"{prefix}-Reset", ""))
    if after.isdecimal():
        return min(float(after), LONGEST_WAIT)
    ends = (end.timestamp() - time.time() for end in map(read_time, moments) if end)
    return min(max([0.0, *ends]), LONGEST_WAIT)


def describe(error: BaseException) -> str:
    """The cause of a failure, without the URL and headers that aiohttp's own messages may hold."""
    if isinstance(error, UnreadableError | aiohttp.ClientConnectorError):
        return str(error)
    if isinstance(error, TimeoutError):
        return "the server did not answer in time"
    return f"the connection failed ({type(error).__name__})"
