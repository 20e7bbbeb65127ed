"""ANN recall: how much of exact search's answer an index found. It says nothing of relevance."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lib.ann._inputs import Floats, as_array, check_count


def ann_recall(
    true_ids: ArrayLike,
    found_ids: ArrayLike,
    k: int = 10,
    *,
    true_distances: ArrayLike | None = None,
    found_distances: ArrayLike | None = None,
) -> Floats:
    """For each query (row), the share of its `k` true neighbours among the first `k` found.

    An id found twice counts once, and -1 (an unfilled slot) never counts. Given both sets of
    distances, a result that ties with the k-th true neighbour counts too.

    >>> ann_recall([[3, 6, 1, 8]], [[7, 3, 5, 0]], k=4)
    array([0.25])
    >>> ann_recall([1, 4], [1, 6], k=2, true_distances=[1, 2], found_distances=[1, 2])
    array([1.])
    """
    k = check_count("k", k)
    true, found = _as_ids(true_ids, "true_ids"), _as_ids(found_ids, "found_ids")
    if len(true) != len(found):
        raise ValueError(f"true_ids has {len(true)} queries, but found_ids has {len(found)}")
    if true.shape[1] < k:
        raise ValueError(f"k is {k}, but true_ids has only {true.shape[1]} neighbours per query")

    tied = np.zeros(found.shape, dtype=bool)
    if true_distances is not None or found_distances is not None:
        kth = _as_distances(true_distances, true.shape, "true_distances")[:, [k - 1]]
        tied = _as_distances(found_distances, found.shape, "found_distances") == kth

    hits = [
        (set(results) & set(wanted) | set(results[ties])) - {-1}
        for wanted, results, ties in zip(true[:, :k], found[:, :k], tied[:, :k], strict=True)
    ]
    return np.array([len(ids) / k for ids in hits])


def _as_ids(values: ArrayLike, name: str) -> NDArray[Any]:
    ids = np.atleast_2d(as_array(values, name))
    if ids.ndim != 2:
        raise ValueError(f"{name} must have one row per query; got shape {ids.shape}")
    if ids.size and ids.dtype.kind not in "iu":
        raise TypeError(f"{name} must be integer ids, got {ids.dtype}: are these distances?")
    return ids


def _as_distances(values: ArrayLike | None, shape: tuple[int, ...], name: str) -> NDArray[Any]:
    if values is None:
        raise ValueError(f"{name} is missing: counting ties needs both sets of distances")
    distances = np.atleast_2d(as_array(values, name))
    if distances.shape != shape:
        raise ValueError(f"{name} has shape {distances.shape}, but its ids have shape {shape}")
    if np.isnan(distances).any():
        raise ValueError(f"{name} holds NaN")
    return distances
