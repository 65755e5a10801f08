import json
import re
from datetime import UTC
from pathlib import Path
from typing import get_args

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jadwal.stream.records import Event, Post
from jadwal.stream.step import as_lines, tag_posts
from jadwal.tagger.entity import MAX_TEXT_LENGTH, TYPES, Dialect, Entity
from jadwal.tagger.tagger import Tagger

DOCS = Path(__file__).parents[2] / "docs"
SCHEMA = json.loads((DOCS / "event.schema.json").read_text())
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)

PIECES = ["زار", "محمد صلاح", "للقاهرة", "#مصر", "الأمم المتحدة", "😍", "\n", "\u2028", '"']
POSTS = st.builds(
    Post,
    id=st.text(min_size=1),
    text=st.lists(st.sampled_from(PIECES) | st.text()).map(" ".join),
    time=st.none() | st.datetimes(timezones=st.just(UTC)),
    source=st.none() | st.text(),
)


@pytest.fixture(scope="module")
def tagger():
    return Tagger.load()


def test_the_schema_has_just_the_fields_and_values_of_the_records():
    VALIDATOR.check_schema(SCHEMA)
    entity = SCHEMA["$defs"]["entity"]
    for schema, record in ((SCHEMA, Event), (entity, Entity)):
        assert schema["required"] == [*schema["properties"]] == [*record.__struct_fields__]
    assert entity["properties"]["type"]["enum"] == [*TYPES]
    assert SCHEMA["properties"]["dialect"]["enum"] == [*get_args(Dialect)]
    assert SCHEMA["properties"]["text"]["maxLength"] == MAX_TEXT_LENGTH


def test_the_documented_event_fits_the_schema():
    example = re.search(r"```json\n(.*?)```", (DOCS / "events.md").read_text(), re.DOTALL)[1]
    VALIDATOR.validate(json.loads(example))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(posts=st.lists(POSTS, max_size=5))
def test_each_post_gives_one_line_that_fits_the_schema(tagger, posts):
    events = [json.loads(line) for line in as_lines(tag_posts(tagger, posts).events).splitlines()]
    assert [(e["id"], e["text"]) for e in events] == [(post.id, post.text) for post in posts]
    for event in events:
        VALIDATOR.validate(event)
        for entity in event["entities"]:
            assert event["text"][entity["start"] : entity["end"]] == entity["text"]
