"""Scores that were computed elsewhere: a row for each query, and a column for each metric."""

import re
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lib.evaluation.doubts import TOTAL
from lib.evaluation.ids import id_column
from lib.evaluation.problems import Guess
from lib.metrics._inputs import Floats
from retrieval_eval.formats.columns import matching, names_for, plain
from retrieval_eval.formats.numbers import NUMBER, as_numbers
from retrieval_eval.formats.reading import Problem, Reading
from retrieval_eval.formats.results import from_text
from retrieval_eval.formats.shapes import LABELS, MAY_HOLD_VERDICTS, ROW_LABELS
from retrieval_eval.formats.tables import Source, cell_text, name_of, needed_first

IDS = ROW_LABELS | {"", *map(plain, names_for("query", "doc"))}
# A number, perhaps with a unit or as a fraction; or what is written where there is none.
LIKE_A_SCORE = re.compile(rf"(?i)\W?{NUMBER.pattern}(\s*[^\d\s]{{1,8}}|/\d+)?|true|false")
NO_VALUE = re.compile(r"(?i)|-+|nan|n/?a|<na>|none|null|error|#[\w/]+[!?]?|[-+]?inf")


class Scores(NamedTuple):
    """A table's columns, sorted by what they hold. Both tables are indexed by query id."""

    numbers: pd.DataFrame  # Every column that may be a metric; NaN where a cell gave no number.
    labels: pd.DataFrame  # The rest, as text.
    problems: dict[str, str]  # For each column of `numbers` with a NaN: where, why and the cure.

    @property
    def unknown_labels(self) -> list[str]:
        """The columns of words that could be meant as a metric, such as one of pass and fail."""
        return [str(name) for name, cells in self.labels.items() if _may_be_verdicts(cells)]


def read_scores(
    source: "Source | pd.Series[Any]", *, query: str | None = None, sheet: str | None = None
) -> Scores:
    """Read any table, a Series or `{query: score}`. `query` names an unusual column of ids.

    >>> table = pd.DataFrame({"id": [1, 2], "question": ["tea", "milk"], "recall": ["90%", ""]})
    >>> scores = read_scores(table)
    >>> scores.numbers.to_dict(), list(scores.labels), list(scores.problems)
    ({'recall': {'tea': 0.9, 'milk': nan}}, ['id'], ['recall'])
    """
    if isinstance(source, pd.Series):
        source = source.to_frame("score" if source.name is None else source.name)
    reading = Reading(False, name_of(source, "scores"), other_columns=True)
    reading.needs = {"query_id": [query] if query else names_for("query")}
    is_by_place = False
    if isinstance(source, pd.DataFrame) and not query and _is_indexed_by_query(source):
        is_by_place = source.index.name is None and isinstance(source.index, pd.RangeIndex)
        source = source.set_axis(source.index.rename("query_id"))
        source = source.drop(columns="query_id", errors="ignore").reset_index()
    numbers, labels, problems = {}, {}, {}
    with reading.naming_problems():
        table = needed_first(source, reading, sheet)
        queries = _queries(table.iloc[:, 0], reading)
        for name, cells in _named_columns(table, reading).items():
            texts = cells.map(cell_text).astype(object)
            if not _may_be_scores(plain(name), texts):
                labels[name] = texts.to_numpy()
                continue
            numbers[name], problem = _as_scores(cells, texts, queries, reading)
            if problem:
                problems[name] = str(problem.within(reading.source, reading.unit))
    scores = Scores(pd.DataFrame(numbers, queries), pd.DataFrame(labels, queries), problems)
    if is_by_place:
        _doubt_row_numbers(scores, reading)
    reading.warn(stacklevel=2)
    return scores


def _doubt_row_numbers(scores: Scores, reading: Reading) -> None:
    """The rows' numbers stand for the queries, though a column may say which they really are."""
    for name, cells in scores.labels.items():
        if (plain(str(name)) == "id" or name in scores.unknown_labels) and cells.is_unique:
            cause = f"rows are paired by their order, and not by {name!r}"
            reading.doubt(f"{cause}; call the column of queries query_id", kind=Guess)


