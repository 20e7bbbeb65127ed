import pytest

from lib.ann import ann_recall


@pytest.mark.parametrize(
    ("true", "found", "k", "expected"),
    [
        ([4, 9, 2], [4, -1, -1], 3, 1 / 3),
        ([3, 6, 1, 8], [7, 3, 5, 0], 4, 0.25),
        ([1, 4], [1, 6], 2, 0.5),
        ([1, 4], [1, 1], 2, 0.5),
        ([1, -1], [1, -1], 2, 0.5),
        ([1, 4, 7], [7, 4, 1], 2, 0.5),
        ([1, 4], [4], 2, 0.5),
        ([1, 4], [], 2, 0),
    ],
)
def test_by_id(true, found, k, expected):
    assert ann_recall([true], [found], k).tolist() == [expected]


def test_each_query_is_scored_against_its_own_neighbours():
    assert ann_recall([[1, 2], [3, 4]], [[2, 1], [1, 2]], k=2).tolist() == [1, 0]


@pytest.mark.parametrize(
    ("found", "distances", "expected"),
    [([1, 6], [1, 2], 1), ([1, 6], [1, 3], 0.5), ([6, 6], [2, 2], 0.5), ([1, -1], [1, 2], 0.5)],
)
def test_a_tie_at_the_kth_distance_counts(found, distances, expected):
    recall = ann_recall([1, 4, 7], found, 2, true_distances=[1, 2, 3], found_distances=distances)
    assert recall.tolist() == [expected]


@pytest.mark.parametrize(
    ("found", "options", "error", "message"),
    [
        ([[1, 2], [1, 2]], {"k": 2}, ValueError, "1 queries, but found_ids has 2"),
        ([1, 2], {"k": 3}, ValueError, "only 2 neighbours"),
        ([1, 2], {"k": 0}, ValueError, "at least 1"),
        ([0.5, 1.5], {"k": 2}, TypeError, "are these distances"),
        ({1, 2}, {"k": 2}, TypeError, "got set"),
        ([1, 2], {"k": 2, "true_distances": [1, 2]}, ValueError, "found_distances is missing"),
        ([1, 2], {"k": 2, "true_distances": [1], "found_distances": [1]}, ValueError, "shape"),
    ],
)
def test_bad_input(found, options, error, message):
    with pytest.raises(error, match=message):
        ann_recall([1, 2], found, **options)
