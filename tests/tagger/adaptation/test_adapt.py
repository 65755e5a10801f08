import json
import random
import shutil

import pytest

from jadwal import Tagger
from jadwal.tagger import annotations, manifest
from jadwal.tagger.adaptation import gate, ledger, round
from jadwal.tagger.adaptation.base import Base
from jadwal.tagger.adaptation.learning import learn
from jadwal.tagger.adaptation.ledger import Export
from jadwal.tagger.adaptation.second_pass import FAVOUR, SecondPass
from jadwal.tagger.adaptation.verdict import settle
from jadwal.tagger.bundle import FORMAT, KIND, SHIPPED
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.example import Example, Span
from jadwal.tagger.labels import LABELS
from tests import desk

CLUB = [(desk.CLUBS[0], "ORG")]
GENERAL = desk.general()


def adapt(store, labelled):
    labels = desk.export(store.folder.parent / "labels.jsonl", labelled)
    return desk.jadwal("adapt", labels, "--models", store.folder)


def test_a_new_store_serves_the_shipped_model(store, base):
    assert Tagger.load(store.folder).version == Tagger.load().version
    assert desk.names(base.plain) != CLUB


def test_new_names_are_learned_and_scores_are_printed_by_type(adapted_once, adapted):
    tagger = Tagger.load(adapted.folder)
    assert desk.names(tagger) == CLUB
    assert desk.names(tagger, f"الكل يحكي عن مصر و{desk.CLUBS[0]} اليوم")[-1:] == CLUB
    assert tagger.version == adapted.pointer().current
    rows = [row.split() for row in adapted_once[1].stdout.splitlines()[2:]]
    assert [row[0] for row in rows] == ["PER", "LOC", "ORG", "all"]
    assert float(rows[2][2]) > float(rows[2][1])
    assert len(adapted.content(tagger.version)) < 200_000


def test_evaluate_scores_a_store_and_reports_a_bad_record(adapted, tmp_path, caplog):
    labels = desk.export(tmp_path / "other.jsonl", desk.examples(40, seed=1))

    def org_f1(*model):
        return json.loads(desk.jadwal("evaluate", labels, "--json", *model).stdout)["ORG"]["f1"]

    assert org_f1("--model", adapted.folder) > 95 > org_f1()
    labels.write_bytes(labels.read_bytes() + b"{oops\n")
    result = desk.jadwal("evaluate", labels)
    assert (result.exit_code, result.stdout.split()[-1]) == (1, "80")
    assert "other.jsonl:41" in caplog.text


def test_a_second_round_learns_from_both_and_the_same_file_changes_nothing(adapted):
    first = adapted.pointer().current
    assert "no new annotations" in adapt(adapted, desk.examples()).stderr
    assert adapt(adapted, desk.examples(40, desk.LATER_CLUBS)).exit_code == 0
    tagger = Tagger.load(adapted.folder)
    assert adapted.version(tagger.version).parent == first
    assert desk.names(tagger) == CLUB
    assert desk.names(tagger, f"بصراحة {desk.LATER_CLUBS[0]} غير") == [(desk.LATER_CLUBS[0], "ORG")]


def test_a_later_annotation_replaces_the_earlier_and_an_older_one_does_not(store, base):
    first, second = Example("زمبرقة", ()), Example("زمبرقة", (Span(0, 6, "ORG"),))
    exports = [Export("a", 1, [first]), Export("b", 3, [second]), Export("c", 2, [first])]
    round.take(store, exports, base)
    assert [it.example for it in ledger.read(store).values()] == [second]
    assert annotations.read(store.folder / ledger.FILE).examples == [second]


def test_too_few_labels_are_kept_and_the_user_is_told_how_many_are_needed(store):
    labelled = desk.examples()
    result = adapt(store, labelled[:10])
    assert result.exit_code == 1
    assert "label 30 more names and 15 more texts" in result.stderr
    assert adapt(store, labelled[10:]).exit_code == 0
    assert store.version(store.pointer().current).lesson.texts == len(labelled)


def shuffled(labelled):
    spans = random.Random(0).sample([it.spans for it in labelled], len(labelled))
    return [
        Example(
            it.text, tuple(s for s in others if s.end < len(it.text) and it.text[s.start].isalpha())
        )
        for it, others in zip(labelled, spans, strict=True)
    ]


def only_places(labelled):
    return [Example(it.text, tuple(s for s in it.spans if s.type == "LOC")) for it in labelled]


