"""Input checks, kept here so that each metric reads like its formula."""

from collections.abc import Mapping, Set
from numbers import Integral
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
T = TypeVar("T")


def as_grades(values: ArrayLike, name: str = "grades") -> Floats:
    """Return a flat array of finite numbers."""
    array = np.asarray(values)
    if array.dtype.kind not in "biuf" or array.ndim != 1:
        if isinstance(values, Set):
            raise TypeError(f"{name} must be a list: a set has no order and drops repeats")
        raise TypeError(f"{name} must be a flat list of numbers, such as [1, 0, 1]")
    if np.count_nonzero(np.isfinite(array)) < len(array):
        raise ValueError(f"{name} must be finite numbers, not NaN or infinity")
    return array.astype(np.float64, copy=False)


def as_hits(values: ArrayLike, n_relevant: int | None = None) -> NDArray[np.bool_]:
    """Return the ranking as booleans, having checked that `n_relevant` can be true of it."""
    if isinstance(values, np.ndarray) and values.dtype == bool and values.ndim == 1:
        hits = values
    else:
        numbers = as_grades(values, "hits")
        hits = numbers == 1
        if np.count_nonzero(numbers) != np.count_nonzero(hits):
            raise ValueError("hits must be 0 or 1; for grades, pass [g >= 1 for g in grades]")
    if n_relevant is not None:
        check_count("n_relevant", n_relevant, minimum=0)
        if (found := np.count_nonzero(hits)) > n_relevant:
            raise ValueError(f"the ranking holds {found} hits, but n_relevant is {n_relevant}")
    return hits


def cutoff(k: int | None, length: int) -> int:
    """Return `k`, or the ranking's length when there is no cut-off."""
    if k is None:
        return length
    return check_count("k", k)


def choose(option: str, value: str, choices: Mapping[str, T]) -> T:
    """Return what a named option stands for."""
    if value not in choices:
        raise ValueError(f"{option} must be one of {', '.join(choices)}; got {value!r}")
    return choices[value]


def ratio(part: float | np.number, whole: float | np.number) -> float:
    """Divide, scoring 0 when there is nothing to divide by."""
    return float(part / whole) if whole else 0.0


def check_count(name: str, value: object, minimum: int = 1) -> int:
    """Return `value` as an int, having checked that it is whole and large enough."""
    if isinstance(value, bool) or not isinstance(value, int | Integral):
        raise TypeError(f"{name} must be a whole number, got {value!r}")
    if int(value) < minimum:
        raise ValueError(f"{name} must be at least {minimum}, got {value}")
    return int(value)
