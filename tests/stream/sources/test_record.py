import json
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jadwal.stream.records import Post
from jadwal.stream.sources.batch import REASONS
from jadwal.stream.sources.record import read_record, read_records
from jadwal.stream.step import as_lines
from jadwal.tagger.entity import MAX_TEXT_LENGTH

WHOLE, CUT = "وصل الوفد إلى مصر ثم غادر إلى لبنان", "وصل الوفد إلى مصر…"
INSTANT = datetime(2024, 3, 5, 7, tzinfo=UTC)
RETWEETED = {"type": "retweeted", "id": "1"}
JETSTREAM = {"did": "did:plc:abc", "time_us": 1709622000000000, "kind": "commit"}
COMMIT = {"operation": "create", "collection": "app.bsky.feed.post", "rkey": "3k"}


def read(record):
    return read_record(record if isinstance(record, bytes) else json.dumps(record).encode(), "f:1")


def post(record):
    batch = read(record)
    assert batch.rejections == []
    [only] = batch.posts
    return only


def test_a_plain_post_is_kept_as_given():
    fields = {"id": "7", "text": " a &amp; <b>\n", "source": "desk", "url": "https://a.example/7"}
    assert post({**fields, "time": "2024-03-05T07:00:00Z", "likes": 3}) == Post(
        **fields, time=INSTANT
    )


def test_a_record_with_an_author_is_a_tweet_only_if_it_is_shaped_as_api_v2_shapes_one():
    row = {"id": "7", "text": "a &amp; b", "author_id": "3", "created_at": "2024-03-05T07:00:00Z"}
    assert (post(row).source, post(row).text) == ("x", "a & b")
    assert post({**row, "source": "forum"}) == Post("7", "a &amp; b", INSTANT, "forum")
    assert post({**row, "id": 7}) == Post("7", "a &amp; b", INSTANT)


def test_a_missing_id_is_the_place_and_other_missing_fields_are_null():
    assert post({"text": ""}) == post({"id": "", "text": "", "time": None}) == Post("f:1", "")


def test_common_other_names_of_the_fields_are_understood():
    record = {"ID": 7, "Message": "مصر", "created_at": "2024-03-05 07:00"}
    assert post(record) == Post("7", "مصر", INSTANT)


@pytest.mark.parametrize(
    "record",
    [
        {"id": "2", "text": CUT, "full_text": WHOLE},
        {"id": "2", "text": CUT, "extended_tweet": {"full_text": WHOLE}},
        {"id": "2", "text": CUT, "note_tweet": {"text": WHOLE}},
        {"id": 2, "text": CUT, "truncated": False, "retweeted_status": {"id": 1, "text": WHOLE}},
        {
            "id_str": "2",
            "text": CUT,
            "retweeted_status": {"text": CUT, "extended_tweet": {"full_text": WHOLE}},
        },
        {"id": "2", "text": CUT, "referenced_tweets": [{**RETWEETED, "text": WHOLE}]},
        {
            "data": {"id": "2", "text": CUT, "referenced_tweets": [RETWEETED]},
            "includes": {"tweets": [{"id": "1", "text": CUT, "note_tweet": {"text": WHOLE}}]},
        },
        {
            "id": "2",
            "text": WHOLE,
            "referenced_tweets": [{"type": "quoted", "id": "1", "text": CUT}],
        },
        {"data": {"id": "2", "text": WHOLE, "referenced_tweets": [RETWEETED]}},
    ],
)
def test_a_tweet_gives_its_complete_text_under_its_own_id(record):
    assert post(record) == Post("2", WHOLE, None, "x", "https://x.com/i/status/2")


def test_a_page_gives_a_post_for_each_tweet_and_none_for_its_includes():
    page = {
        "data": [{"id": "1", "text": "أ"}, {"id": "2"}, {"id": "3", "text": "ج"}],
        "includes": {"tweets": [{"id": "9", "text": "د"}]},
        "errors": [{"title": "Not Found Error"}],
    }
    batch = read(page)
    assert [each.id for each in batch.posts] == ["1", "3"]
    assert [(each.reason, each.original) for each in batch.rejections] == [
        ("no_text", b'{"id":"2"}')
    ]


def test_a_tweet_is_unescaped_once_and_its_app_is_not_its_source():
    text = "a &amp;gt; b &gt; c ?x=1&copy=2"
    tweet = post({"id_str": "1", "text": text, "source": "<a>Twitter for iPhone</a>"})
    assert (tweet.text, tweet.source) == ("a &gt; b > c ?x=1&copy=2", "x")


def test_a_status_loses_its_markup_and_keeps_its_paragraphs_apart():
    content = "<p>مصر</p><p>#<span>لبنان</span><br>&amp;lt; &#39;</p>"
    status = post({"id": "5", "content": content, "spoiler_text": "تنبيه", "account": {}})
    assert (status.text, status.source) == ("تنبيه\nمصر\n#لبنان\n&lt; '", "mastodon")


