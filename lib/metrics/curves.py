"""Precision against recall, raw and interpolated."""

import math

import numpy as np
from numpy.typing import ArrayLike

from lib.metrics._inputs import Floats, as_hits, choose
from lib.metrics.binary import precision_at_hits

RECALL_LEVELS = tuple(tenths / 10 for tenths in range(11))


def pr_points(hits: ArrayLike, n_relevant: int) -> tuple[Floats, Floats]:
    """The recall and the precision at every rank: the points of the sawtooth.

    >>> recalls, precisions = pr_points([1, 0], n_relevant=4)
    >>> recalls.tolist(), precisions.tolist()
    ([0.25, 0.25], [1.0, 0.5])
    """
    found = as_hits(hits, n_relevant).cumsum(dtype=np.float64)
    return found / max(n_relevant, 1), found / np.arange(1, len(found) + 1)


def interpolated_precision(
    hits: ArrayLike, n_relevant: int, level: float, *, rounding: str = "exact"
) -> float:
    """The best precision at any rank whose recall is `level` or more; 0 if none gets there.

    `rounding` says how many hits reach a level. `"trec9"` and `"trec10"` follow those versions
    of trec_eval, which accept a recall a little short of it.

    >>> interpolated_precision([1, 0, 0, 1, 1], n_relevant=3, level=0.5)
    0.6
    """
    terms = precision_at_hits(as_hits(hits, n_relevant))
    if not 0 <= level <= 1:
        raise ValueError(f"a recall level lies between 0 and 1, got {level}")
    wanted = level * n_relevant
    hits_needed = {
        # In floating point 0.28 * 25 is just above 7, and must not be rounded up to 8.
        "exact": math.ceil(round(wanted, 9)),
        "trec9": math.floor(wanted + 0.9),
        "trec10": math.floor(wanted + 0.5),
    }
    first = max(choose("rounding", rounding, hits_needed), 1)
    return float(terms[first - 1 :].max(initial=0))


def eleven_points(hits: ArrayLike, n_relevant: int, *, rounding: str = "exact") -> Floats:
    """Interpolated precision at recall 0, 0.1, ... 1.

    >>> eleven_points([0, 1], n_relevant=2).tolist()
    [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.0, 0.0, 0.0, 0.0, 0.0]
    """
    return np.array(
        [interpolated_precision(hits, n_relevant, r, rounding=rounding) for r in RECALL_LEVELS]
    )
