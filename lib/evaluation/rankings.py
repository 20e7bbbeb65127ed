"""From scores to an order."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lib.evaluation.inputs import Results, Run, results_by_query
from lib.formats.ids import as_id, as_ids
from lib.metrics._inputs import choose

# Whether equal scores put the higher id first; None leaves them in the order given.
TIES = {"id-descending": True, "id-ascending": False, "as-given": None}


def rank_order(results: Results, ties: str) -> NDArray[np.intp]:
    """The places of one query's results, from the highest score to the lowest.

    >>> rank_order(Results("q", ["a", "b", "c"], np.array([1, 5, 1])), "id-descending").tolist()
    [1, 2, 0]
    """
    descending = choose("ties", ties, TIES)
    _, docs, scores = results
    order = np.argsort(-scores, kind="stable")
    ranked = scores[order]
    same = ranked[1:] == ranked[:-1]
    if descending is not None and same.any():
        # Comparing text is slow, so only the tied results are sorted by id.
        tied = np.append(same, False) | np.append(False, same)
        by_id = np.array(sorted(order[tied].tolist(), key=docs.__getitem__, reverse=descending))
        order[tied] = by_id[np.argsort(-scores[by_id], kind="stable")]
    return order


def as_rankings(run: Run, *, ties: str = "id-descending") -> dict[str, list[str]]:
    """Any run as `{query: [docs in rank order]}`, in the order that `evaluate` scores.

    >>> as_rankings({"q": {"a": 0.2, "b": 0.9}})
    {'q': ['b', 'a']}
    """
    return {
        results.query: [results.docs[place] for place in rank_order(results, ties).tolist()]
        for results in results_by_query(run)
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
