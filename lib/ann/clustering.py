"""k-means: find a few centroids that stand for many vectors. IVF and PQ both rest on it."""

import numpy as np
from numpy.typing import ArrayLike

from lib.ann._inputs import Floats, Ids, Vectors, as_vectors, check_clusters
from lib.ann.distances import paired_distances
from lib.ann.progress import Progress, no_progress

ROUNDS = 10
SAMPLE_PER_CLUSTER = 256  # more vectors than this hardly move a centroid
BATCH = 512


def kmeans(
    vectors: ArrayLike, n_clusters: int, seed: int = 0, *, progress: Progress = no_progress
) -> Vectors:
    """Centroids for `n_clusters` groups of nearby vectors, one per row.

    Start from randomly chosen vectors. Then repeat: give each vector to its nearest centroid,
    and move each centroid to the mean of its vectors.

    >>> sorted(kmeans([[0], [1], [10], [11]], 2).tolist())
    [[0.5], [10.5]]
    """
    vectors = as_vectors(vectors)
    n_clusters = check_clusters("n_clusters", n_clusters, len(vectors))
    shuffled = np.random.default_rng(seed).permutation(len(vectors))
    sample = vectors[shuffled[: SAMPLE_PER_CLUSTER * n_clusters]]
    columns = sample.T.copy()
    step = _rounding_step(sample)

    centroids = sample[:n_clusters].astype(np.float64)
    for _ in progress(range(ROUNDS), "Clustering"):
        nearest = nearest_centroid(sample, centroids)
        sizes = np.bincount(nearest, minlength=n_clusters)
        sums = np.column_stack([np.bincount(nearest, column, n_clusters) for column in columns])
        means: Floats = sums / np.maximum(sizes, 1)[:, None]
        centroids = np.round(means / step) * step if step else means
        if len(empty := np.flatnonzero(sizes == 0)):
            # A centroid with no vectors starts again at one that is badly served.
            errors = paired_distances(sample, centroids[nearest])
            centroids[empty] = sample[np.argsort(-errors, kind="stable")[: len(empty)]]
    return centroids.astype(vectors.dtype)


def nearest_centroid(vectors: Vectors, centroids: Vectors) -> Ids:
    """The number of each vector's nearest centroid; the lowest number wins a tie.

    >>> nearest_centroid(np.array([[1.0], [9.0]]), np.array([[10.0], [0.0]]))
    array([1, 0])
    """
    # As in squared_distances, but |v|² is the same for every centroid, so it can be left out.
    # What remains, -2 v·c + |c|², is the product of (v, 1) and (-2c, |c|²).
    origin = centroids[0].astype(np.float64)
    moved = centroids - origin
    weights = np.vstack([-2 * moved.T, np.vecdot(moved, moved)])
    nearest = []
    for start in range(0, len(vectors), BATCH):
        batch = vectors[start : start + BATCH] - origin
        nearest.append((np.column_stack([batch, np.ones(len(batch))]) @ weights).argmin(axis=1))
    return np.concatenate(nearest)


def _rounding_step(vectors: Vectors) -> float | None:
    """For whole-number vectors, the fraction to round centroids to, such as 1/256.

    Distances to such centroids are exact in float64, so every processor finds the same clusters.
    """
    if not np.array_equal(vectors, np.round(vectors)):
        return None
    return 2.0 ** min(0, int(np.ptp(vectors)).bit_length() - 16)
