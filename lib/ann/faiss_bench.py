"""Build Faiss indexes, and measure their recall, latency and size on this machine."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from time import perf_counter
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib.ann._inputs import Ids, Vectors, as_queries, as_vectors, check_clusters, check_count
from lib.ann.distances import normalise, paired_distances
from lib.ann.exact import exact_search
from lib.ann.neighbours import Neighbours
from lib.ann.recall import ann_recall
from lib.ann.timing import time_queries

FAMILIES = {
    "IndexFlat": "Flat",
    "IndexFlatL2": "Flat",
    "IndexIVFFlat": "IVF",
    "IndexHNSWFlat": "HNSW",
    "IndexIVFPQ": "IVF-PQ",
}
TIMED_QUERIES = 200
TIMED_FLAT_QUERIES = 50  # Flat is slow, and does the same work for every query
TRAINING_PER_LIST = 64
TRAINING_PER_PQ_CENTROID = 32


def require_faiss() -> ModuleType:
    """Return the `faiss` module, or raise an ImportError that says what to do.

    >>> require_faiss().IndexFlatL2(384).d
    384
    """
    try:
        return import_module("faiss")
    except ImportError as error:
        raise ImportError(
            f"Lesson 09 needs Faiss, which could not be imported ({error}). Install it with "
            "`pip install faiss-cpu`, if there is a version for your computer, and restart the "
            "kernel. Every other lesson runs without it."
        ) from None


@dataclass(frozen=True)
class Built:
    """A Faiss index, with its size and the time it took to train and fill."""

    index: Any
    family: str
    nbytes: int
    seconds: float


class FaissBench:
    """Faiss indexes over one set of vectors, each built when it is first needed and then kept.

    An index is named by its Faiss factory string: "Flat", "IVF256,Flat", "HNSW32" or
    "IVF256,PQ48". `metric` is "l2" or "cosine".

    >>> bench = FaissBench([[0, 0], [1, 0], [9, 9], [9, 8]], k=2)
    >>> row = bench.measure("IVF2,Flat", [[1, 1]], nprobe=2)
    >>> row["family"], row["setting"], row["recall"]
    ('IVF', 'nprobe=2', 1.0)
    """

    def __init__(self, vectors: ArrayLike, k: int = 10, metric: str = "l2") -> None:
        if metric not in ("l2", "cosine"):
            raise ValueError(f"metric must be 'l2' or 'cosine', got {metric!r}")
        self._faiss = require_faiss()
        vectors = as_vectors(vectors)
        self.vectors = normalise(vectors) if metric == "cosine" else vectors.copy()
        self.k, self.metric = check_clusters("k", k, len(vectors)), metric
        self._built: dict[str, Built] = {}
        self._truths: dict[tuple[str, bytes], Neighbours] = {}

    def build(self, index: str) -> Built:
        """The index with this factory string."""
        if index not in self._built:
            made = self._untrained(index)
            vectors = self._for_faiss(self.vectors)
            start = perf_counter()
            made.train(vectors)
            made.add(vectors)
            seconds = perf_counter() - start
            nbytes = self._faiss.serialize_index(made).nbytes
            self._built[index] = Built(made, FAMILIES[type(made).__name__], nbytes, seconds)
        return self._built[index]

    def measure(self, index: str, queries: ArrayLike, **settings: int) -> dict[str, Any]:
        """One row of results for an index searched with `nprobe`, `ef_search` or `rescore`.

        Recall is the mean over all the queries, ties counted. Latency is timed on the first few.
        """
        queries = as_queries(queries, self.vectors.shape[1])
        if self.metric == "cosine":
            queries = normalise(queries)
        built = self.build(index)
        searcher = self._searcher(built, settings)
        originals = self.build("Flat").nbytes if settings.get("rescore") else 0

        moved = self._for_faiss(queries)
        _, ids = searcher.search(moved, self.k)
        timed = moved[: TIMED_FLAT_QUERIES if built.family == "Flat" else TIMED_QUERIES]
        with self._one_thread():
            milliseconds = time_queries(lambda query: searcher.search(query, self.k), timed)
        return {
            "family": built.family,
            "index": index,
            "setting": ", ".join(f"{name}={value}" for name, value in settings.items()),
            "recall": self._recall(queries, ids),
            "median_ms": float(np.median(milliseconds)),
            "p95_ms": float(np.percentile(milliseconds, 95)),
            "megabytes": (built.nbytes + originals) / 1e6,
            "build_s": built.seconds,
        }

    def measure_again(self, row: Any, queries: ArrayLike) -> dict[str, Any]:
        """Measure a row's index and setting on other queries: tune on some, confirm on others."""
        pairs = [pair.split("=") for pair in row["setting"].split(", ") if pair]
        return self.measure(row["index"], queries, **{name: int(value) for name, value in pairs})

    def _untrained(self, index: str) -> Any:
        n, dimension = self.vectors.shape
        advice = (
            "use a name like 'Flat', 'IVF256,Flat', 'HNSW32' or 'IVF256,PQ48', where the number "
            f"after PQ divides the {dimension} dimensions"
        )
        try:
            made = self._faiss.index_factory(dimension, index)
        except RuntimeError as error:
            raise ValueError(f"Faiss cannot build {index!r}: {advice}") from error
        family = FAMILIES.get(type(made).__name__)
        if family is None:
            raise ValueError(f"{index!r} is not a kind of index measured here: {advice}")
        if family == "HNSW" and made.hnsw.assign_probas.size() < 2:  # Faiss would crash
            raise ValueError(f"the number after HNSW must be at least 2, got {index!r}")
        if family in ("IVF", "IVF-PQ"):
            check_clusters("nlist", made.nlist, n)
            made.cp.max_points_per_centroid = TRAINING_PER_LIST
            made.cp.min_points_per_centroid = 1  # below this, Faiss prints warnings
        if family == "IVF-PQ":
            if made.pq.ksub > n:
                raise ValueError(f"{index!r} needs {made.pq.ksub} vectors to train, but has {n}")
            made.pq.cp.max_points_per_centroid = TRAINING_PER_PQ_CENTROID
            made.pq.cp.min_points_per_centroid = 1
            made.pq.cp.niter = 10
            made.do_polysemous_training = False  # slow, and for a kind of search we never use
            made.use_precomputed_table = -1  # the table can be larger than all the codes
        return made

    def _searcher(self, built: Built, settings: dict[str, int]) -> Any:
        """The index with these settings, and Faiss's defaults for any left out."""
        allowed = {
            "Flat": [],
            "IVF": ["nprobe"],
            "HNSW": ["ef_search"],
            "IVF-PQ": ["nprobe", "rescore"],
        }[built.family]
        for name, value in settings.items():
            if name not in allowed:
                takes = " and ".join(allowed) or "no settings"
                raise ValueError(f"{built.family} takes {takes}, not {name}")
            check_count(name, value, minimum=0 if name == "rescore" else 1)
        n = len(self.vectors)
        if "nprobe" in allowed:
            built.index.nprobe = int(min(settings.get("nprobe", 1), built.index.nlist))
        if "ef_search" in allowed:
            built.index.hnsw.efSearch = int(min(settings.get("ef_search", 16), n))
        if not settings.get("rescore"):
            return built.index
        rescorer = self._faiss.IndexRefine(built.index, self.build("Flat").index)
        # Faiss's shortlist is k × k_factor, rounded down: the half stops it falling one short.
        rescorer.k_factor = (min(max(settings["rescore"], self.k), n) + 0.5) / self.k
        return rescorer

    def _recall(self, queries: Vectors, ids: Ids) -> float:
        key = (queries.dtype.name, queries.tobytes())
        if key not in self._truths:
            self._truths[key] = exact_search(self.vectors, queries, self.k)
        true = self._truths[key]
        # Faiss's distances may be estimates, so ties are judged on our own.
        distances = [
            paired_distances(self.vectors[i], q) for i, q in zip(ids, queries, strict=True)
        ]
        recalls = ann_recall(
            true.ids, ids, self.k, true_distances=true.distances, found_distances=distances
        )
        return float(recalls.mean())

    def _for_faiss(self, vectors: Vectors) -> Vectors:
        """Faiss works in float32, which is accurate only near the origin: move the data there."""
        moved: Vectors = (vectors - self.vectors[0]).astype(np.float32, copy=False)
        return moved

    @contextmanager
    def _one_thread(self) -> Iterator[None]:
        threads = self._faiss.omp_get_max_threads()
        self._faiss.omp_set_num_threads(1)
        try:
            yield
        finally:
            self._faiss.omp_set_num_threads(threads)
