import numpy as np
import pytest
from pytest import approx
from sklearn import metrics as sklearn

from lib import metrics as m

RANKING_1 = [1, 0, 1, 0, 0, 1, 0, 0, 1, 1]
RANKING_2 = [0, 1, 0, 0, 1, 0, 1, 0, 0, 0]


def hits_at(*ranks):
    return [int(rank in ranks) for rank in range(1, max(ranks) + 1)]


def random_rankings():
    random = np.random.default_rng(0)
    for _ in range(100):
        hits = (random.random(random.integers(1, 25)) < random.random()).astype(int).tolist()
        yield hits, sum(hits) + int(random.integers(4)), int(random.integers(1, 30))


def test_eight_of_the_true_top_ten():
    hits = [letter in "ABCDEFGHIJ" for letter in "ABCXEFGYIJ"]
    assert m.recall(hits, 10, 10) == m.precision(hits, 10) == 0.8


def test_the_top_of_ranking_1():
    assert [m.recall(RANKING_1, 5, k) for k in (1, 2)] == [0.2, 0.2]
    assert [m.precision(RANKING_1, k) for k in (1, 2)] == [1, 0.5]


def test_the_two_rankings_and_their_map():
    assert m.precision_at_hits(RANKING_1) == approx([1, 2 / 3, 1 / 2, 4 / 9, 1 / 2])
    assert m.precision_at_hits(RANKING_2) == approx([1 / 2, 2 / 5, 3 / 7])
    both = [m.average_precision(RANKING_1, 5), m.average_precision(RANKING_2, 3)]
    assert both == approx([28 / 45, 31 / 70])
    assert np.mean(both) == approx(671 / 1260)


def test_ten_results_cannot_hold_sixteen():
    assert m.recall([1] * 16, 20, k=10) == 0.5
    assert m.recall([1] * 16, 20, k=16) == 0.8
    assert m.recall([1] * 16, 20, k=10, over="capped") == 1


def test_r_precision_is_one_number():
    assert (m.r_precision(RANKING_1, 5), m.r_precision(RANKING_2, 3)) == approx((0.4, 1 / 3))


@pytest.mark.parametrize(("rank", "gain"), [(2, 0.5), (10, 1 / 90)])
def test_ap_is_top_heavy(rank, gain):
    before, after = (m.average_precision(hits_at(r), 1) for r in (rank, rank - 1))
    assert after - before == approx(gain)


def test_precision_and_recall_can_rise_together():
    assert m.precision(RANKING_1, 3) > m.precision(RANKING_1, 2)
    assert m.recall(RANKING_1, 5, 3) > m.recall(RANKING_1, 5, 2)


@pytest.mark.parametrize(
    ("ranks", "n_relevant", "ap"),
    [
        ((1, 3, 4, 5, 6, 10), 6, 0.775),
        ((2, 5, 6, 7, 9, 10), 6, 0.5212),
        ((1, 3, 9, 10), 4, 0.6),
        ((2, 5, 6, 7), 4, 0.4929),
        ((1, 2, 9, 11, 15, 20), 8, 0.4163),
    ],
)
def test_textbook_ap(ranks, n_relevant, ap):
    assert m.average_precision(hits_at(*ranks), n_relevant) == approx(ap, abs=5e-5)


def test_textbook_r_precision_and_the_common_wrong_ap():
    assert m.r_precision(hits_at(1, 3, 9, 10), 4) == 0.5
    assert m.r_precision(hits_at(2, 5, 6, 7), 4) == 0.25
    hits = hits_at(1, 2, 9, 11, 15, 20)
    assert m.average_precision(hits, 8, over="found") == approx(0.555, abs=5e-4)


@pytest.mark.parametrize(("over", "ap"), [("relevant", 1 / 3), ("capped", 5 / 9), ("found", 5 / 6)])
def test_three_divisors_of_ap(over, ap):
    assert m.average_precision([1, 0, 1, 0, 1], 5, k=3, over=over) == approx(ap)


def test_the_cap_is_k_even_when_the_ranking_is_shorter():
    assert m.average_precision([1], 5, k=4, over="capped") == 1 / 4
    assert m.recall([1], 5, k=4, over="capped") == 1 / 4


def test_short_rankings():
    assert m.precision([1, 1], 10) == 0.2
    assert m.precision([1, 1], 10, over="returned") == 1
    assert m.recall([1, 1], 5, 2) == m.r_precision([1, 1], 5) == 0.4
    assert m.judged_share([1, 0], 10) == 0.5


def test_the_first_hit():
    assert [m.reciprocal_rank(RANKING_2, k) for k in (1, 2, None)] == [0, 0.5, 0.5]
    assert [m.success(RANKING_2, k) for k in (1, 2, None)] == [0, 1, 1]


@pytest.mark.parametrize("hits", [[], [0, 0]])
@pytest.mark.parametrize("n_relevant", [0, 3])
def test_no_hit_scores_zero(hits, n_relevant):
    for metric in (m.recall, m.f1, m.r_precision, m.average_precision):
        assert metric(hits, n_relevant) == 0
    for metric in (m.precision, m.success, m.reciprocal_rank):
        assert metric(hits) == 0


def test_agreement_with_scikit_learn():
    for hits, n_relevant, k in list(random_rankings())[:40]:
        k = min(k, len(hits))
        truth = hits + [1] * (n_relevant - sum(hits))
        chosen = [int(rank < k) for rank in range(len(truth))]
        expected = sklearn.precision_recall_fscore_support(
            truth, chosen, average="binary", zero_division=0
        )
        ours = m.precision(hits, k), m.recall(hits, n_relevant, k), m.f1(hits, n_relevant, k)
        assert ours == approx(expected[:3])


def test_properties():
    for hits, n_relevant, k in random_rankings():
        recall, ap = m.recall(hits, n_relevant, k), m.average_precision(hits, n_relevant, k)
        assert 0 <= ap <= recall + 1e-12
        assert recall <= m.recall(hits, n_relevant, k + 1) <= 1
        assert m.precision(hits, k) * k == approx(recall * n_relevant)
        assert m.average_precision(sorted(hits, reverse=True), n_relevant, k) == approx(
            min(sum(hits), k) / max(n_relevant, 1)
        )
        assert m.average_precision([*hits, 0], n_relevant) == m.average_precision(hits, n_relevant)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: m.precision({1, 0}), TypeError, "no order"),
        (lambda: m.precision(["a", "b"]), TypeError, "list of numbers"),
        (lambda: m.precision([[1, 0]]), TypeError, "flat"),
        (lambda: m.precision([2, 0]), ValueError, "0 or 1"),
        (lambda: m.precision([np.nan]), ValueError, "NaN"),
        (lambda: m.precision([1], 0), ValueError, "at least 1"),
        (lambda: m.recall([1], 1, -1), ValueError, "at least 1"),
        (lambda: m.success([1], 2.5), TypeError, "whole number"),
        (lambda: m.recall([1, 1], 1), ValueError, "2 hits"),
        (lambda: m.recall([0], -1), ValueError, "at least 0"),
        (lambda: m.average_precision([1], 1, over="k"), ValueError, "relevant, capped, found"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()
