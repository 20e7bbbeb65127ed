"""Exact search: compare each query with every vector. Indexes are measured against its answer."""

import numpy as np
from numpy.typing import ArrayLike

from lib.ann._inputs import as_queries, as_vectors
from lib.ann.neighbours import Neighbours
from lib.ann.scan import scan


def exact_search(vectors: ArrayLike, queries: ArrayLike, k: int = 10) -> Neighbours:
    """The true `k` nearest vectors to each query.

    It works in batches, so memory does not grow as queries × vectors.

    >>> found = exact_search([[0, 0], [5, 5], [1, 2]], [1, 1], k=2)
    >>> found.ids, found.distances
    (array([[2, 0]]), array([[1., 2.]]))
    """
    vectors = as_vectors(vectors)
    queries = as_queries(queries, vectors.shape[1])
    found = Neighbours.unfilled(len(queries), k)
    scan(vectors, np.arange(len(vectors)), queries, np.arange(len(queries)), found)
    return found
