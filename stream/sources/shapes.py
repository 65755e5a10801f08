"""Finds the posts in a decoded record, whichever service or program wrote it."""

from typing import Any

from msgspec import Struct, convert

from jadwal.stream.sources.markup import text_of, unescape

#: Other names that exports give to a post's fields, the most telling first.
FIELD_NAMES = {
    "text": (
        *("full_text", "text", "tweet_text", "tweet", "rawcontent", "content", "message"),
        *("body", "post", "comment", "النص", "نص", "التغريدة", "المحتوى", "المنشور"),
    ),
    "id": ("id_str", "id", "tweet_id", "post_id", "status_id", "المعرف"),
    "time": (
        *("time", "created_at", "createdat", "timestamp", "datetime", "published", "date"),
        *("التاريخ", "الوقت"),
    ),
    "source": ("source", "المصدر"),
    "url": ("url", "link", "permalink", "الرابط"),
}
_RANKS = {
    name: (rank, field) for field, names in FIELD_NAMES.items() for rank, name in enumerate(names)
}

TWEET_KEYS = frozenset(
    {"id_str", "full_text", "extended_tweet", "retweeted_status", "truncated", "note_tweet"}
    | {"edit_history_tweet_ids", "referenced_tweets", "public_metrics", "__twarc"}
)
_STATUS_KEYS = frozenset({"account", "reblog", "spoiler_text", "visibility", "uri"})
_NOTICE_KEYS = frozenset(
    {"limit", "delete", "errors", "meta", "warning", "disconnect", "scrub_geo"}
    | {"status_withheld", "user_withheld", "connection_issue"}
)
_BLUESKY_POST = "app.bsky.feed.post"


class Draft(Struct):
    """A post as its record gives it, with the id and time still unchecked."""

    id: Any
    text: Any
    time: Any = None
    source: Any = None
    url: Any = None
    languages: list[str] = []


class _Tweet(Struct):
    """A tweet of API v1.1 or v2. twarc's flattened form fills in the tweets that one refers to."""

    id: Any = None
    id_str: str | None = None
    type: str | None = None
    text: str | None = None
    full_text: str | None = None
    extended_tweet: "_Tweet | None" = None
    note_tweet: "_Tweet | None" = None
    retweeted_status: "_Tweet | None" = None
    referenced_tweets: "list[_Tweet] | None" = None
    created_at: Any = None
    lang: str | None = None


class _Includes(Struct):
    tweets: list[_Tweet] = []


Included = dict[str, _Tweet]


class _Status(Struct):
    id: Any = None
    content: str = ""
    spoiler_text: str | None = None
    reblog: "_Status | None" = None
    created_at: Any = None
    language: str | None = None
    url: str | None = None
    uri: str | None = None


class _BlueskyPost(Struct, rename="camel"):
    text: str
    created_at: Any = None
    langs: list[str] | None = None


def unpack(record: Any) -> tuple[list[Any], Included | None]:
    """The records in a page or a list and, for a page of API v2, the tweets that it includes."""
    included = None
    if isinstance(record, dict) and "text" not in record:
        if isinstance(record.get("data"), dict | list):
            tweets = convert(record.get("includes") or {}, _Includes).tweets
            record, included = record["data"], {str(tweet.id): tweet for tweet in tweets}
        else:
            record = record.get("statuses", record.get("posts", record))
    return (record if isinstance(record, list) else [record]), included


def draft(record: dict[str, Any], included: Included | None = None) -> Draft | None:
    """The record's post, or None for a service's notice, such as a deletion or a like."""
    if included is not None or _is_tweet(record):
        return _tweet(record, included or {})
    if "content" in record and _is_status(record):
        return _status(convert(record, _Status))
    if "text" not in record:
        if "did" in record and ("kind" in record or "commit" in record):
            return _jetstream(record)
        if "record" in record and "uri" in record:
            return _bluesky(convert(record["uri"], str), record["record"])
        if not _NOTICE_KEYS.isdisjoint(record):
            return None
    return _plain(record)


def _plain(record: dict[str, Any]) -> Draft:
    found: dict[str, Any] = {"id": None, "text": None}
    ranked = [(_RANKS[key.lower()], key) for key in record if key.lower() in _RANKS]
    for (_, field), key in sorted(ranked, reverse=True):
        if record[key] is not None:
            found[field] = record[key]
    return Draft(**found)


def _is_tweet(record: dict[str, Any]) -> bool:
    if not TWEET_KEYS.isdisjoint(record):
        return True
    # Any database has these columns, but API v2 writes ids as strings and names its own apps.
    return (
        record.keys() >= {"author_id", "created_at"}
        and all(isinstance(record.get(key), str) for key in ("id", "author_id"))
        and record["id"].isdigit()
        and str(record.get("source", "Twitter")).startswith("Twitter")
    )


def _tweet(record: dict[str, Any], included: Included) -> Draft:
    tweet = original = convert(record, _Tweet)
    # The text of a retweet is cut, whatever `truncated` says.
    for reference in tweet.referenced_tweets or ():
        if reference.type == "retweeted":
            original = included.get(str(reference.id), reference)
    text = _whole_text(tweet.retweeted_status or original) or _whole_text(tweet)
    if text is None:
        return _plain(record)
    text = unescape(text)
    id = tweet.id_str or tweet.id
    url = record.get("url") or (f"https://x.com/i/status/{id}" if id else None)
    languages = [tweet.lang] if tweet.lang else []
    # X puts the poster's app under `source`, and never gives a `time`.
    if "time" in record:
        return Draft(id, text, record["time"], record.get("source", "x"), url, languages)
    return Draft(id, text, tweet.created_at, "x", url, languages)


def _whole_text(tweet: _Tweet) -> str | None:
    longer = tweet.note_tweet or tweet.extended_tweet
    return (longer and (longer.full_text or longer.text)) or tweet.full_text or tweet.text


def _is_status(record: dict[str, Any]) -> bool:
    if not _STATUS_KEYS.isdisjoint(record):
        return True
    return "text" not in record and str(record["content"]).startswith("<p>")


def _status(status: _Status) -> Draft:
    original = status.reblog or status
    text = "\n".join(filter(None, [original.spoiler_text, text_of(original.content)]))
    languages = [original.language] if original.language else []
    url = status.url or status.uri
    return Draft(status.id, text, status.created_at, "mastodon", url, languages)


def _jetstream(event: dict[str, Any]) -> Draft | None:
    commit = convert(event.get("commit") or {}, dict)
    if commit.get("collection") != _BLUESKY_POST or commit.get("operation") != "create":
        return None
    uri = f"at://{event['did']}/{_BLUESKY_POST}/{commit.get('rkey')}"
    return _bluesky(uri, commit.get("record"), event.get("time_us"))


def _bluesky(uri: str, record: Any, received: Any = None) -> Draft:
    post = convert(record, _BlueskyPost)
    url = uri.replace("at://", "https://bsky.app/profile/").replace(_BLUESKY_POST, "post")
    return Draft(uri, post.text, post.created_at or received, "bluesky", url, post.langs or [])
