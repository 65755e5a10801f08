"""The compiled decoder gives what CRFsuite gives, whatever was tagged before or beside."""

import itertools
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pycrfsuite
import pytest

from jadwal import Tagger
from jadwal.features.attributes import Describer
from jadwal.features.scoring import Scorer, Sheet, score_text
from jadwal.features.templates import GROUPS, REACH
from jadwal.features.tokens import code_points
from jadwal.tagger.bundle import Bundle
from jadwal.tagger.decoder import Decoder
from jadwal.tagger.labels import LABELS
from jadwal.tagger.lattice import Lattice, forward_backward, span_probability, viterbi
from jadwal.tagger.recipe import Recipe
from jadwal.tagger.training import read_crfsuite, run_crfsuite
from tests.texts import example_posts, jumbled


def test_labels_and_marginals_are_crfsuites_own(labelled_posts, tmp_path):
    tables, recipe, path = Bundle.load().tables, Recipe(tuple(GROUPS)), tmp_path / "crfsuite"
    inventory = run_crfsuite(labelled_posts[::2], tables, recipe, path)
    theirs = pycrfsuite.Tagger()
    theirs.open(str(path))
    ours, describer = (
        Decoder(tables, read_crfsuite(path, inventory)),
        Describer(tables, recipe.templates),
    )
    seen = set()
    for text in example_posts() + jumbled(random.Random(1), 300):
        scores = ours.label_scores(text)
        if not len(scores):
            continue
        lattice = Lattice.for_length(len(scores))
        viterbi(scores, ours.chain.transitions, lattice)
        forward_backward(scores, ours.chain.odds, lattice)
        labels = theirs.tag(inventory.items(describer.describe(text)))
        assert [LABELS[label] for label in lattice.labels] == labels
        marginals = [[theirs.marginal(label, at) for label in LABELS] for at in range(len(scores))]
        product = lattice.forward[:, : len(LABELS)] * lattice.backward[:, : len(LABELS)]
        np.testing.assert_allclose(product, marginals, atol=1e-4)
        seen.update(labels)
    assert seen == set(LABELS)


def test_a_spans_probability_is_the_sum_over_the_paths_that_have_it():
    rng = np.random.default_rng(1)
    transitions, scores = rng.normal(size=(8, 7)), rng.normal(size=(4, 8)).astype(np.float32)
    lattice = Lattice.for_length(4)
    total = np.exp(forward_backward(scores, np.exp(transitions), lattice))
    lattice.labels[:] = 0, 3, 4, 0
    expected = sum(
        np.exp(transitions[(7, *path[:-1]), path].sum() + scores[range(4), path].sum())
        for path in itertools.product(range(7), repeat=4)
        if path[1:3] == (3, 4) and path[3] != 4
    )
    probability = span_probability(1, 2, 4, np.exp(transitions), lattice)
    assert probability == pytest.approx(expected / total, rel=1e-5)


def test_scores_do_not_depend_on_what_the_cache_holds():
    decoder = Tagger.load().decoder
    for text in jumbled(random.Random(2), 500):
        forgetful = Scorer(*decoder.scorer[:3], *Scorer.empty_cache(2))
        sheet = Sheet.for_length(len(text))
        count, _ = score_text(code_points(text), forgetful, sheet)
        assert (sheet.scores[REACH : REACH + count] == decoder.label_scores(text)).all(), text


def test_spans_are_ordered_and_hold_no_link_or_blank_edge():
    texts = jumbled(random.Random(3), 2000)
    batch = Tagger.load().tag_many(texts)
    assert sum(map(len, batch)) > 1000
    for text, entities in zip(texts, batch, strict=True):
        position = 0
        for entity in entities:
            assert position <= entity.start < entity.end <= len(text)
            position = entity.end
            assert entity.text == text[entity.start : entity.end] == entity.text.strip(" #_.\u200f")
            assert not any(piece in entity.text for piece in ("@", "://", "\n", "😍"))
            assert 0 <= entity.confidence <= 1


def test_threads_and_batches_give_what_single_calls_do():
    tagger, texts = Tagger.load(), example_posts() * 25
    expected = [tagger.tag(text) for text in texts]
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(tagger.tag_many, [texts] * 6)) == [expected] * 6


def test_min_confidence_leaves_out_exactly_the_less_confident():
    texts = example_posts()
    everything = Tagger.load().tag_many(texts)
    expected = [[it for it in entities if it.confidence >= 0.9] for entities in everything]
    assert Tagger.load(min_confidence=0.9).tag_many(texts) == expected != everything
