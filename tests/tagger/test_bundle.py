"""A model is written whole or not at all, and a damaged one is refused in one line."""

import json
import shutil

import pytest
from click.testing import CliRunner

from jadwal import JadwalError, Tagger
from jadwal.cli import main
from jadwal.tagger.bundle import SHIPPED, Bundle


@pytest.fixture
def model(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "model")


@pytest.fixture
def labels(labelled_posts, tmp_path):
    lines = (json.dumps({"text": it.text, "label": it.spans}) for it in labelled_posts)
    (tmp_path / "labels.jsonl").write_text("\n".join(lines))
    return tmp_path / "labels.jsonl"


def jadwal(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


def test_the_shipped_model_is_small_and_holds_no_pickle():
    files = [path for path in SHIPPED.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 40_000_000
    assert not any(path.read_bytes()[:1] == b"\x80" for path in files)


def test_a_copy_is_the_same_version(model):
    assert Tagger.load(str(model)).version == Tagger.load().version


def test_a_file_cut_in_half_is_refused(model):
    path = model / "crf_values.npy"
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    result = jadwal("tag", "--model", model)
    assert result.exit_code == 1
    assert len(result.output.splitlines()) == 1
    assert "damaged: crf_values.npy does not match its checksum" in result.output


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda model: (model / "word_index.npy").unlink(), "word_index.npy is missing"),
        (lambda model: (model / "manifest.json").write_text("{"), "manifest.json is unreadable"),
        (shutil.rmtree, "is not a Jadwal model"),
    ],
)
def test_other_damage_is_named(model, damage, message):
    damage(model)
    with pytest.raises(JadwalError, match=message):
        Tagger.load(model)


def test_a_later_format_asks_for_an_upgrade(model):
    manifest = json.loads((model / "manifest.json").read_text())
    (model / "manifest.json").write_text(json.dumps(manifest | {"format": 99}))
    with pytest.raises(JadwalError, match=r"format 99.*upgrade"):
        Tagger.load(model)


def test_training_writes_into_a_missing_folder_a_model_that_tags(labels, tmp_path):
    output = tmp_path / "not" / "yet" / "model"
    assert (
        jadwal("train", labels, "--output", output, "--features", "Words, gazetteer").exit_code == 0
    )
    assert Bundle.load(output).facts["recipe"]["groups"] == ["words", "gazetteer"]
    scores = json.loads(jadwal("evaluate", labels, "--model", output, "--json").stdout)
    assert scores["all"]["f1"] > 90


def test_a_type_that_training_never_saw_is_never_given(tmp_path):
    (tmp_path / "one.conll").write_text("سافر O\nإلى O\nتونس B-LOC\n")
    assert jadwal("train", tmp_path / "one.conll", "--output", tmp_path / "model").exit_code == 0
    entities = Tagger.load(tmp_path / "model").tag("سافر محمد صلاح إلى تونس")
    assert {entity.type for entity in entities} == {"LOC"}


def test_training_refuses_examples_without_names_and_keeps_the_old_model(model, tmp_path):
    (tmp_path / "none.jsonl").write_text('{"text": "لا شيء هنا", "label": []}\n')
    result = jadwal("train", tmp_path / "none.jsonl", "--output", model)
    assert (result.exit_code, "nothing to learn from" in result.output) == (1, True)
    assert Tagger.load(model).version == Tagger.load().version


def test_training_never_replaces_other_files(labels, model, tmp_path):
    (model / "notes.txt").write_text("mine")
    for output in tmp_path, model, labels:
        assert jadwal("train", labels, "--output", output).exit_code == 1
    assert labels.exists()
    assert (model / "notes.txt").exists()


def test_an_unknown_feature_group_is_a_wrong_call(labels, tmp_path):
    result = jadwal("train", labels, "--output", tmp_path / "model", "--features", "magic")
    assert (result.exit_code, "word2vec" in result.output) == (2, True)
