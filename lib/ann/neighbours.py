"""What every search returns."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lib.ann._inputs import Floats, Ids, check_count


@dataclass(frozen=True, eq=False)
class Neighbours:
    """The results for some queries: one row per query, nearest first, ties by lowest id.

    - `ids`: row numbers of the vectors found; -1 in a slot that the search could not fill.
    - `distances`: their squared distances; infinity in an unfilled slot.
    - `computations`: how many distances each query needed, those to centroids included.

    >>> from lib.ann import exact_search
    >>> found = exact_search([[0], [5]], [4], k=3)
    >>> found.ids.tolist(), found.distances.tolist(), found.computations.tolist()
    ([[1, 0, -1]], [[1.0, 16.0, inf]], [2])
    """

    ids: Ids
    distances: Floats
    computations: Ids

    @classmethod
    def unfilled(cls, n_queries: int, k: int) -> Self:
        """Results before any searching.

        >>> Neighbours.unfilled(1, k=3).ids
        array([[-1, -1, -1]])
        """
        shape = (n_queries, check_count("k", k))
        return cls(
            ids=np.full(shape, -1, dtype=np.int64),
            distances=np.full(shape, np.inf),
            computations=np.zeros(n_queries, dtype=np.int64),
        )
