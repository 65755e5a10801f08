import pytest

from jadwal import Tagger
from jadwal.tagger.example import Example, Span
from tests.texts import example_posts


@pytest.fixture(scope="package")
def labelled_posts():
    """The demo's posts, with the names that the shipped model finds in them."""
    texts = example_posts()
    return [
        Example(text, tuple(Span(entity.start, entity.end, entity.type) for entity in entities))
        for text, entities in zip(texts, Tagger.load().tag_many(texts), strict=True)
    ]
