"""Judgements and runs, in any of the shapes that people hold them, as one query at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from lib.formats.columns import QRELS, RUN, Chosen, find_columns
from lib.formats.ids import as_id, as_ids, rows_by_query
from lib.metrics._inputs import Floats

Qrels = pd.DataFrame | Mapping[Any, Any]
Run = pd.DataFrame | Mapping[Any, Any]
Judgements = dict[str, dict[str, float]]


class Results(NamedTuple):
    """What a run holds for one query, not yet sorted."""

    query: str
    docs: list[str]
    scores: Floats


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


def results_by_query(run: Run) -> Iterator[Results]:
    """Each query's documents and scores. A listed document scores minus its rank.

    >>> next(results_by_query({"q": ["a", "b"]}))
    Results(query='q', docs=['a', 'b'], scores=array([-1., -2.]))
    """
    for query, docs, scores in _queries(run, "run", RUN):
        if len(set(docs)) < len(docs):
            [(doc, _)] = Counter(docs).most_common(1)
            raise ValueError(f"run, query {query!r}: document {doc!r} is ranked more than once")
        yield Results(query, docs, scores)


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
    try:
        columns = find_columns([str(column) for column in table.columns], roles)
        queries, docs = (_id_column(table.iloc[:, columns.pop(role)]) for role in ("query", "doc"))
    except (TypeError, ValueError) as error:
        raise type(error)(f"{name}: {error}") from None
    if isinstance(docs, pa.ChunkedArray):
        docs = docs.combine_chunks()
    [(role, place)] = columns.items()
    values = table.iloc[:, place].to_numpy()
    for query, rows in rows_by_query(queries):
        ids, numbers = docs.take(rows).to_numpy(zero_copy_only=False), values[rows]
        if role == "rank":
            numbers = -_as_numbers(numbers, ids.tolist(), f"rank for query {query!r}")
        yield query, ids, numbers


def _id_column(column: "pd.Series[Any]") -> pa.Array:
    """Arrow keeps millions of ids in one block of memory, not as a Python object each."""
    if (missing := column.isna()).any():
        raise ValueError(f"row {missing.idxmax()} has no {column.name}")
    if isinstance(column.dtype, pd.StringDtype) or column.dtype.kind in "iu":
        return pa.array(column).cast(pa.large_string())
    return pa.array(as_ids(list(column.to_numpy())), pa.large_string())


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
