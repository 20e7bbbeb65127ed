import numpy as np
import pytest
from scipy.spatial.distance import cdist

from lib.ann import PQIndex

SQUARE = np.array([[0, 0], [2, 10], [10, 2], [12, 12]], dtype=np.float32)


def test_by_hand():
    index = PQIndex(SQUARE, m=2, n_centroids=2)
    assert index.decode(range(4)).tolist() == [[1, 1], [1, 11], [11, 1], [11, 11]]
    assert np.sort(index.distance_table([3, 7])).tolist() == [[4, 64], [16, 36]]
    found = index.search([3, 7], k=5)
    assert found.ids.tolist() == [[1, 0, 3, 2, -1]]
    assert found.distances.tolist() == [[20, 40, 80, 100, np.inf]]
    assert index.search([3, 7], k=1, rescore=3).computations.tolist() == [2 + 4 + 3]
    assert (index.codes.dtype, index.nbytes) == (np.uint8, 8 + 16)


def test_estimates_are_distances_to_decoded_vectors_and_only_the_shortlist_is_rescored(points):
    vectors, queries = points
    index = PQIndex(vectors, m=3, n_centroids=16)
    estimates = cdist(queries, index.decode(range(300)), "sqeuclidean")
    shortlist = index.search(queries, k=20)
    np.testing.assert_allclose(shortlist.distances, np.sort(estimates)[:, :20], rtol=1e-12)
    true = np.take_along_axis(cdist(queries, vectors, "sqeuclidean"), shortlist.ids, axis=1)
    rescored = index.search(queries, k=5, rescore=20)
    np.testing.assert_allclose(rescored.distances, np.sort(true)[:, :5], rtol=1e-12)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"m": 3}, "m=3 does not divide 2 dimensions; try one of 1, 2"),
        ({"m": 2}, "only 4 vectors: lower n_centroids"),
        ({"m": 2, "n_centroids": 257}, "at most 256"),
    ],
)
def test_bad_settings(options, message):
    with pytest.raises(ValueError, match=message):
        PQIndex(SQUARE, **options)


def test_an_unfilled_slot_cannot_be_decoded():
    with pytest.raises(ValueError, match="from 0 to 3, got -1"):
        PQIndex(SQUARE, m=2, n_centroids=2).decode([-1])