def _is_indexed_by_query(table: pd.DataFrame) -> bool:
    return table.index.name is not None or not matching(list(map(str, table.columns)), "query")


def _queries(cells: "pd.Series[Any]", reading: Reading) -> "pd.Index[str]":
    ids = pd.Index([from_text(id_) for id_ in id_column(cells).to_pylist()], name="query")
    if ids.empty:
        raise Problem("there is no data in it")
    for place, id_, is_repeat in zip(cells.index, ids, ids.duplicated(), strict=True):
        if not id_:
            raise Problem("the query is missing; fill it in, or delete the row", place)
        if is_repeat:
            raise Problem(f"query {id_!r:.60} has two rows; keep one, or give each an id", place)
    if reading.is_file:
        for row in {0, len(ids) - 1}:
            if ids[row] == "all" or TOTAL.fullmatch(ids[row]):
                cause = f"{ids[row]!r} is read as a query; delete a row of totals"
                reading.doubt(cause, cells.index[row], Guess)
    return ids


def _named_columns(table: pd.DataFrame, reading: Reading) -> "dict[str, pd.Series[Any]]":
    """The columns after the ids. One with no heading must be empty, or only count the rows."""
    columns = {}
    for name, cells in list(table.items())[1:]:
        if name in columns:
            raise Problem(f"two columns are called {name!r}; rename one", reading.header_line)
        if name:
            columns[str(name)] = cells
            continue
        texts = list(map(cell_text, cells))
        if any(map(LIKE_A_SCORE.fullmatch, texts)) and not _counts_rows(texts):
            raise Problem("a column of numbers has no heading; name it", reading.header_line)
    return columns


def _may_be_verdicts(cells: "pd.Series[Any]") -> bool:
    name = plain(str(cells.name))
    if name in MAY_HOLD_VERDICTS:  # Real answers and notes differ from row to row.
        return bool((cells != "").all()) and 4 * cells.nunique() <= len(cells)
    return name not in LABELS | IDS


def _counts_rows(texts: list[str]) -> bool:
    """Whether a column is like pandas' index, after rows were sorted or some were left out."""
    if not all(map(str.isdecimal, texts)):
        return False
    rows = list(map(int, texts))
    return rows == sorted(set(rows)) or sorted(rows) == list(range(len(rows)))


def _may_be_scores(name: str, texts: "pd.Series[Any]") -> bool:
    if name in IDS:
        return False
    if name in LABELS:  # A few answers may be numbers.
        return 2 * sum(map(bool, map(LIKE_A_SCORE.fullmatch, texts))) > len(texts)
    return any(map(LIKE_A_SCORE.fullmatch, texts)) or all(map(NO_VALUE.fullmatch, texts))


def _as_scores(
    cells: "pd.Series[Any]", texts: "pd.Series[Any]", queries: "pd.Index[str]", reading: Reading
) -> tuple[Floats, Problem | None]:
    """A column's numbers, and what is wrong with the first cell that has none."""
    is_percent = np.array([text.endswith("%") for text in texts], bool)
    try:
        typed = texts.map(lambda text: text.removesuffix("%")) if is_percent.any() else cells
        numbers = as_numbers(typed, "value", reading)
    except Problem as problem:
        return np.full(len(cells), np.nan), problem
    is_bad = ~np.isfinite(numbers)
    if is_percent.any():  # Beside 90%, a bare 80 or 0.8 could mean either.
        is_bad |= ~is_percent & (numbers != 0)
        numbers = numbers / 100
    for row in np.flatnonzero(is_bad)[:1]:
        text, cause = texts.iloc[row], "is missing; score that query again, or delete its row"
        if not NO_VALUE.fullmatch(text):
            cause = f"is {text!r:.40}; write the whole column as plain numbers, or as percentages"
        where = f"{cells.name!r} for query {queries[row]!r:.60}"
        return np.where(is_bad, np.nan, numbers), Problem(f"{where} {cause}", cells.index[row])
    return numbers, None
