"""From scores to an order."""

import warnings

import pyarrow as pa
import pyarrow.compute as pc

from lib.evaluation.inputs import NO_ROWS, Run, as_results
from lib.evaluation.pairs import Pairs
from lib.metrics._inputs import choose

# How to sort equal scores. With no further key, they stay in the order given.
TIES = {
    "id-descending": [("doc", "descending")],
    "id-ascending": [("doc", "ascending")],
    "as-given": [],
}


def ranked_docs(results: Pairs, query: str, ties: str) -> pa.Array:
    """One query's documents, from the highest score to the lowest."""
    docs = results.docs_of.get(query, results.docs[:0]).combine_chunks()
    scores = results.numbers[results.rows.get(query, NO_ROWS)]
    table = pa.record_batch({"score": scores, "doc": docs})
    order = pc.sort_indices(table, [("score", "descending"), *choose("ties", ties, TIES)])
    return docs.take(order)


def as_rankings(run: Run, *, ties: str = "id-descending") -> dict[str, list[str]]:
    """Any run as `{query: [docs in rank order]}`, in the order that `evaluate` scores.

    >>> as_rankings({"q": {"a": 0.2, "b": 0.9}})
    {'q': ['b', 'a']}
    """
    results, notes = as_results(run)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return {query: ranked_docs(results, query, ties).to_pylist() for query in results.rows}
