import random

from jadwal.stream.trends.sample import EXCERPT, MAX_SHELVES, PostQuery, Sample
from tests.stream.trends.mentions import DAY, NOW, event


def texts(sample, name, **filters):
    return [post.text for post in sample.latest(PostQuery(name, **filters))]


def test_the_latest_posts_come_first_whatever_their_order():
    sample = Sample()
    sample.add([event("مصر", at=NOW - n, before=f"{n} ") for n in range(100)], NOW)
    assert texts(sample, "مصر", limit=3) == ["0 مصر", "1 مصر", "2 مصر"]


def test_a_future_post_does_not_stay_first():
    sample = Sample()
    sample.add([event("مصر", at=NOW + DAY, before="غدا ")], NOW)
    sample.add([event("مصر", at=NOW + 5)], NOW + 5)
    assert texts(sample, "مصر") == ["مصر", "غدا مصر"]


def test_a_rare_dialect_keeps_its_posts_and_retweets_show_once():
    sample = Sample()
    sample.add([event("مصر", dialect="MGR", before="بزاف ")], NOW)
    sample.add([event("مصر", "مصر") for _ in range(100)], NOW)
    assert texts(sample, "مصر", dialect="MGR") == ["بزاف مصر"]
    assert texts(sample, "مصر") == ["مصر مصر", "بزاف مصر"]


def test_a_flood_of_names_leaves_the_busy_ones():
    sample = Sample()
    sample.add([event("مصر") for _ in range(50)], NOW)
    sample.add([event(f"نادر{n}") for n in range(3 * MAX_SHELVES)], NOW)
    assert texts(sample, "مصر") and len(sample) < MAX_SHELVES + 10


def test_an_excerpt_keeps_its_entities_in_place():
    draw = random.Random(1)
    for _ in range(40):
        names = ["س" * draw.randint(1, 100) + str(n) for n in range(draw.randint(1, 40))]
        sample, name = Sample(), draw.choice(names)
        sample.add([event(*names, before="😀" * draw.randrange(900))], NOW)
        [post] = sample.latest(PostQuery(name))
        assert len(post.text) <= EXCERPT + 2
        assert name in [entity.name for entity in post.entities]
        assert all(post.text[each.start : each.end] == each.text for each in post.entities)
