"""The retrievers behind the stored runs, and the file they are stored in."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from lib.locations import DATA
from tools.build_data.files import write_lines

DEPTH = 100
K1, B = 1.2, 0.75
RRF_K = 60
SCORE_DECIMALS = 6

Ranking = list[tuple[str, float]]


def bm25(queries: Sequence[str], texts: Sequence[str]) -> NDArray[np.float64]:
    """Lucene's BM25 for every query and text, with no stemming and no stop words."""
    counts = [Counter(_words(text)) for text in texts]
    lengths = np.array([count.total() for count in counts])
    saturation = K1 * (1 - B + B * lengths / lengths.mean())
    scores = np.zeros((len(queries), len(texts)))
    for row, query in enumerate(queries):
        for word in _words(query):
            frequency = np.array([count[word] for count in counts])
            n_with_word = np.count_nonzero(frequency)
            idf = math.log(1 + (len(texts) - n_with_word + 0.5) / (n_with_word + 0.5))
            scores[row] += idf * frequency / (frequency + saturation)
    return scores


def squared_distances(queries: NDArray[np.int8], vectors: NDArray[np.int8]) -> NDArray[np.float64]:
    """Squared Euclidean distances, exact because float64 holds every sum."""
    q, v = queries.astype(np.float64), vectors.astype(np.float64)
    return np.asarray((q**2).sum(axis=1)[:, None] - 2 * q @ v.T + (v**2).sum(axis=1))


def fuse(*rankings: Ranking) -> dict[str, float]:
    """Reciprocal rank fusion: a document earns 1 / (60 + rank) from each ranking."""
    scores: dict[str, float] = defaultdict(float)
    for ranking in rankings:
        for rank, (doc_id, _) in enumerate(ranking, start=1):
            scores[doc_id] += 1 / (RRF_K + rank)
    return scores


def top(scores: Mapping[str, float]) -> Ranking:
    """The best documents. Ties go by id, which is also the order of the document rows."""
    return sorted(scores.items(), key=lambda item: (-item[1], item[0]))[:DEPTH]


def write_run(name: str, run: Mapping[str, Ranking]) -> None:
    """Write a TREC run whose scores fall strictly, so that every tool reads the same order."""
    lines = []
    for query_id, ranking in run.items():
        previous = math.inf
        for rank, (doc_id, score) in enumerate(ranking, start=1):
            # trec_eval keeps scores as float32, so the step must survive that rounding.
            step = max(10**-SCORE_DECIMALS, 2 * float(np.spacing(np.float32(abs(score)))))
            previous = round(min(score, previous - step), SCORE_DECIMALS)
            lines.append(f"{query_id} Q0 {doc_id} {rank} {previous:.{SCORE_DECIMALS}f} {name}")
    write_lines(DATA / "help" / f"{name}.run.gz", lines)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())
