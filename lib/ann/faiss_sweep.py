"""Measure each family of Faiss index over a range of its settings."""

from math import log2

import pandas as pd
from numpy.typing import ArrayLike

from lib.ann.faiss_bench import FaissBench
from lib.ann.progress import Progress, no_progress


def sweep(
    vectors: ArrayLike,
    queries: ArrayLike,
    k: int = 10,
    metric: str = "l2",
    *,
    progress: Progress = no_progress,
) -> pd.DataFrame:
    """A row of recall, latency, size and build time for each entry of `settings_grid`.

    >>> sweep([[0, 0], [1, 0], [9, 9], [9, 8]], [[1, 1]], k=2)["family"].unique().tolist()
    ['Flat', 'IVF', 'HNSW']
    """
    bench = FaissBench(vectors, k, metric)
    n, dimension = bench.vectors.shape
    grid = progress(settings_grid(n, dimension, k), "Measuring indexes")
    return pd.DataFrame([bench.measure(index, queries, **settings) for index, settings in grid])


def settings_grid(n: int, dimension: int, k: int = 10) -> list[tuple[str, dict[str, int]]]:
    """Factory strings and settings worth trying on `n` vectors. IVF-PQ needs at least 256.

    >>> settings_grid(50_000, 384)[-1]
    ('IVF256,PQ48', {'nprobe': 64, 'rescore': 100})
    """
    nlist = 2 ** round(log2(n) / 2)  # the power of 2 nearest to √n
    nprobes = [2**power for power in range(8) if 2**power <= nlist]
    # A byte for every 8 dimensions, or the nearest to that which divides the vector evenly.
    divisors = [m for m in range(1, dimension + 1) if dimension % m == 0]
    code_size = min(divisors, key=lambda m: abs(log2(8 * m / dimension)))

    grid: list[tuple[str, dict[str, int]]] = [("Flat", {})]
    grid += [(f"IVF{nlist},Flat", {"nprobe": nprobe}) for nprobe in nprobes]
    beams = [k] + [2**power for power in range(20) if k < 2**power <= max(256, 8 * k)]
    grid += [(f"HNSW{m}", {"ef_search": ef}) for m in (8, 32) for ef in beams]
    if n >= 256:
        grid += [
            (f"IVF{nlist},PQ{code_size}", {"nprobe": nprobe, "rescore": rescore})
            for nprobe in sorted({min(nprobe, nlist) for nprobe in (4, 16, 64)})
            for rescore in (0, 4 * k, 10 * k)
        ]
    return grid
