"""Every metric for every query."""

import warnings
from collections.abc import Iterable

import numpy as np
import pandas as pd

from lib.evaluation.fit import misfits
from lib.evaluation.inputs import (
    Judgements,
    Qrels,
    Results,
    Run,
    as_column,
    as_judgements,
    as_results,
)
from lib.evaluation.names import JudgedRanking, Scorer, parse_metrics
from lib.evaluation.rankings import TIES, ranked_grades
from lib.formats.fingerprints import fingerprints, is_among
from lib.metrics._inputs import choose


def evaluate(
    qrels: Qrels,
    run: Run,
    metrics: str | Iterable[str],
    *,
    missing: str = "zero",
    no_relevant: str = "zero",
    ties: str = "id-descending",
    unjudged: str = "irrelevant",
) -> pd.DataFrame:
    """Score a run: a row for each judged query and a column for each metric.

    `qrels` is a DataFrame, `{query: {doc: grade}}` or `{query: [relevant docs]}`.
    `run` is a DataFrame, `{query: {doc: score}}` or `{query: [docs in rank order]}`.

    - `missing`: a judged query that the run lacks scores `"zero"`, or `"skip"` leaves it out.
    - `no_relevant`: the same choice for a query with no grade of 1 or more.
    - `ties`: equal scores are ordered `"id-descending"`, `"id-ascending"` or `"as-given"`.
    - `unjudged`: a result without a judgement is `"irrelevant"`, or `"skip"` takes it out of
      the ranking, along with any negative grade, as `trec_eval -J` does.

    >>> scores = evaluate({"q1": ["a"], "q2": ["c"]}, {"q1": ["a"], "q2": ["b", "c"]}, ["RR"])
    >>> scores["RR"].to_dict()
    {'q1': 1.0, 'q2': 0.5}
    """
    table, notes = score_run(
        as_judgements(qrels),
        run,
        parse_metrics(metrics),
        skip_missing=choose("missing", missing, {"zero": False, "skip": True}),
        skip_no_relevant=choose("no_relevant", no_relevant, {"zero": False, "skip": True}),
        skip_unjudged=choose("unjudged", unjudged, {"irrelevant": False, "skip": True}),
        ties=ties,
    )
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return table


def score_run(
    judgements: Judgements,
    run: Run,
    scorers: dict[str, Scorer],
    *,
    skip_missing: bool = False,
    skip_no_relevant: bool = False,
    skip_unjudged: bool = False,
    ties: str = "id-descending",
) -> tuple[pd.DataFrame, list[str]]:
    """The work behind `evaluate` and `compare`: the table, and what the caller should be told."""
    choose("ties", ties, TIES)
    results = as_results(run)
    found = _judged_rows(judgements, results)
    notes = misfits(judgements, results, any(found.values()), skip_missing)

    def score(query: str) -> list[float]:
        rows = results.rows.get(query, np.empty(0, np.intp))
        grades = ranked_grades(results, rows, found[query], ties)
        judged = np.fromiter(judgements[query].values(), np.float64)
        ranking = JudgedRanking(grades[grades >= 0] if skip_unjudged else grades, judged)
        return [scorer(ranking) for scorer in scorers.values()]

    queries = [query for query in judgements if query in results.rows or not skip_missing]
    if skip_no_relevant:
        queries = [query for query in queries if max(judgements[query].values(), default=0) >= 1]
        if not queries:
            raise ValueError("no query is left: none has a document with a grade of 1 or more")
    values = [score(query) for query in queries]
    return pd.DataFrame(values, pd.Index(queries, name="query"), list(scorers)), notes


def _judged_rows(judgements: Judgements, results: Results) -> dict[str, dict[int, float]]:
    """For each judged query, the grade of each row of the run that has one."""
    wanted = fingerprints(
        as_column([query for query, judged in judgements.items() for _ in judged]),
        as_column([doc for judged in judgements.values() for doc in judged]),
    )
    likely = is_among(results.prints, wanted)
    queries, docs = (ids.filter(likely).to_pylist() for ids in (results.queries, results.docs))
    found: dict[str, dict[int, float]] = {query: {} for query in judgements}
    for row, query, doc in zip(np.flatnonzero(likely).tolist(), queries, docs, strict=True):
        if doc in judgements.get(query, ()):
            found[query][row] = judgements[query][doc]
    return found
