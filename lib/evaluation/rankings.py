"""From scores to an order."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lib.evaluation.inputs import Results, Rows, Run, as_results
from lib.formats.ids import as_id, as_ids
from lib.metrics._inputs import Floats, choose

# How Arrow is to sort equal scores. With no further key it leaves them in the order given.
TIES = {
    "id-descending": [("doc", "descending")],
    "id-ascending": [("doc", "ascending")],
    "as-given": [],
}


def in_rank_order(results: Results, rows: Rows, ties: str) -> Rows:
    """Some rows of one query, from the highest score to the lowest.

    >>> results = as_results({"q": {"a": 1, "b": 5, "c": 1}})
    >>> in_rank_order(results, results.rows["q"], "id-descending").tolist()
    [1, 2, 0]
    """
    table = pa.record_batch({"score": results.scores[rows], "doc": results.docs.take(rows)})
    order = pc.sort_indices(table, [("score", "descending"), *choose("ties", ties, TIES)])
    return rows.take(np.asarray(order, np.intp))


def ranked_grades(results: Results, rows: Rows, grade_of: dict[int, float], ties: str) -> Floats:
    """One query's grades in rank order, given those of its judged rows; NaN for the others.

    Few results are judged, so only they are placed, each below all the higher scores.

    >>> results = as_results({"q": {"a": 1, "b": 5, "c": 1}})
    >>> ranked_grades(results, results.rows["q"], {0: 3.0}, "id-descending").tolist()
    [nan, nan, 3.0]
    """
    scores = results.scores[rows]
    ordered = np.sort(-scores)  # Negated, since numpy sorts and searches upwards.
    placed = np.fromiter(grade_of, np.intp)
    own = -results.scores[placed]
    places = ordered.searchsorted(own)
    if np.count_nonzero(ordered.searchsorted(own, "right") - places > 1):
        # A judged result is tied, so its rivals are placed too, one after another.
        placed = in_rank_order(results, rows[np.isin(scores, -own)], ties)
        own = -results.scores[placed]
        places = ordered.searchsorted(own) + np.arange(len(own)) - own.searchsorted(own)
    grades = np.full(len(rows), np.nan)
    grades[places] = [grade_of.get(row, np.nan) for row in placed.tolist()]
    return grades


def as_rankings(run: Run, *, ties: str = "id-descending") -> dict[str, list[str]]:
    """Any run as `{query: [docs in rank order]}`, in the order that `evaluate` scores.

    >>> as_rankings({"q": {"a": 0.2, "b": 0.9}})
    {'q': ['b', 'a']}
    """
    results = as_results(run)
    return {
        query: results.docs.take(in_rank_order(results, rows, ties)).to_pylist()
        for query, rows in results.rows.items()
    }


def best_chunk_per_document(
    run: Run, document_of: Callable[[str], Any] | Mapping[Any, Any]
) -> dict[str, list[str]]:
    """Turn a run over chunks into a run over documents, each at its best chunk's place.

    `document_of` is a dict from chunk id to document id, or a function of the chunk id as text.

    >>> best_chunk_per_document({"q": ["b#2", "a#1", "b#1"]}, lambda chunk: chunk.split("#")[0])
    {'q': ['b', 'a']}
    """
    if hasattr(document_of, "items"):
        document_of = {as_id(chunk): doc for chunk, doc in document_of.items()}.get
    if not callable(document_of):
        raise TypeError("document_of must be a function or a dict from chunk to document")
    rankings = {}
    for query, chunks in as_rankings(run).items():
        docs = [document_of(chunk) for chunk in chunks]
        if None in docs:
            raise ValueError(f"document_of has no document for chunk {chunks[docs.index(None)]!r}")
        rankings[query] = list(dict.fromkeys(as_ids(docs)))
    return rankings
