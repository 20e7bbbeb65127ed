"""At equal parameters, each index comes within 0.03 of Faiss's Recall@10 on WordNet vectors."""

import pytest

from lib.ann import HNSWIndex, IVFIndex, PQIndex, ann_recall, exact_search
from lib.datasets import wordnet


def load(n, n_queries):
    data = wordnet(n)
    queries = data.queries[:n_queries]
    true = exact_search(data.vectors, queries).ids
    return data.vectors, queries, lambda ids: ann_recall(true, ids).mean()


def test_ivf(faiss):
    vectors, queries, recall = load(10_000, 1000)
    ours, theirs = IVFIndex(vectors, nlist=64), faiss.index_factory(384, "IVF64,Flat")
    theirs.train(vectors)
    theirs.add(vectors)
    for theirs.nprobe in (1, 4, 16):
        expected = recall(theirs.search(queries, 10)[1])
        found = ours.search(queries, nprobe=theirs.nprobe)
        assert recall(found.ids) == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize("m", [8, 16])
def test_hnsw(faiss, m):
    vectors, queries, recall = load(1500, 300)
    ours, theirs = HNSWIndex(vectors, m, ef_construction=100), faiss.IndexHNSWFlat(384, m)
    theirs.hnsw.efConstruction = 100
    theirs.add(vectors)
    for theirs.hnsw.efSearch in (10, 32, 64):
        expected = recall(theirs.search(queries, 10)[1])
        found = ours.search(queries, ef_search=theirs.hnsw.efSearch)
        assert recall(found.ids) == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize(("m", "n"), [(8, 10_000), (48, 2000)])
def test_pq(faiss, m, n):
    vectors, queries, recall = load(n, 500)
    ours, theirs = PQIndex(vectors, m), faiss.IndexRefineFlat(faiss.IndexPQ(384, m, 8))
    faiss.downcast_index(theirs.base_index).pq.cp.min_points_per_centroid = 1
    theirs.train(vectors)
    theirs.add(vectors)
    for rescore, theirs.k_factor in ((0, 1), (40, 4)):
        expected = recall(theirs.search(queries, 10)[1])
        found = ours.search(queries, rescore=rescore)
        assert recall(found.ids) == pytest.approx(expected, abs=0.03)
