"""Judgements and runs from files, whatever their format, and from untidy tables."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from lib.evaluation.fit import SWAPPED
from lib.evaluation.inputs import WARNED
from lib.evaluation.pairs import Pairs
from lib.evaluation.problems import Guess
from lib.metrics._inputs import choose
from retrieval_eval.formats.check import Checked, check, note_doubts
from retrieval_eval.formats.columns import ORDERS, find_columns
from retrieval_eval.formats.grades import doubt_the_grades
from retrieval_eval.formats.reading import Problem, Reading
from retrieval_eval.formats.tables import Source, name_of, read_table

GUESSES = "guesses"  # In a DataFrame's `attrs`: its reader's guesses, which stop a gate.


def read_qrels(
    path: Source,
    *,
    query: str | None = None,
    doc: str | None = None,
    grade: str | int | None = None,
    sheet: str | None = None,
    grades: Mapping[Any, float] | None = None,
    blank: str = "refuse",
    other_columns: bool = False,
) -> pd.DataFrame:
    """Read judgements into the columns `query_id`, `doc_id` (both text) and `grade`.

    The file may be TREC, CSV, TSV, JSON or JSON Lines, any of them gzipped, or xlsx or Parquet.
    A DataFrame or a dict can stand in its place.

    - `query`, `doc` and `grade` name unusual columns. `grade=1` says that every row is relevant.
    - `sheet` chooses among a workbook's sheets.
    - `grades` translates the file's grades, as in `{"Exact": 2, "Partial": 1, "Irrelevant": 0}`.
    - `blank="skip"` leaves out the rows that have no grade yet, and `"keep"` gives them NaN.
    - `other_columns` keeps the file's other columns too.

    >>> path = getfixture("tmp_path") / "qrels.txt"
    >>> _ = path.write_text("q1 0 042 2")
    >>> read_qrels(path).to_dict("records")
    [{'query_id': 'q1', 'doc_id': '042', 'grade': 2}]
    """
    names = {"query": query, "doc": doc, "grade": None if grade is None else str(grade)}
    reading = Reading(True, name_of(path, "qrels"), "line", names, grades)
    reading.blank = choose("blank", blank, {way: way for way in ("refuse", "skip", "keep")})
    reading.other_columns = other_columns
    checked = _read(path, sheet, reading)
    numbers = checked.pairs.numbers
    if numbers.max(initial=0) >= 10 and all(
        np.array_equal(np.sort(numbers[rows]), np.arange(len(rows)) + 1)
        for rows in checked.pairs.rows.values()
    ):
        raise ValueError(f"{reading.source}: each query's grades count 1, 2, 3 ...; {SWAPPED}")
    is_whole = (numbers % 1 == 0).all() and np.abs(numbers).max(initial=0) < 2**53
    return _as_frame(checked, "grade", numbers.astype(np.int64) if is_whole else numbers, reading)


def read_run(
    path: Source,
    *,
    query: str | None = None,
    doc: str | None = None,
    score: str | None = None,
    rank: str | None = None,
    distance: str | None = None,
    sheet: str | None = None,
    other_columns: bool = False,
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
    names = {"query": query, "doc": doc, "score": score, "rank": rank, "distance": distance}
    reading = Reading(False, name_of(path, "run"), names=names, other_columns=other_columns)
    checked = _read(path, sheet, reading)
    return _as_frame(checked, "score", checked.scored().numbers, reading)


def check_for_evaluate(table: pd.DataFrame, name: str) -> tuple[Pairs, list[Problem]]:
    """The pairs of a table that was given to `evaluate` without being read, and any doubts."""
    reading = Reading(name == "qrels", name, unit="row")
    number = "grade" if reading.is_qrels else "score"
    if was_read(table, number):  # Its other columns may have names like these.
        return check(table[["query_id", "doc_id", number]], reading).pairs, []
    checked = check(table, reading)
    note_doubts(checked, reading)
    return checked.scored(), reading.doubts


def was_read(table: pd.DataFrame, number: str) -> bool:
    """Whether a reader made this table, with a "grade" or with a "score"."""
    return GUESSES in table.attrs and {"query_id", "doc_id", number} <= set(table)


def _read(source: Source, sheet: str | None, reading: Reading) -> Checked:
    with reading.naming_problems():
        table, layout = read_table(source, sheet, reading)
        checked = check(table, reading)
        if layout and layout.unnamed_number and not any(map(reading.names.get, ORDERS)):
            checked = checked._replace(role=_unnamed_role(checked))
    note_doubts(checked, reading)
    if reading.is_qrels:
        doubt_the_grades(table, checked.pairs, reading)
    reading.warn(stacklevel=3)
    return checked


def _unnamed_role(checked: Checked) -> str:
    """Say what the last of three unnamed columns holds. MS MARCO puts ranks there."""
    if (checked.pairs.numbers % 1).any():
        return "score"
    groups = [checked.pairs.numbers[rows] for rows in checked.pairs.rows.values()]
    from_the_top = all(0 <= group.min() <= 1 for group in groups)
    distinct = all(len(np.unique(group)) == len(group) for group in groups)
    # Whole scores listed best first, such as 3 2 1, would be read upside down as ranks.
    falling = len(groups) < len(checked.pairs.docs) and all((np.diff(g) < 0).all() for g in groups)
    if from_the_top and distinct and not falling:
        return "rank"
    raise Problem(
        "the third column could hold ranks, scores or grades; add a header line that names "
        f"query_id, doc_id and either rank or score. Or {SWAPPED}",
        checked.table.index[0],
    )


def _as_frame(checked: Checked, name: str, numbers: Any, reading: Reading) -> pd.DataFrame:
    queries, docs = (
        pd.arrays.ArrowStringArray(ids) for ids in (checked.pairs.queries, checked.pairs.docs)
    )
    frame = pd.DataFrame({"query_id": queries, "doc_id": docs, name: numbers}, copy=False)
    if reading.other_columns:
        used = find_columns(list(checked.table.columns), reading, None).values()
        for place, (other, cells) in enumerate(checked.table.items()):
            if place not in used and other and other not in frame:
                is_text = isinstance(cells.dtype, pd.StringDtype)
                frame[other] = (cells.str.strip() if is_text else cells).to_numpy()
    frame.attrs[WARNED] = True
    guesses = [doubt for doubt in reading.doubts if doubt.kind is Guess]
    frame.attrs[GUESSES] = [str(guess.within(reading.source, reading.unit)) for guess in guesses]
    return frame
