import json
from xml.etree import ElementTree

import pytest

from jadwal import Tagger
from jadwal.stream.records import Post
from jadwal.stream.review import Sampler
from jadwal.stream.step import tag_posts
from jadwal.tagger.adaptation import gate
from jadwal.tagger.adaptation.doubt import most_doubtful
from jadwal.tagger.annotations.documents import parse
from jadwal.tagger.example import Example, Span
from tests import desk

TEXTS = [example.text for example in desk.general()]


@pytest.fixture(scope="module")
def tagger():
    return Tagger.load()


def events(tagger, texts):
    return tag_posts(tagger, [Post(str(at), text) for at, text in enumerate(texts)]).events


def test_the_chosen_posts_are_far_more_often_the_ones_with_mistakes(tagger):
    guesses = gate.guesses(desk.general(), tagger)
    wrong = [example.spans != tuple(spans) for example, spans in guesses.items()]
    chosen = most_doubtful(TEXTS, tagger, 40)
    assert sum(wrong[at] for at in chosen) / 40 > 1.5 * sum(wrong) / len(wrong)


def test_a_doubt_that_recurs_goes_first_and_is_chosen_once(tagger):
    rare = TEXTS[most_doubtful(TEXTS, tagger, 30)[-1]]
    texts = [*TEXTS, *(f"{rare} https://t.co/{number}" for number in range(200))]
    copies = [texts[at].startswith(rare) for at in most_doubtful(texts, tagger, 30)]
    assert (copies[0], sum(copies)) == (True, 1)
    assert most_doubtful(["", "😀", "شكرا جزيلا"], tagger, 3) == []


def test_posts_with_words_run_together_are_weighed_too(tagger):
    run_on = [text.replace(" ", "", 1) for text in TEXTS] + [
        f"#{it}".replace(" ", "") for it in TEXTS
    ]
    assert len(most_doubtful(run_on, tagger, 20)) == 20


def test_a_worker_samples_at_the_stated_rate_and_no_post_twice(tagger):
    now, batch = [0], events(tagger, TEXTS)
    sampler, chosen = Sampler(2, lambda: now[0]), []
    for seconds, expected in (0, 2), (1, 0), (1800, 1), (10**6, 2):
        now[0] += seconds
        chosen += (sample := sampler.sample(batch, tagger))
        assert len(sample) == expected
    assert len({event.id for event in chosen}) == 5
    assert Sampler(0).sample(batch, tagger) == []


@pytest.fixture(scope="module")
def doubtful(tagger):
    """A post behind two emoji, with a name and a doubt, and what the model makes of it."""
    texts = [f"😀😀 {text}" for text in TEXTS]
    text = next(texts[at] for at in most_doubtful(texts, tagger, 40) if tagger.tag(texts[at]))
    return Example(text, tuple(Span(it.start, it.end, it.type) for it in tagger.tag(text)))


def export(tmp_path, doubtful, *options):
    (tmp_path / "posts.txt").write_text(f"{doubtful.text}\nشكرا جزيلا\n", encoding="utf-8")
    return desk.jadwal("review", "export", tmp_path / "posts.txt", *options).stdout


def test_label_studio_tasks_fit_the_config_and_come_back_as_the_same_labels(tmp_path, doubtful):
    [task] = json.loads(export(tmp_path, doubtful))
    config = ElementTree.fromstring(desk.jadwal("review", "config").stdout)
    result = task["predictions"][0]["result"][0]
    assert config.find("Labels").attrib == {
        "name": result["from_name"],
        "toName": result["to_name"],
    }
    assert config.find("Text").get("value") == "$" + next(iter(task["data"]))
    assert [label.get("value") for label in config.iter("Label")] == ["PER", "LOC", "ORG"]
    assert parse(json.dumps([task]), "unsubmitted").examples == []
    submitted = task | {"annotations": task["predictions"]}
    assert parse(json.dumps([submitted]), "export").examples == [doubtful]


def test_doccano_tasks_count_as_its_browser_does_and_come_back_as_the_same_labels(
    tmp_path, doubtful
):
    tasks = export(tmp_path, doubtful, "--tool", "doccano")
    assert json.loads(tasks)["label"] == [[a + 2, b + 2, it] for a, b, it in doubtful.spans]
    assert parse(tasks, "export").examples == [doubtful]


def test_posts_that_the_store_has_labels_for_are_left_out(tmp_path, doubtful):
    desk.jadwal(
        "adapt", desk.export(tmp_path / "labels", [doubtful]), "--models", tmp_path / "store"
    )
    assert json.loads(export(tmp_path, doubtful, "--model", tmp_path / "store")) == []


def test_a_missing_file_is_reported(tmp_path, caplog):
    result = desk.jadwal("review", "export", tmp_path / "missing.jsonl")
    assert (result.exit_code, "missing.jsonl" in caplog.text) == (1, True)
