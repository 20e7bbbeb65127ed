"""Text recall and precision, against hand calculation and against masks scored by scikit-learn."""

import numpy as np
import pytest
from sklearn.metrics import recall_score

from lib import metrics
from retrieval_eval import figures
from retrieval_eval.chunks import evaluate_passages

ANSWER = [("a", 30, 80)]
CHUNKS = [("a", 20, 50), ("a", 40, 70), ("b", 60, 80)]


def test_a_repeat_is_found_once_and_sent_twice():
    assert metrics.text_recall(ANSWER, CHUNKS) == 40 / 50
    assert metrics.text_precision(ANSWER, CHUNKS) == 40 / 80


def test_spans_that_only_meet_share_nothing():
    assert metrics.text_recall(ANSWER, [("a", 0, 30), ("a", 80, 99)]) == 0


def test_nothing_sent_scores_0():
    assert metrics.text_recall(ANSWER, []) == metrics.text_precision(ANSWER, []) == 0


def test_spans_may_come_from_json_or_numpy():
    assert metrics.text_recall([[7, 0, 10]], [("7", np.int64(5), np.int64(20))]) == 0.5


def random_spans(rng, count):
    starts = rng.integers(80, size=count)
    return [(str(rng.integers(2)), start, start + rng.integers(1, 20)) for start in starts]


def times_covered(spans):
    counts = np.zeros((2, 100), dtype=int)
    for doc, start, end in spans:
        counts[int(doc), start:end] += 1
    return counts.ravel()


@pytest.mark.parametrize("seed", range(20))
def test_against_a_mask_of_every_character(seed):
    rng = np.random.default_rng(seed)
    answer, chunks, budget = random_spans(rng, 4), random_spans(rng, 8), rng.integers(1, 120)
    wanted, sent = times_covered(answer) > 0, times_covered(chunks)
    assert metrics.text_recall(answer, chunks) == pytest.approx(recall_score(wanted, sent > 0))
    assert metrics.text_precision(answer, chunks) == (wanted & (sent > 0)).sum() / sent.sum()

    def characters(spans):
        return [(doc, at) for doc, start, end in spans for at in range(start, end)]

    assert characters(metrics.within_budget(chunks, budget)) == characters(chunks)[:budget]


@pytest.mark.parametrize(
    "spans", [("a", 0, 5), [(0, 5)], [("a", 5, 5)], [("a", -1, 4)], [("a", 0.0, 5)], ["abc"]]
)
def test_what_is_not_a_list_of_spans_is_refused(spans):
    with pytest.raises(ValueError, match=r"\(document, start, end\)"):
        metrics.text_recall(ANSWER, spans)
    with pytest.raises(ValueError, match=r"retrieved, query 'q': .*\(document, start, end\)"):
        evaluate_passages({"q": ANSWER}, {"q": spans})


@pytest.mark.parametrize(
    ("limits", "expected"),
    [
        ({}, [40 / 50, 40 / 80]),
        ({"k": 1}, [20 / 50, 20 / 30]),
        ({"budget": 45}, [25 / 50, 25 / 45]),
        ({"k": 1, "budget": 45}, [20 / 50, 20 / 30]),
    ],
)
def test_the_table_keeps_to_its_limits(limits, expected):
    assert evaluate_passages({1: ANSWER}, {"1": CHUNKS}, **limits).loc["1"].tolist() == expected


def test_a_query_without_chunks_scores_0_with_a_warning():
    with pytest.warns(UserWarning, match="1 of 2 queries"):
        table = evaluate_passages({"q": ANSWER, "r": ANSWER}, {"q": CHUNKS, "other": CHUNKS})
    assert table["text recall"].to_dict() == {"q": 0.8, "r": 0}


@pytest.mark.parametrize("limits", [{"k": 4}, {"budget": 81}, {"k": 4, "budget": 81}])
def test_a_run_too_shallow_for_the_limit_is_doubted(limits):
    with pytest.warns(UserWarning, match="2 of 2 queries end before .*retrieve more"):
        evaluate_passages({"q": ANSWER, "r": ANSWER}, {"q": CHUNKS, "r": CHUNKS}, **limits)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("limits", [{}, {"k": 3}, {"budget": 80}, {"k": 3, "budget": 500}])
def test_two_short_rankings_in_ten_are_no_cause_for_doubt(limits):
    retrieved = dict.fromkeys(range(10), CHUNKS) | {0: CHUNKS[:1], 1: CHUNKS[:2]}
    evaluate_passages(dict.fromkeys(range(10), ANSWER), retrieved, **limits)


def test_pages_named_in_two_ways_are_doubted():
    with pytest.warns(UserWarning, match="'a.md'"):
        evaluate_passages({"q": [("a.md", 0, 9)]}, {"q": CHUNKS})


@pytest.mark.parametrize(
    ("answers", "limits", "message"),
    [
        ({"x": ANSWER}, {}, "no query id"),
        ({"q": []}, {}, "no answer"),
        ({}, {}, "must be a dict"),
        ({"q": ANSWER}, {"budget": 0}, "budget must be at least 1"),
        ({"q": ANSWER}, {"k": 0}, "k must be at least 1"),
    ],
)
def test_a_table_that_would_mean_nothing_is_refused(answers, limits, message):
    with pytest.raises(ValueError, match=message):
        evaluate_passages(answers, {"q": CHUNKS}, **limits)


def test_the_context_is_drawn_in_the_order_that_it_is_sent():
    (axes,) = figures.context(ANSWER, {"Mine": CHUNKS}, "Sent").axes
    drawn = [
        (bar.get_gid(), *bar.get_paths()[0].get_extents().intervalx)
        for bar in axes.collections
        if bar.get_gid()
    ]
    assert drawn == [
        ("other text", 0, 10),
        ("answer", 10, 30),
        ("answer, repeated", 30, 40),
        ("answer", 40, 60),
        ("other text", 60, 80),
    ]


def test_the_page_shows_the_answer_in_each_chunk():
    (axes,) = figures.spans((30, 80), [(20, 50), (70, 90), (0, 10)], "Page").axes
    drawn = [(bar.get_x(), bar.get_width()) for bar in axes.patches if bar.get_gid() == "answer"]
    assert [bar for bar in drawn if bar[1]] == [(30, 50), (30, 20), (70, 10)]
    (missed,) = [bar for bar in axes.patches if bar.get_gid() == "missed"]
    assert (missed.get_x(), missed.get_width()) == (50, 20)
