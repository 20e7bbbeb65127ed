"""Given our centroids, codebooks or graph, Faiss's own search finds what ours finds.

The comparison of recalls allows for the luck of training. This one needs no such allowance.
"""

import numpy as np
import pytest

from lib.ann import HNSWIndex, IVFIndex, PQIndex
from lib.datasets import wordnet


@pytest.fixture(scope="module")
def words():
    return wordnet(1000)


def ivf_in_faiss(faiss, ours):
    centroids = faiss.IndexFlatL2(384)
    centroids.add(ours.centroids)
    theirs = faiss.IndexIVFFlat(centroids, 384, ours.nlist)
    theirs.add(ours.vectors)
    return theirs


def pq_in_faiss(faiss, ours):
    theirs = faiss.IndexPQ(384, ours.m, 8)
    faiss.copy_array_to_vector(ours.codebooks.ravel(), theirs.pq.centroids)
    theirs.is_trained = True
    theirs.add(ours.vectors)
    return theirs


def hnsw_in_faiss(faiss, ours):
    """Faiss keeps every node's links in one array, layer after layer, padded with -1."""
    theirs = faiss.IndexHNSWFlat(384, ours.m)
    theirs.storage.add(ours.vectors)
    theirs.ntotal = len(ours.vectors)
    levels, offsets, links = [], [0], []
    for node in range(theirs.ntotal):
        own = [layer[node] for layer in ours.layers if node in layer]
        for number, neighbours in enumerate(own):
            links += neighbours + [-1] * (theirs.hnsw.nb_neighbors(number) - len(neighbours))
        levels.append(len(own))
        offsets.append(len(links))
    faiss.copy_array_to_vector(np.array(levels, np.int32), theirs.hnsw.levels)
    faiss.copy_array_to_vector(np.array(offsets, np.uint64), theirs.hnsw.offsets)
    faiss.copy_array_to_vector(np.array(links, np.int32), theirs.hnsw.neighbors)
    theirs.hnsw.entry_point, theirs.hnsw.max_level = ours.entry_point, len(ours.layers) - 1
    return theirs


def test_ivf(faiss, words):
    ours = IVFIndex(words.vectors, nlist=20)
    theirs = ivf_in_faiss(faiss, ours)
    for theirs.nprobe in (1, 3):
        found = ours.search(words.queries[:100], nprobe=theirs.nprobe)
        distances, ids = theirs.search(words.queries[:100], 10)
        distances[ids < 0] = np.inf  # Faiss fills an empty place with the largest float.
        np.testing.assert_array_equal(found.distances, distances)


def test_pq(faiss, words):
    ours = PQIndex(words.vectors, m=8)
    distances, _ = pq_in_faiss(faiss, ours).search(words.queries[:100], 10)
    np.testing.assert_allclose(ours.search(words.queries[:100]).distances, distances, rtol=1e-5)


def test_hnsw(faiss, words):
    ours = HNSWIndex(words.vectors, m=4, ef_construction=20)
    theirs = hnsw_in_faiss(faiss, ours)
    for theirs.hnsw.efSearch in (10, 40):
        found = ours.search(words.queries[:100], ef_search=theirs.hnsw.efSearch)
        np.testing.assert_array_equal(found.distances, theirs.search(words.queries[:100], 10)[0])