@pytest.mark.parametrize(
    ("labelled", "cause"),
    [
        (shuffled(desk.examples()), "shuffled"),
        ([Example(it.text, ()) for it in desk.examples()], "empty"),
        (desk.retyped(desk.examples()), "is a LOC, but is labelled PER"),
        (only_places(GENERAL), "incomplete"),
    ],
)
def test_labels_that_cannot_be_right_change_nothing(adapted, caplog, labelled, cause):
    before = adapted.pointer().current, ledger.read(adapted)
    assert adapt(adapted, labelled).exit_code == 1
    assert cause in caplog.text
    assert (adapted.pointer().current, ledger.read(adapted)) == before


def test_wrong_labels_that_arrive_a_few_at_a_time_are_refused_together(store, base):
    round.take(store, [Export("a", 1, [it]) for it in desk.retyped(desk.examples())], base)
    verdict = round.judge(store, base)
    assert (verdict.outcome, "types are mixed up" in verdict.reason) == ("refused", True)


def test_labels_that_teach_nothing_are_refused(store, base):
    guessed = gate.guesses(desk.examples(clubs=["الكلام"]), base.plain)
    result = adapt(store, [Example(it.text, tuple(spans)) for it, spans in guessed.items()])
    assert result.exit_code == 1
    assert "no better on your held-out labels" in result.stderr
    assert store.pointer().current is None


def test_a_candidate_that_forgets_general_text_is_refused(store):
    """These labels agree with each other and with the model's names, but call "in" a club."""
    labelled = [
        Example(it.text, (*it.spans, Span(at + 1, at + 3, "ORG")))
        for it in desk.examples(1000) + GENERAL * 2
        if (at := it.text.find(" في ")) > 0
    ]
    result = adapt(store, labelled)
    assert result.exit_code == 1
    assert "on general text" in result.stderr


def test_a_text_and_its_other_spellings_stay_in_one_fold():
    assert gate.fold_of("أنا في مِصر") == gate.fold_of("انا في  مصر") == 2


def test_a_second_pass_favours_a_rare_word_that_is_tagged_consistently(base):
    name, common = "زمبرقستان", "مصر"
    posts = ["", "😍", *(f"{it} {place}" for it in desk.ENDINGS for place in (name, common))]
    lesson = learn(
        base.bundle, [Example(it, (Span(len(it) - 9, len(it), "LOC"),)) for it in posts[2::2]]
    )
    favoured = base.corrected(SecondPass(base, posts, lesson).after(lesson)).decoder
    plain = base.corrected(lesson).decoder
    changes = [favoured.label_scores(it) - plain.label_scores(it) for it in (name, common)]
    gains = [change[0, : len(LABELS)] for change in changes]
    assert gains[0][LABELS.index("B-LOC")] == pytest.approx(FAVOUR, abs=0.001) == gains[0].sum()
    assert not gains[1].any()
    assert len(SecondPass(base, [""], lesson).after(lesson).attributes) == len(lesson.attributes)


def test_unlabelled_posts_may_come_with_the_labels(store, tmp_path):
    labels = desk.export(tmp_path / "labels.jsonl", desk.examples())
    posts = desk.export(tmp_path / "posts.jsonl", desk.examples(300, seed=3))
    result = desk.jadwal("adapt", labels, "--unlabelled", posts, "--models", store.folder)
    assert (result.exit_code, desk.names(Tagger.load(store.folder))) == (0, CLUB)


def test_a_rollback_holds_until_there_are_new_annotations(adapted):
    assert desk.jadwal("models", "rollback", "--models", adapted.folder).exit_code == 0
    assert "rollback holds" in adapt(adapted, desk.examples()).stderr
    assert desk.names(Tagger.load(adapted.folder)) != CLUB
    assert adapt(adapted, desk.examples(5, seed=2)).exit_code == 0
    assert desk.names(Tagger.load(adapted.folder)) == CLUB


def test_a_new_base_model_keeps_the_gains_and_the_next_round_learns_them_anew(adapted, tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "next-release")
    crf = Base.load().bundle.crf
    crf._replace(values=crf.values * 0.9).save(folder)
    manifest.seal(folder, KIND, FORMAT)
    base, old = Base.load(folder), adapted.pointer().current

    carried = base.tagger(old, adapted.version(old))
    assert (desk.names(carried), carried.version == old) == (CLUB, False)
    assert settle(adapted, round.judge(adapted, base))
    new = adapted.pointer().current
    assert adapted.version(new).lesson.base == base.bundle.version
    assert desk.names(base.tagger(new, adapted.version(new))) == CLUB


def test_more_text_than_the_limit_is_refused_and_the_store_is_unchanged(store, base, monkeypatch):
    monkeypatch.setattr(round, "MOST_CHARACTERS", 1000)
    with pytest.raises(JadwalError, match="1,000 characters"):
        round.take(store, [Export("a", 1, desk.examples())], base)
    assert not ledger.read(store)
