"""JSON nested by query, a JSON list with a row per pair, and JSON Lines."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from lib.formats.batches import Batch, cell_text, from_rows
from lib.formats.columns import Chosen, find_columns
from lib.formats.layout import Layout, Row
from lib.formats.problems import Problem
from lib.formats.text import check_size, each_line, whole_lines

# One JSON value has to be held whole, at many times its size. JSON Lines does not.
MAX_JSON_BYTES = 10**9


class Pairs(list[tuple[str, Any]]):
    """A JSON object with all its keys: a dict would silently keep only the last of a repeat."""


DECODER = json.JSONDecoder(object_pairs_hook=Pairs)


def read_json(first: str, rest: Iterable[str], size: int, chosen: Chosen) -> Iterator[Batch]:
    """Read any of the three shapes, given the first chunk of text, the others and the size."""
    chunks = chain([first], rest)
    if _is_a_row(first.lstrip().partition("\n")[0]):
        lines = enumerate(each_line(whole_lines(chunks)), 1)
        return _from_records(((n, _parse(line, n)) for n, line in lines if line.strip()), chosen)
    parts, length = [], 0
    for chunk in chunks:
        parts.append(chunk)
        length += len(chunk)
        check_size(max(size, length), MAX_JSON_BYTES, "JSON that is not JSON Lines")
    value = _parse("".join(parts))
    if isinstance(value, Pairs):
        role = "grade" if "grade" in chosen else "score"
        return from_rows(_nested_rows(value, role), Layout((0, 1, 2), role, None, -1))
    if isinstance(value, list):
        return _from_records(((0, record) for record in value), chosen)
    raise Problem("expected an object with a key for each query, or a list of rows")


def _is_a_row(line: str) -> bool:
    """A row holds plain values; a whole file on one line holds an object or a list a query."""
    with suppress(Problem):
        value = _parse(line)
        return isinstance(value, Pairs) and any(not isinstance(v, list) for _, v in value)
    return False


def _parse(text: str, line: int = 0) -> Any:
    try:
        return DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise Problem(f"not valid JSON: {error.msg}", line or error.lineno) from None
    except (RecursionError, ValueError):
        raise Problem("the JSON is nested too deeply or has too long a number", line) from None


def _from_records(records: Iterator[tuple[int, Any]], chosen: Chosen) -> Iterator[Batch]:
    for line, first in records:
        keys = list(_as_dict(first, line))
        try:
            columns = find_columns(keys, chosen)
        except ValueError as error:
            raise Problem(str(error), line) from None
        names = [keys[place] for place in columns.values()]
        rows = (_record_row(record, n, names) for n, record in chain([(line, first)], records))
        yield from from_rows(rows, Layout((0, 1, 2), list(columns)[2], None, -1))


def _record_row(record: Any, line: int, names: list[str]) -> Row:
    values = _as_dict(record, line)
    if missing := [name for name in names if values.get(name) is None]:
        raise Problem(f"no value for {missing[0]!r} in {values!s:.100}", line)
    return line, [_text(values[name], line) for name in names]


def _as_dict(record: Any, line: int) -> dict[str, Any]:
    if not isinstance(record, Pairs):
        raise Problem(f"expected an object for each row, got {record!r:.60}", line)
    if len(values := dict(record)) < len(record):
        raise Problem(f"a key is given twice in {record!s:.100}", line)
    return values


def _nested_rows(queries: Pairs, role: str) -> Iterator[Row]:
    seen = set()
    for query, entry in queries:
        if query in seen:
            raise Problem(f"query {query!r} is given twice")
        seen.add(query)
        if not isinstance(entry, list):
            raise Problem(f"query {query!r} must hold a list of documents, or an object of them")
        if not entry and role == "grade":
            raise Problem(f"query {query!r} has no judgements; remove it, or grade a document 0")
        if not isinstance(entry, Pairs):
            entry = [(doc, 1 if role == "grade" else -rank) for rank, doc in enumerate(entry, 1)]
        for doc, number in entry:
            yield 0, [query, _text(doc, 0, query), _text(number, 0, query)]


def _text(value: Any, line: int, query: str | None = None) -> str:
    if isinstance(value, list):
        under = f" under query {query!r}" if query else ""
        raise Problem(f"expected one id or number{under}, got a list or an object", line)
    return cell_text(value)
