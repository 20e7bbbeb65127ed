"""Metrics for which some results are more relevant than others."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lib.metrics._inputs import Floats, as_grades, choose, cutoff, ratio

GAINS: dict[str, Callable[[Floats], Floats]] = {
    "linear": lambda grade: grade,
    "exponential": lambda grade: 2**grade - 1,
}
DISCOUNTS: dict[str, Callable[[Floats], Floats]] = {
    "log2": lambda rank: 1 / np.log2(rank + 1),
    # The first definition of DCG, in which ranks 1 and 2 both keep their whole gain.
    "original": lambda rank: 1 / np.log2(np.maximum(rank, 2)),
    "reciprocal": lambda rank: 1 / rank,
    "none": lambda rank: np.ones_like(rank),
}
# Above this, 2**grade is so near the largest float that a sum of gains could overflow.
MAX_EXPONENTIAL_GRADE = 1000


def gains(grades: ArrayLike, gain: str = "linear") -> Floats:
    """What each result is worth: its grade, or 2**grade - 1. A negative grade is worth 0.

    >>> gains([3, 1, -2], gain="exponential").tolist()
    [7.0, 1.0, 0.0]
    """
    grades = np.maximum(as_grades(grades), 0)
    if gain == "exponential" and grades.max(initial=0) > MAX_EXPONENTIAL_GRADE:
        raise ValueError(f"exponential gain needs grades of at most {MAX_EXPONENTIAL_GRADE}")
    return choose("gain", gain, GAINS)(grades)


def discounts(n_ranks: int, discount: str = "log2") -> Floats:
    """The share of its gain that a result keeps at ranks 1 to `n_ranks`.

    >>> discounts(3).round(2).tolist()
    [1.0, 0.63, 0.5]
    """
    return choose("discount", discount, DISCOUNTS)(np.arange(1.0, n_ranks + 1))


def dcg(
    grades: ArrayLike, k: int | None = None, *, gain: str = "linear", discount: str = "log2"
) -> float:
    """DCG@K: the sum over the top `k` of each gain times its rank's discount.

    >>> dcg([3, 0, 2])
    4.0
    """
    grades = as_grades(grades)
    top = grades[: cutoff(k, len(grades))]
    return float(gains(top, gain) @ discounts(len(top), discount))


def cumulative_gain(grades: ArrayLike, k: int | None = None) -> float:
    """CG@K: the sum of the top `k` grades, whatever their order.

    >>> cumulative_gain([3, 0, 2])
    5.0
    """
    return dcg(grades, k, discount="none")


def ideal_ranking(judged: ArrayLike) -> Floats:
    """The best ranking there could be: the judged grades, highest first.

    >>> ideal_ranking([1, 3, 0, 2]).tolist()
    [3.0, 2.0, 1.0, 0.0]
    """
    return np.sort(as_grades(judged, "judged"))[::-1]


def ndcg(
    grades: ArrayLike,
    judged: ArrayLike,
    k: int | None = None,
    *,
    gain: str = "linear",
    discount: str = "log2",
    ideal: str = "judged",
) -> float:
    """NDCG@K: the ranking's DCG over the DCG of the ideal ranking, both cut at `k`.

    `judged` holds every grade given for the query, retrieved or not. `ideal="retrieved"` builds
    the ideal from the ranking alone, which forgives whatever it missed.

    >>> ndcg([0, 0, 2], judged=[2])
    0.5
    """
    _check_all_judged(as_grades(grades), ideal_ranking(judged))
    best = ideal_ranking(choose("ideal", ideal, {"judged": judged, "retrieved": grades}))
    return ratio(
        dcg(grades, k, gain=gain, discount=discount), dcg(best, k, gain=gain, discount=discount)
    )


def _check_all_judged(grades: Floats, best: Floats) -> None:
    """Refuse a ranking that beats its own ideal, which would score above 1."""
    found = ideal_ranking(grades[grades > 0])
    if len(found) > len(best) or np.count_nonzero(found > best[: len(found)]):
        raise ValueError("judged must include the grade of every relevant result in the ranking")