def test_a_boost_has_the_text_of_the_inner_status():
    boost = post({"id": "6", "content": "", "reblog": {"id": "5", "content": "<p>مصر</p>"}})
    assert (boost.id, boost.text) == ("6", "مصر")


def test_a_bluesky_post_is_known_by_its_uri():
    record = {"text": "مصر &amp;", "createdAt": "2024-03-05T10:00:00+03:00"}
    uri = "at://did:plc:abc/app.bsky.feed.post/3k"
    url = "https://bsky.app/profile/did:plc:abc/post/3k"
    expected = Post(uri, "مصر &amp;", INSTANT, "bluesky", url)
    assert post({**JETSTREAM, "commit": {**COMMIT, "record": record}}) == expected
    assert post({"posts": [{"uri": uri, "record": record}]}) == expected


@pytest.mark.parametrize(
    ("raw", "id"),
    [
        (b'{"id": 9007199254740993, "text": ""}', "9007199254740993"),
        (b'{"id": 123456789012345678901234, "text": ""}', "123456789012345678901234"),
        (
            b'{"id": 9007199254740992, "id_str": "9007199254740993", "text": "a"}',
            "9007199254740993",
        ),
        (b'{"id": 17.0, "text": ""}', "17"),
        (b'{"id": 0, "text": ""}', "0"),
        (b'{"id": 1.5e18, "text": ""}', "f:1"),
        (b'{"id": "1.5E+18", "text": ""}', "f:1"),
    ],
)
def test_an_id_is_a_string_digit_for_digit_and_a_rounded_one_is_not_used(raw, id):
    assert post(raw).id == id


@pytest.mark.parametrize(
    "notice",
    [
        b" \r\n",
        {"limit": {"track": 3}},
        {"delete": {"status": {"id_str": "1"}}},
        {"errors": [{"title": "operational-disconnect"}]},
        {"meta": {"result_count": 0}},
        {**JETSTREAM, "kind": "identity"},
        {**JETSTREAM, "commit": {**COMMIT, "operation": "delete"}},
        {**JETSTREAM, "commit": {**COMMIT, "collection": "app.bsky.feed.like", "record": {}}},
    ],
)
def test_blanks_and_notices_are_counted_and_are_no_errors(notice):
    batch = read(notice)
    assert (batch.posts, batch.rejections, batch.skipped.total()) == ([], [], 1)


@pytest.mark.parametrize(
    ("raw", "reason"),
    [
        (b'{"id": "1", "text": "cut', "malformed"),
        (b"42", "malformed"),
        (b'{"text": "a", "x": ' + b"[" * 100_000 + b"]" * 100_000 + b"}", "malformed"),
        (b'{"id": "1"}', "no_text"),
        (b'{"text": 5}', "no_text"),
        (b'{"text": "\xe3\xd5\xd1"}', "encoding"),
        (b'{"text": "%s"}' % (b"a" * (MAX_TEXT_LENGTH + 1)), "too_long"),
        (b'{"data": [%s{}]}' % (b"{}," * 2_000_000), "too_long"),
        (b'{"account": {}, "content": "%s"}' % (b"<p>" * 400_000), "too_long"),
        (b'{"text": "", "id": "%s"}' % (b"1" * 5000), "too_long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_record_is_rejected_with_its_place_and_bytes_and_the_rest_go_on(raw, reason):
    batch = read_records([b'{"text": "a"}', raw, b'{"text": "b"}'], lambda at: f"f:{at + 1}")
    assert [each.id for each in batch.posts] == ["f:1", "f:3"]
    assert [(r.place, r.reason, r.original) for r in batch.rejections] == [("f:2", reason, raw)]


def test_half_an_emoji_becomes_a_replacement_character():
    raw = rb'{"text": "\ud83d \u0645 \ud83d\ude0d \ude0d \\ud83d", "score": NaN}'
    assert post(raw).text == "\ufffd م 😍 \ufffd \\ud83d"


@pytest.mark.parametrize("time", ["soon", "9999-12-31T23:59:59-10:00", "0001-01-01T00:00:00Z", []])
def test_an_unreadable_time_does_not_lose_the_post(time):
    assert post({"id": "1", "text": "مصر", "time": time}) == Post("1", "مصر")


KEYS = st.sampled_from(
    [
        *("id", "id_str", "text", "full_text", "time", "created_at", "source", "url", "uri"),
        *("data", "includes", "tweets", "referenced_tweets", "type", "retweeted_status", "lang"),
        *("content", "reblog", "did", "kind", "commit", "record", "operation", "posts"),
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=5),
    max_leaves=12,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.dictionaries(KEYS, VALUES, max_size=6))
def test_any_record_is_accounted_for_and_its_posts_read_back_the_same(record):
    batch = read(record)
    assert batch.posts or batch.rejections or batch.skipped
    assert all(rejection.reason in REASONS for rejection in batch.rejections)
    assert read_records(as_lines(batch.posts).splitlines(), str).posts == batch.posts
