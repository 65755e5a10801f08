"""`jadwal build`, on a data folder made from the demo's posts."""

import gzip
import json
import random

import numpy as np
import pytest
from click.testing import CliRunner

from jadwal import Tagger
from jadwal.cli import main
from jadwal.lexicon.brown import brown_clusters
from jadwal.lexicon.corpus import DataFolder
from jadwal.lexicon.gazetteer import gazetteer, with_variants
from tests.texts import example_posts

TREEBANK = """\
1\tوصل\t_\tVERB\t_\tAspect=Perf|Number=Sing|Person=3\t0\troot\t_\t_
2\tإلى\t_\tADP\t_\t_\t3\tcase\t_\t_
3\tتونس\t_\tPROPN\t_\t_\t1\tobl\t_\t_
4\tفي\t_\tADP\t_\t_\t5\tcase\t_\tSpaceAfter=No
5\tها\t_\tPRON\t_\t_\t1\tobl\t_\t_

"""


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder, texts = tmp_path_factory.mktemp("data"), example_posts()
    reading = Tagger.load().read(texts)
    labelled = [
        json.dumps({"text": text, "label": [[it.start, it.end, it.type] for it in entities]})
        for text, entities in zip(texts, reading.entities, strict=True)
    ]
    posts = [
        f"demo\t{d}\t{' '.join(t.split())}" for d, t in zip(reading.dialects, texts, strict=True)
    ]
    sets = "tweets anercorp posts posts-hard news aqmar wikifane distilled"
    articles = [f"{number} وصل إلى تونس فيها {text}" for number in range(3) for text in texts[30:]]
    files = {
        **{f"ner/{name}-train.jsonl": labelled[20:] for name in sets.split()},
        "ner/tweets-valid.jsonl": labelled[:15],
        "ner/posts-valid.jsonl": labelled[15:30],
        "text/posts.tsv.gz": ["source\tdialect\ttext", *posts],
        "text/wikipedia-ar.jsonl.gz": [json.dumps({"title": "تونس", "paragraphs": articles})],
        "morphology/pud.conllu.gz": [TREEBANK],
        "parallel/sentences.tsv.gz": ["source\tar\ten\tfr", "a\tوصل إلى تونس\tHe reached Tunis\t"],
        "names/transliterations.tsv.gz": ["ar\ten", "تونس\ttunis", "صلاح\tsalah"],
        "names/extra-names.tsv.gz": ["type\tar\ten", "ORG\tالترجي\tEsperance"],
    }
    for name, lines in files.items():
        content = "\n".join([*lines, ""]).encode()
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
    return folder


def test_a_data_folder_becomes_a_model_that_finds_names(data, tmp_path):
    result = CliRunner().invoke(main, ["build", str(data), "--output", str(tmp_path / "model")])
    assert result.exit_code == 0, result.output or result.exception
    entities = Tagger.load(tmp_path / "model").tag("وصل الوفد اليوم إلى تونس")
    assert ("تونس", "LOC") in [(entity.text, entity.type) for entity in entities]


def test_nothing_that_is_scored_is_learned_from(data):
    folder = DataFolder(data)
    scored = {example.text for example in folder.scoring_set("posts-valid")}
    assert scored & {example.text for example in folder.scoring_set("posts-train")}
    assert not scored & {example.text for example in folder.training_set("posts-train")}
    assert not scored & {post.text for post in folder.posts}


def test_brown_clusters_recover_the_classes_of_a_grammar():
    rng = random.Random(1)
    numbers = [10 * (position % 3) + rng.randrange(10) for position in range(6000)]
    classes, paths = brown_clusters(np.array([*numbers, 30]), np.arange(30) % 3)
    assert sorted(classes.reshape(3, 10).tolist()) == [[0] * 10, [1] * 10, [2] * 10]
    assert sum(2 ** -len(path) for path in paths) == 1


def test_a_name_is_listed_in_each_of_its_spacings():
    assert with_variants(gazetteer([("عبدالحليم حافظ", "PER")])).keys() == {
        ("عبدالحليم", "حافظ"),
        ("عبد", "الحليم", "حافظ"),
        ("عبدالحليمحافظ",),
    }
