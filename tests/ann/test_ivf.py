import numpy as np
import pytest
from scipy.spatial.distance import cdist

from lib.ann import IVFIndex, kmeans


def test_search_looks_in_the_nearest_lists_and_nowhere_else(points):
    vectors, queries = points
    index = IVFIndex(vectors, nlist=8)
    to_centroids = cdist(vectors, index.centroids)
    np.testing.assert_allclose(to_centroids[range(300), index.assignments], to_centroids.min(1))
    probed = np.argsort(cdist(queries, index.centroids), kind="stable")[:, :3]
    np.testing.assert_array_equal(index.nearest_lists(queries, 3), probed)

    found = index.search(queries, k=3, nprobe=3)
    for row, query in enumerate(queries):
        ids = np.flatnonzero(np.isin(index.assignments, probed[row]))
        order = np.argsort(cdist([query], vectors[ids])[0], kind="stable")
        assert found.ids[row].tolist() == ids[order[:3]].tolist()
        assert found.computations[row] == 8 + len(ids)


def test_size():
    assert IVFIndex(np.eye(10, dtype=np.float32), nlist=2).nbytes == 400 + 80 + 80


def test_centroids_of_whole_numbers_are_means_on_a_fine_binary_grid():
    # Values spanning 8 bits leave 8 for the fraction: 256 / 3 is nearest to 21845 / 256.
    assert kmeans([[0], [1], [255]], 1).tolist() == [[21845 / 256]]
    assert kmeans([[0], [0], [1]], 1)[0, 0] == pytest.approx(1 / 3, abs=1e-4)
    assert kmeans([[0.1], [0.2], [0.6]], 1)[0, 0] == pytest.approx(0.3, abs=1e-15)


def test_an_empty_cluster_starts_again():
    assert sorted(kmeans([[0]] * 50 + [[7], [20]], 3).tolist()) == [[0], [7], [20]]


def test_bad_settings():
    with pytest.raises(ValueError, match="nlist is 256, but there are only 3 vectors"):
        IVFIndex(np.eye(3))
    with pytest.raises(ValueError, match="nprobe must be at least 1"):
        IVFIndex(np.eye(3), 2).search([1, 0, 0], nprobe=0)
