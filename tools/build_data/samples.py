"""Build data/sample/: a cut of the help collection, in the CSV files a team might keep."""

import csv
import random
from collections.abc import Iterable, Sequence

from lib.datasets import help_collection
from lib.locations import DATA

N_QUERIES = 40
DEPTH = 20


def build() -> None:
    """Write the judgements, and the results before and after a change of retriever."""
    collection = help_collection()
    query_ids = sorted(random.Random(0).sample(list(collection.queries), N_QUERIES))
    judgements = (
        (query_id, collection.queries[query_id], doc_id, grade)
        for query_id in query_ids
        for doc_id, grade in collection.qrels[query_id].items()
    )
    _write_csv("judgements.csv", ["query_id", "query", "doc_id", "grade"], judgements)
    for name, run_name in {"before.csv": "bm25", "after.csv": "fused"}.items():
        scores = collection.scores(run_name)
        results = (
            (query_id, doc_id, score)
            for query_id in query_ids
            for doc_id, score in list(scores[query_id].items())[:DEPTH]
        )
        _write_csv(name, ["query_id", "doc_id", "score"], results)


def _write_csv(name: str, header: list[str], rows: Iterable[Sequence[object]]) -> None:
    with (DATA / "sample" / name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])
