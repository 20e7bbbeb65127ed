"""The three cells that matter in each row, checked and converted a batch of rows at a time."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lib.formats.ids import as_ids, is_ascii
from lib.formats.layout import NUMBER, Layout, is_comment
from lib.formats.problems import Problem

BATCH_ROWS = 50_000
THOUSANDS = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$"
TYPED_MARKS = str.maketrans(",．−－", "..--")


class Batch(NamedTuple):
    """Some rows of a file, as columns."""

    role: str  # As in `Layout`.
    lines: NDArray[np.uint32]
    queries: pa.Array
    docs: pa.Array
    numbers: NDArray[np.float64]


def from_rows(
    rows: Iterable[tuple[int, Sequence[str]]], layout: Layout, decimal_comma: bool = False
) -> Iterator[Batch]:
    """Batches from numbered rows of text, leaving out the header, blank rows and comments."""
    picked = _pick(rows, layout)
    while some := list(islice(picked, BATCH_ROWS)):
        lines, *columns = zip(*some, strict=True)
        text = [pa.array(column, pa.string()) for column in columns]
        yield from_columns(layout.role, np.array(lines, np.uint32), text, decimal_comma)


def from_columns(
    role: str, lines: NDArray[np.uint32], text: Sequence[pa.Array], decimal_comma: bool = False
) -> Batch:
    """A batch from the query, document and number columns, as text without padding."""
    queries, docs, numbers = text

    def problem(row: int, cause: str) -> Problem:
        cells = ", ".join(f"{column[row].as_py()!r:.60}" for column in text)
        return Problem(f"{cause} (query, document and {role}: {cells})", lines[row])

    for name, column in zip(("query", "document", role), text, strict=True):
        if len(empty := np.flatnonzero(pc.binary_length(column).to_numpy() == 0)):
            raise problem(empty[0], f"the {name} is missing")
    try:
        values = numbers.cast(pa.float64()).to_numpy()
        unclear = np.zeros(len(values), bool)
    except pa.ArrowInvalid:
        values = np.array([_typed_number(number) for number in numbers.to_pylist()])
        unclear = _unclear_commas(numbers, decimal_comma)
    if not (finite := np.isfinite(values)).all():
        raise problem(int(finite.argmin()), f"the {role} is not a finite number")
    if role == "rank":
        unclear = _holds(numbers, THOUSANDS) | _holds(numbers, ",")
    if unclear.any():
        cause = f"the {role} could have a decimal mark or a thousands mark; write 1234 or 1.2340"
        raise problem(int(unclear.argmax()), cause)
    return Batch(role, lines, _normalised(queries), _normalised(docs), values)


def join(batches: Iterable[Batch]) -> Batch:
    """A whole file's batches as one, with the documents in one piece for quick access by row."""
    # A bytearray grows in place. Concatenating at the end would hold everything twice.
    lines, numbers, text, ends = bytearray(), bytearray(), bytearray(), bytearray(8)
    queries = []
    for batch in batches:
        lines += batch.lines.tobytes()
        numbers += batch.numbers.tobytes()
        queries.append(batch.queries)
        # An Arrow array of text is its bytes and, after a 0, the place where each item ends.
        _, offsets, data = batch.docs.buffers()
        bounds = np.frombuffer(offsets, np.int64, len(batch.docs) + 1, 8 * batch.docs.offset)
        ends += (bounds[1:] - bounds[0] + len(text)).tobytes()
        text += memoryview(data)[bounds[0] : bounds[-1]]
    if not queries:
        raise Problem("there is no data in it")
    query_ids = pa.chunked_array(queries)
    docs = pa.LargeStringArray.from_buffers(len(query_ids), pa.py_buffer(ends), pa.py_buffer(text))
    return Batch(
        batch.role, np.frombuffer(lines, np.uint32), query_ids, docs, np.frombuffer(numbers)
    )


def too_wide(n_cells: int, width: int, line: int) -> Problem:
    """The fault of a row with more cells than its table has columns."""
    return Problem(
        f"{n_cells} cells where {width} are expected; a value that holds the separator needs "
        "quotes, in a CSV file",
        line,
    )


def cell_text(cell: Any) -> str:
    """A cell of a workbook, or a value in JSON, as it would be typed.

    >>> cell_text(42.0), cell_text(" a "), cell_text(None)
    ('42', 'a', '')
    """
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return "" if cell is None else str(cell).strip()


def _pick(
    rows: Iterable[tuple[int, Sequence[str]]], layout: Layout
) -> Iterator[tuple[int, str, str, str]]:
    (query, doc, number), needed = layout.places, max(layout.places) + 1
    for line, cells in rows:
        if line <= layout.header_line:
            continue
        if len(cells) < needed:
            cells = [*cells, *[""] * needed][:needed]
        row = line, cells[query].strip(), cells[doc].strip(), cells[number].strip()
        # Under a header, a complete row that begins with # is data: #12 can be an id.
        if is_comment(cells) and not (layout.header_line and NUMBER.fullmatch(row[3])):
            continue
        if layout.width and len(cells) > layout.width and "".join(cells[layout.width :]).strip():
            raise too_wide(len(cells), layout.width, line)
        if "\n" in row[1] or "\n" in row[2]:
            raise Problem(f"an id holds a line break: {row[1:3]!s:.100}", line)
        if row[1] or "".join(cells).strip():
            yield row


def _typed_number(text: str) -> float:
    plain = text.translate(TYPED_MARKS)
    return float(plain) if NUMBER.fullmatch(plain) else math.nan


def _unclear_commas(numbers: pa.Array, decimal_comma: bool) -> NDArray[np.bool_]:
    """Find values such as 1,234 or 1.234 that their neighbours do not explain."""
    comma, point = _holds(numbers, ","), _holds(numbers, r"\.")
    grouped = _holds(numbers, THOUSANDS)
    if comma.any() and point.any():
        return grouped
    explained = decimal_comma or comma.all() or (comma & ~grouped).any()
    return comma & (not explained)


def _holds(text: pa.Array, pattern: str) -> NDArray[np.bool_]:
    return np.asarray(pc.match_substring_regex(text, pattern), dtype=bool)


def _normalised(ids: pa.Array) -> pa.Array:
    if not is_ascii(ids):
        ids = pa.array(as_ids(ids.to_pylist()))
    return ids.cast(pa.large_string())  # Plain Arrow text stops at 2 GB.
