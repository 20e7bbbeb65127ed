"""Latency: how long one query waits for its answer."""

from collections.abc import Callable
from time import perf_counter

import numpy as np
from numpy.typing import ArrayLike

from lib.ann._inputs import Floats, Vectors, as_rows, check_count


def time_queries(
    search: Callable[[Vectors], object], queries: ArrayLike, warm_up: int = 10
) -> Floats:
    """The milliseconds that `search` takes for each query, passed alone as a table of one row.

    The first calls of anything are slow, so `warm_up` calls are made first and not timed.

    >>> time_queries(np.sum, [[1, 2], [3, 4], [5, 6]]).shape
    (3,)
    """
    rows = as_rows(queries, "queries")[:, None]
    for call in range(check_count("warm_up", warm_up, minimum=0)):
        search(rows[-1 - call % len(rows)])  # from the end, so the first timed is not in a cache
    seconds = []
    for row in rows:
        start = perf_counter()
        search(row)
        seconds.append(perf_counter() - start)
    return np.array([1000 * elapsed for elapsed in seconds])
