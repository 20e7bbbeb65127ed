"""Judgements and runs, in any of the shapes that people hold them, checked and made alike."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from lib.formats.columns import ORDERS, QRELS, RUN, Chosen, find_columns
from lib.formats.fingerprints import Fingerprints, fingerprints, possible_repeats
from lib.formats.ids import as_id, as_ids, in_one_piece, is_ascii, rows_by_query
from lib.metrics._inputs import Floats

Qrels = pd.DataFrame | Mapping[Any, Any]
Run = pd.DataFrame | Mapping[Any, Any]
Judgements = dict[str, dict[str, float]]
Rows = NDArray[np.intp]


class Results(NamedTuple):
    """A whole run as columns, not yet sorted. Arrow holds the ids, not a Python object each."""

    rows: dict[str, Rows]  # Which rows belong to each query.
    queries: pa.Array
    docs: pa.Array
    scores: Floats
    prints: Fingerprints


def as_judgements(qrels: Qrels) -> Judgements:
    """Any judgements as `{query: {doc: grade}}`. A listed document has grade 1.

    >>> as_judgements({7: ["a", "b"]})
    {'7': {'a': 1.0, 'b': 1.0}}
    """
    judgements: Judgements = {}
    for query, docs, grades in _queries(qrels, "qrels", QRELS):
        judged = judgements[query] = {}
        for doc, grade in zip(docs, grades.tolist(), strict=True):
            if judged.setdefault(doc, grade) != grade:
                raise ValueError(
                    f"qrels, query {query!r}: document {doc!r} is judged twice, "
                    f"as {judged[doc]:g} and as {grade:g}"
                )
    return judgements


def as_results(run: Run) -> Results:
    """Any run as columns. A listed document scores minus its rank.

    >>> results = as_results({"q": ["a", "b"]})
    >>> results.docs.to_pylist(), results.scores.tolist()
    (['a', 'b'], [-1.0, -2.0])
    """
    if isinstance(run, pd.DataFrame) and (results := _clean_table(run)):
        return results
    rows: dict[str, Rows] = {}
    queries: list[str] = []
    docs: list[str] = []
    scores = [np.empty(0)]
    for query, ids, numbers in _queries(run, "run", RUN):
        if len(set(ids)) < len(ids):
            [(doc, _)] = Counter(ids).most_common(1)
            raise ValueError(f"run, query {query!r}: document {doc!r} is ranked more than once")
        rows[query] = np.arange(len(docs), len(docs) + len(ids))
        queries += [query] * len(ids)
        docs += ids
        scores.append(numbers)
    columns = as_column(queries), as_column(docs)
    return Results(rows, *columns, np.concatenate(scores), fingerprints(*columns))


def as_column(ids: list[str]) -> pa.Array:
    """Ids as an Arrow array."""
    try:
        return pa.array(ids, pa.large_string())
    except UnicodeEncodeError as error:
        raise ValueError(f"the id {error.object!r:.60} is not valid Unicode text") from None


def _clean_table(table: pd.DataFrame) -> Results | None:
    """A table's own columns, if it has nothing to convert or refuse, as is usual in a large run."""
    queries, docs, role, values = _columns(table, "run", RUN)
    is_finite = values.dtype.kind in "iuf" and np.isfinite(values).all()
    if not (is_finite and is_ascii(queries) and is_ascii(docs)):
        return None
    prints = fingerprints(queries, docs)
    if possible_repeats(prints).any():
        return None
    numbers = values.astype(np.float64, copy=False)
    scores = numbers if ORDERS[role] > 0 else -numbers
    return Results(dict(rows_by_query(queries)), queries, docs, scores, prints)


def _queries(source: object, name: str, roles: Chosen) -> Iterator[tuple[str, list[str], Floats]]:
    if isinstance(source, pd.DataFrame):
        entries = _from_table(source, name, roles)
    elif isinstance(source, Mapping):
        entries = _from_mapping(source, name)
    else:
        raise TypeError(
            f"{name} must be a DataFrame or a dict by query, got {type(source).__name__}; "
            f"to read a file, call read_{name}(path)"
        )
    seen = set()
    for key, docs, values in entries:
        try:
            query, ids = as_id(key), as_ids(docs)
            numbers = _as_numbers(values, ids, "grade" if name == "qrels" else "score")
        except (TypeError, ValueError) as error:
            raise type(error)(f"{name}, query {key!r}: {error}") from None
        if query in seen:
            raise ValueError(f"{name} holds query {query!r} twice, spelled in two ways")
        seen.add(query)
        yield query, ids, numbers


def _from_mapping(source: Mapping[Any, Any], name: str) -> Iterator[tuple[Any, Any, Any]]:
    for query, entry in source.items():
        if isinstance(entry, Mapping):
            yield query, entry.keys(), list(entry.values())
        elif isinstance(entry, Set) and name == "run":
            raise TypeError(f"run, query {query!r}: a set has no order; give a list, best first")
        elif isinstance(entry, str | bytes | pd.Series | pd.DataFrame) or not isinstance(
            entry, Iterable
        ):
            raise TypeError(
                f"{name}, query {query!r}: expected a list of documents or a dict by document, "
                f"got {type(entry).__name__}"
            )
        else:
            docs = sorted(entry, key=str) if isinstance(entry, Set) else list(entry)
            yield query, docs, -np.arange(1.0, len(docs) + 1) if name == "run" else [1] * len(docs)


def _from_table(table: pd.DataFrame, name: str, roles: Chosen) -> Iterator[tuple[Any, Any, Any]]:
    queries, docs, role, values = _columns(table, name, roles)
    all_ids = docs.to_numpy(zero_copy_only=False)
    for query, rows in rows_by_query(queries):
        ids, numbers = all_ids[rows], values[rows]
        if ORDERS.get(role) == -1:
            numbers = -_as_numbers(numbers, ids.tolist(), f"{role} for query {query!r}")
        yield query, ids, numbers


def _columns(
    table: pd.DataFrame, name: str, roles: Chosen
) -> tuple[pa.Array, pa.Array, str, NDArray[Any]]:
    """The queries, the documents, what the numbers are, and the numbers."""
    try:
        columns = find_columns([str(column) for column in table.columns], roles)
        queries, docs = (_id_column(table.iloc[:, columns.pop(role)]) for role in ("query", "doc"))
    except (TypeError, ValueError) as error:
        raise type(error)(f"{name}: {error}") from None
    [(role, place)] = columns.items()
    return queries, in_one_piece(docs), role, table.iloc[:, place].to_numpy()


def _id_column(column: "pd.Series[Any]") -> pa.Array:
    if (missing := column.isna()).any():
        raise ValueError(f"row {missing.idxmax()} has no {column.name}")
    if isinstance(column.dtype, pd.StringDtype) or column.dtype.kind in "iu":
        return pa.array(column).cast(pa.large_string())
    return as_column(as_ids(list(column.to_numpy())))


def _as_numbers(values: Any, docs: list[str], what: str) -> Floats:
    try:
        numbers = np.asarray(values, dtype=np.float64)
        if numbers.ndim == 1 and np.isfinite(numbers).all():
            return numbers
    except (TypeError, ValueError):
        pass
    doc, value = next(pair for pair in zip(docs, values, strict=True) if not _is_number(pair[1]))
    raise ValueError(f"document {doc!r} has {value!s:.40} as its {what}, not a finite number")


def _is_number(value: Any) -> bool:
    try:
        return np.ndim(value) == 0 and bool(np.isfinite(float(value)))
    except (TypeError, ValueError):
        return False
