from jadwal.tagger.evaluation import Score, as_json, as_table, evaluate
from jadwal.tagger.example import Example, Span


def test_only_an_exact_span_of_the_right_type_counts():
    example = Example("زار محمد صلاح ومصر وقطر", (Span(4, 13, "PER"), Span(15, 18, "LOC")))
    predicted = [Span(4, 8, "PER"), Span(15, 18, "LOC"), Span(20, 23, "ORG")]
    scores = evaluate([example], [predicted])
    assert scores == {
        "PER": Score(0, 1, 1),
        "LOC": Score(1, 1, 1),
        "ORG": Score(0, 1, 0),
        "all": Score(1, 3, 2),
    }
    assert as_json(scores)["all"]["precision"] == 33.33
    assert as_table(scores).splitlines()[-1].split() == ["all", "33.3", "50.0", "40.0", "2"]


def test_predictions_widen_to_whole_words_only_where_the_labels_are_whole_words():
    spans, predicted = (Span(3, 7, "LOC"),), [[Span(4, 7, "LOC")]]
    assert evaluate([Example("في #مصر", spans, whole_words=True)], predicted)["all"].f1 == 100
    assert evaluate([Example("في #مصر", spans)], predicted)["all"].f1 == 0


def test_two_predictions_within_one_word_are_not_both_right():
    example = Example("#الهلال_النصر", (Span(0, 13, "ORG"),), whole_words=True)
    assert evaluate([example], [[Span(1, 7, "ORG"), Span(8, 13, "ORG")]])["all"] == Score(1, 2, 1)
