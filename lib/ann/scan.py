"""The inner loop of exact search and IVF: compare queries with vectors, and keep the nearest.

A float32 matrix product estimates all the distances very quickly, but it rounds, and each
processor rounds differently. So it only rules out vectors that are clearly too far away. The few
that are left are measured properly, and those measurements alone decide the result.
"""

import numpy as np

from lib.ann._inputs import Floats, Ids, Vectors
from lib.ann.distances import paired_distances
from lib.ann.neighbours import Neighbours

# Working on this many at a time bounds the memory needed.
QUERY_BATCH = 1024
VECTOR_BATCH = 2048
PAIR_BATCH = 256


def scan(vectors: Vectors, ids: Ids, queries: Vectors, rows: Ids, found: Neighbours) -> None:
    """Compare `queries[rows]` with `vectors[ids]`, and update those rows of `found`.

    >>> found = Neighbours.unfilled(1, k=1)
    >>> points, query = np.array([[0.0], [5.0], [9.0]]), np.array([[1.0]])
    >>> scan(points, np.array([1, 2]), query, np.array([0]), found)
    >>> found.ids, found.computations
    (array([[1]]), array([2]))
    """
    for some_rows in _batches(rows, QUERY_BATCH):
        batch = queries[some_rows]
        for some_ids in _batches(ids, VECTOR_BATCH):
            i, j = _close_pairs(batch, vectors[some_ids], found.distances[some_rows])
            if len(i):
                pairs = zip(_batches(i, PAIR_BATCH), _batches(j, PAIR_BATCH), strict=True)
                distances = [paired_distances(batch[a], vectors[some_ids[b]]) for a, b in pairs]
                _keep_nearest(found, some_rows[i], some_ids[j], np.concatenate(distances))
    found.computations[rows] += len(ids)


def _close_pairs(queries: Vectors, vectors: Vectors, best: Floats) -> tuple[Ids, Ids]:
    """The (query, vector) pairs that might get into the k `best` distances so far."""
    origin = vectors[0]  # rounding errors are smaller near the origin
    q = (queries - origin).astype(np.float32, copy=False)
    v = (vectors - origin).astype(np.float32, copy=False)
    q_squared, v_squared = np.vecdot(q, q), np.vecdot(v, v)
    # |q - v|² = |q|² - 2 q·v + |v|². The first term is left out here, and out of the limit.
    estimates = -2 * q @ v.T
    estimates += v_squared

    float32 = np.finfo(np.float32)
    worst_error = (q.shape[1] + 8) * (float32.eps * (q_squared + v_squared.max()) + float32.tiny)
    limit = best[:, -1] - q_squared
    k, unfilled = best.shape[1], np.isinf(limit)
    if k <= len(v):  # a query with no k-th best yet takes its limit from this batch
        limit[unfilled] = np.partition(estimates[unfilled], k - 1)[:, k - 1]
    close = estimates <= (limit + 2 * worst_error).astype(np.float32)[:, None]
    return np.divmod(np.flatnonzero(close), len(v))


def _keep_nearest(found: Neighbours, rows: Ids, ids: Ids, distances: Floats) -> None:
    """Merge newly measured pairs into `found`."""
    k, changed = found.ids.shape[1], np.unique(rows)
    rows = np.append(changed.repeat(k), rows)
    ids = np.append(found.ids[changed], ids)
    distances = np.append(found.distances[changed], distances)
    order = np.lexsort((ids, distances, rows))  # by query, then by distance, then by id
    first_k = order[np.searchsorted(rows[order], changed)[:, None] + np.arange(k)]
    found.ids[changed], found.distances[changed] = ids[first_k], distances[first_k]


def _batches(items: Ids, size: int) -> list[Ids]:
    return [items[start : start + size] for start in range(0, len(items), size)]
