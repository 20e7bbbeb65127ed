from itertools import pairwise

import numpy as np
import pytest

from lib.ann import HNSWIndex, Step, beam, beam_search, hnsw

POINTS = [[5], [8], [1], [9]]
GRAPH = {0: [1, 3], 1: [0, 2], 2: [1], 3: [0]}


@pytest.fixture(scope="module")
def index():
    return HNSWIndex(np.random.default_rng(0).random((600, 6)), m=4, ef_construction=20)


def test_greedy_search_gets_stuck():
    assert beam_search(POINTS, GRAPH, [0], 0, ef=1) == [Step(0, 0, [0], [0, 1, 3], 3)]


def test_a_wider_beam_escapes():
    assert beam_search(POINTS, GRAPH, [0], 0, ef=2) == [
        Step(0, 0, [0, 1], [0, 1, 3], 3),
        Step(0, 1, [2, 0], [0, 1, 2, 3], 4),
        Step(0, 2, [2, 0], [0, 1, 2, 3], 4),
    ]


def test_the_heuristic_prefers_a_new_direction_to_a_nearer_node():
    assert HNSWIndex([[1], [2], [-5], [0]], m=2).layers[0][3] == [0, 2]


def test_a_duplicate_vector_does_not_hide_the_other_candidates():
    # Node 1 is exactly as far from node 2 as from its twin, node 0, so it is not dropped.
    assert HNSWIndex([[0], [5], [0]], m=2).layers[0][2] == [0, 1]


def test_a_node_with_too_many_links_chooses_again_by_the_heuristic():
    # All five link back to node 0, which has room for four. Its only way left must survive.
    line = [[0], [-100], [16], [8], [4], [2]]
    assert HNSWIndex(line[:5], m=2).layers[0][0] == [1, 2, 3, 4]
    assert HNSWIndex(line, m=2).layers[0][0] == [5, 1]


def test_layers_thin_out_and_links_are_limited(index):
    assert list(index.layers[0]) == list(range(600))
    assert 110 < len(index.layers[1]) < 190  # 600 / m, within four standard deviations
    assert all(set(upper) <= set(lower) for lower, upper in pairwise(index.layers))
    assert index.entry_point in index.layers[-1]
    assert [max(map(len, graph.values())) for graph in index.layers[:2]] == [8, 4]
    for graph in index.layers:
        for node, links in graph.items():
            assert len(set(links) & set(graph) - {node}) == len(links)


def test_a_trace_goes_down_the_layers_and_ends_at_the_search_result(index):
    query = np.full(6, 0.3)
    steps, found = index.trace(query, 12), index.search(query, k=12, ef_search=1)
    assert (steps[0].layer, steps[0].current) == (len(index.layers) - 1, index.entry_point)
    assert all(len(step.beam) == 1 for step in steps if step.layer)
    assert all(b.current == a.beam[0] for a, b in pairwise(steps) if a.layer != b.layer)
    assert (steps[-1].layer, steps[-1].beam) == (0, found.ids[0].tolist())
    assert steps[-1].computations == found.computations[0] < 200


def test_every_distance_is_counted(monkeypatch):
    measured, real = [], beam.paired_distances
    for module in (beam, hnsw):
        monkeypatch.setattr(
            module, "paired_distances", lambda a, b: measured.append(len(a)) or real(a, b)
        )
    index = HNSWIndex(np.random.default_rng(0).random((100, 6)), m=2)
    assert index.build_computations == sum(measured)
    measured.clear()
    assert index.search(np.zeros(6)).computations.tolist() == [sum(measured)]


@pytest.mark.parametrize(
    ("graph", "start", "message"),
    [(GRAPH, 7, "not a node"), ({0: [1]}, 0, "links to 1"), ({0: [], 4: []}, 0, "4 vectors")],
)
def test_bad_graphs(graph, start, message):
    with pytest.raises(ValueError, match=message):
        beam_search(POINTS, graph, [0], start, ef=1)


def test_bad_settings(index):
    with pytest.raises(ValueError, match="m must be at least 2"):
        HNSWIndex(POINTS, m=1)
    with pytest.raises(ValueError, match="expected one query, got 2"):
        index.trace(np.zeros((2, 6)))
