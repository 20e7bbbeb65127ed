"""Kappa against scikit-learn, and tau against SciPy."""

import math

import numpy as np
import pytest
from scipy.stats import kendalltau
from sklearn.metrics import cohen_kappa_score

from lib.metrics import cohens_kappa, kendalls_tau
from retrieval_eval import figures


@pytest.mark.parametrize("seed", range(30))
def test_both_match_the_other_tools_with_grades_and_ties(seed):
    rng = np.random.default_rng(seed)
    first = rng.integers(2 + seed % 3, size=12 + seed)
    second = np.where(rng.random(len(first)) < 0.5, first, rng.integers(3, size=len(first)))
    assert cohens_kappa(first, second) == pytest.approx(cohen_kappa_score(first, second))
    assert kendalls_tau(first, second) == pytest.approx(kendalltau(first, second).statistic)


def test_a_judge_who_always_says_no_has_a_kappa_of_0():
    assert cohens_kappa([1, 0, 0, 0], [False] * 4) == 0


def test_nothing_to_agree_on_is_nan():
    assert math.isnan(cohens_kappa([0, 0], [0, 0]))
    assert math.isnan(kendalls_tau([1, 2, 3], [5, 5, 5]))
    assert math.isnan(kendalls_tau([1], [1]))


def test_means_that_differ_only_by_rounding_tie():
    assert kendalls_tau([0.1 + 0.2, 0.3, 1], [1, 2, 3]) == pytest.approx(2 / math.sqrt(2 * 3))


@pytest.mark.parametrize("measure", [cohens_kappa, kendalls_tau])
@pytest.mark.parametrize(
    ("first", "second", "message"),
    [([1, 0], [1], "same length"), ([], [], "not empty"), ([1, 0], [1, math.nan], "NaN")],
)
def test_lists_that_cannot_be_paired_are_refused(measure, first, second, message):
    with pytest.raises(ValueError, match=message):
        measure(first, second)


def test_the_picture_marks_the_pairs_that_differ():
    (page,) = figures.judges({"Me": [1, 0, 0], "You": [1, 1, 0]}).axes
    tiles = [tile.get_gid() == "relevant" for tile in page.patches]
    assert (tiles[::2], tiles[1::2]) == ([1, 0, 0], [1, 1, 0])
    at = {text.get_text(): text.get_position()[0] for text in page.texts}
    assert at["≠"] == at["2"]
