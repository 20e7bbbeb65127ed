"""Judgements and runs from files, whatever their format."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lib.formats.batches import Batch, join
from lib.formats.columns import NAME_THE_ORDER, ORDERS, SWAPPED, Chosen
from lib.formats.fingerprints import fingerprints, possible_repeats
from lib.formats.ids import rows_by_query
from lib.formats.json_files import read_json
from lib.formats.problems import Problem
from lib.formats.tables import read_table
from lib.formats.text import read_chunks
from lib.formats.workbooks import read_workbook

WORKBOOKS = (".xlsx", ".xlsm")
ROWS_TO_SEE_THE_ORDER = 10_000


def read_qrels(
    path: str | PathLike[str],
    *,
    query: str | None = None,
    doc: str | None = None,
    grade: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """Read judgements into the columns `query_id`, `doc_id` (both text) and `grade`.

    The file may be TREC, CSV, TSV, JSON or JSON Lines, any of them gzipped, or xlsx. `query`,
    `doc` and `grade` name columns whose names are unusual; `sheet` chooses among several.

    >>> path = getfixture("tmp_path") / "qrels.txt"
    >>> _ = path.write_text("q1 0 042 2")
    >>> read_qrels(path).to_dict("records")
    [{'query_id': 'q1', 'doc_id': '042', 'grade': 2}]
    """
    with _naming(Path(path)):
        rows = join(_batches(Path(path), {"query": query, "doc": doc, "grade": grade}, sheet))
        keep = np.ones(len(rows.lines), bool)
        for first, again in _repeats(rows):
            if rows.numbers[first] != rows.numbers[again]:
                both = f"as {rows.numbers[first]:g} and as {rows.numbers[again]:g}"
                raise _repeated(rows, first, again, f"judged twice, {both}")
            keep[again] = False
        if _could_be_ranks(rows):
            raise Problem(f"each query's grades count 1, 2, 3 ... like ranks; {SWAPPED}")
    is_whole = (rows.numbers % 1 == 0).all() and np.abs(rows.numbers).max() < 2**53
    grades = rows.numbers.astype(np.int64) if is_whole else rows.numbers
    return _table(rows, "grade", grades)[keep].reset_index(drop=True)


def read_run(
    path: str | PathLike[str],
    *,
    query: str | None = None,
    doc: str | None = None,
    score: str | None = None,
    rank: str | None = None,
    distance: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """Read a run into the columns `query_id`, `doc_id` (both text) and `score`.

    Formats and arguments are as for `read_qrels`. A column that you name decides the order;
    otherwise scores do, then ranks, then distances. A rank or a distance is negated to make the
    score.

    >>> path = getfixture("tmp_path") / "run.csv"
    >>> _ = path.write_text("qid,docno,rank\\nq1,a,1\\nq1,b,2")
    >>> read_run(path)["score"].tolist()
    [-1.0, -2.0]
    """
    with _naming(Path(path)):
        chosen = {"query": query, "doc": doc, "score": score, "rank": rank, "distance": distance}
        rows = join(_batches(Path(path), chosen, sheet))
        for first, again in _repeats(rows):
            raise _repeated(rows, first, again, "ranked twice")
        role = _third_column(rows) if rows.role == "rank or score" else rows.role
    scores = rows.numbers if ORDERS[role] > 0 else -rows.numbers
    if role != "rank" and _lists_worst_first(rows, scores):
        warnings.warn(
            f"{Path(path).name}: read as {role}s, each query's rows go from worst to best. If that "
            f"is upside down, give the column's name to the reader as {NAME_THE_ORDER}",
            stacklevel=2,
        )
    return _table(rows, "score", scores)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        unit = "row" if path.suffix.lower() in WORKBOOKS else "line"
        where = f", {unit} {problem.line}" if problem.line else ""
        raise ValueError(f"{path.name}{where}: {problem}") from None


def _batches(path: Path, chosen: Chosen, sheet: str | None) -> Iterable[Batch]:
    if path.is_dir():
        raise Problem("this is a folder; give the path of a file")
    if path.suffix.lower() in WORKBOOKS:
        return read_workbook(path, chosen, sheet)
    if sheet is not None:
        raise Problem("only a workbook has sheets")
    chunks = read_chunks(path)
    first = next(chunks, "")
    if first.lstrip().startswith("{") or ".json" in "".join(path.suffixes[-2:]).lower():
        return read_json(first, chunks, path.stat().st_size, chosen)
    return read_table(chain([first], chunks), chosen)


def _table(rows: Batch, name: str, numbers: NDArray[Any]) -> pd.DataFrame:
    queries, docs = (pd.arrays.ArrowStringArray(ids) for ids in (rows.queries, rows.docs))
    return pd.DataFrame({"query_id": queries, "doc_id": docs, name: numbers}, copy=False)


def _repeats(rows: Batch) -> Iterator[tuple[int, int]]:
    """Each row whose query and document came before, with the row where they first did."""
    is_suspect = possible_repeats(fingerprints(rows.queries, rows.docs))
    if not is_suspect.any():
        return
    for _, group in rows_by_query(rows.queries):
        suspects = group[is_suspect[group]]
        first_row: dict[str, int] = {}
        for row, doc in zip(suspects.tolist(), rows.docs.take(suspects).to_pylist(), strict=True):
            if first_row.setdefault(doc, row) != row:
                yield first_row[doc], row


def _repeated(rows: Batch, first: int, again: int, what: str) -> Problem:
    query, doc = rows.queries[again].as_py(), rows.docs[again].as_py()
    earlier = f" (first on line {rows.lines[first]})" if rows.lines[first] else ""
    return Problem(f"query {query!r}: document {doc!r} is {what}{earlier}", rows.lines[again])


def _third_column(rows: Batch) -> str:
    """Say what the last of three unnamed columns holds. MS MARCO puts ranks there."""
    if (rows.numbers % 1).any():
        return "score"
    groups = [rows.numbers[group] for _, group in rows_by_query(rows.queries)]
    from_the_top = all(0 <= group.min() <= 1 for group in groups)
    distinct = all(len(np.unique(group)) == len(group) for group in groups)
    # Whole scores listed best first, such as 3 2 1, would be read upside down as ranks.
    falling = len(groups) < len(rows.lines) and all((np.diff(g) < 0).all() for g in groups)
    if from_the_top and distinct and not falling:
        return "rank"
    raise Problem(
        "the third column could hold ranks, scores or grades; add a header line that names "
        f"query_id, doc_id and either rank or score. Or {SWAPPED}",
        rows.lines[0],
    )


def _lists_worst_first(rows: Batch, scores: NDArray[np.float64]) -> bool:
    """Whether each query's scores only rise, as they do when a column is read the wrong way up."""
    groups = rows_by_query(rows.queries[:ROWS_TO_SEE_THE_ORDER])
    steps = np.concatenate([np.diff(scores[group]) for _, group in groups])
    return bool((steps >= 0).all() and np.count_nonzero(steps) >= 2)


def _could_be_ranks(rows: Batch) -> bool:
    """Whether every query counts 1, 2, 3 ..., beyond where a scale of grades would stop."""
    return rows.numbers.max() >= 10 and all(
        np.array_equal(np.sort(rows.numbers[group]), np.arange(1, len(group) + 1))
        for _, group in rows_by_query(rows.queries)
    )
