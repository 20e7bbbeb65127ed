import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import ndcg_score

from lib import metrics as m


@pytest.mark.parametrize(
    ("grades", "linear", "exponential"),
    [
        ([3, 2, 3, 0, 1], (6.149, 0.972), (12.780, 0.957)),
        ([1, 0, 2, 3, 3], (4.453, 0.704), (8.223, 0.616)),
        ([3, 3, 2, 1, 0], (6.323, 1), (13.347, 1)),
    ],
)
def test_rankings_with_a_cumulative_gain_of_nine(grades, linear, exponential):
    assert m.cumulative_gain(grades) == 9
    assert m.ideal_ranking(grades).tolist() == [3, 3, 2, 1, 0]
    for gain, expected in {"linear": linear, "exponential": exponential}.items():
        found = m.dcg(grades, gain=gain), m.ndcg(grades, grades, gain=gain)
        assert found == approx(expected, abs=5e-4)


def test_the_original_discount():
    grades = [3, 2, 3, 0, 0, 1, 2, 2, 3, 0]
    assert m.dcg(grades, 10, discount="original") == approx(9.605, abs=5e-4)
    assert m.ndcg(grades, grades, 10, discount="original") == approx(0.882, abs=5e-4)


def test_the_ideal_includes_what_was_not_retrieved():
    grades = [3, 2, 3, 0, 1, 2]
    judged = [*grades, 3, 2]
    found = m.dcg(grades, 6), m.dcg(m.ideal_ranking(judged), 6), m.ndcg(grades, judged, 6)
    assert found == approx((6.861, 8.740, 0.785), abs=5e-4)


def test_a_short_ranking_does_not_shorten_its_ideal():
    # The ideal DCG is 1 + 1 / log2(3) + 1 / 2 = 2.1309.
    assert m.ndcg([1], [1, 1, 1]) == m.ndcg([1], [1, 1, 1], 3) == approx(1 / 2.1309, abs=5e-5)


def test_fractional_and_negative_grades():
    assert m.ndcg([0.5, 1.5], [0.5, 1.5]) == approx(0.7967, abs=5e-5)
    assert m.ndcg([-2, 1], [-2, 1]) == approx(0.6309, abs=5e-5)


def test_the_reciprocal_discount():
    assert m.dcg([1, 2, 3], discount="reciprocal") == 3


def test_nothing_to_gain_scores_zero():
    assert m.ndcg([], []) == m.ndcg([0], [0]) == m.ndcg([], [3]) == 0


def test_properties_and_agreement_with_scikit_learn():
    random = np.random.default_rng(0)
    for _ in range(50):
        grades = random.integers(4, size=random.integers(2, 15))
        judged, k = [*grades, *random.integers(4, size=3)], int(random.integers(1, 20))
        forgiving = m.ndcg(grades, judged, k, ideal="retrieved")
        assert forgiving == approx(ndcg_score([grades], [-np.arange(len(grades))], k=k))
        assert 0 <= m.ndcg(grades, judged, k) <= forgiving <= 1
        assert m.ndcg(m.ideal_ranking(judged), judged, k) == 1
        assert m.ndcg(grades * 5, np.multiply(judged, 5), k) == approx(m.ndcg(grades, judged, k))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: m.ndcg([3], [1]), ValueError, "judged must include"),
        (lambda: m.ndcg([1, 1], [1]), ValueError, "judged must include"),
        (lambda: m.ndcg([1], {1}), TypeError, "set"),
        (lambda: m.dcg([np.inf]), ValueError, "finite"),
        (lambda: m.dcg([1], 0), ValueError, "at least 1"),
        (lambda: m.dcg([1], gain="square"), ValueError, "linear, exponential"),
        (lambda: m.dcg([2000], gain="exponential"), ValueError, "at most 1000"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()
