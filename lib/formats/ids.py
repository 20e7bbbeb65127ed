"""Ids are text: 042 is not 42, and `NA` is not missing."""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise
from numbers import Integral
from pathlib import PurePath
from typing import Any
from uuid import UUID

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray


def as_id(value: object) -> str:
    """One id as text. Unicode can spell an accent or a space in two ways; both give one id.

    >>> as_id(42), as_id(42.0), as_id("042")
    ('42', '42', '042')
    """
    if isinstance(value, str | PurePath | UUID):
        # Joining two files leaves the second one's byte-order mark in front of an id.
        text = str(value).removeprefix("\N{BYTE ORDER MARK}").replace("\N{NO-BREAK SPACE}", " ")
        return unicodedata.normalize("NFC", text)
    if isinstance(value, Integral) and not isinstance(value, bool):
        return str(value)
    if isinstance(value, float | np.floating):
        # pandas turns a column of whole numbers into floats at the slightest excuse.
        if float(value).is_integer() and abs(np.spacing(value)) <= 1:
            return str(int(value))
        raise ValueError(f"{value} cannot be an id: it may have lost digits; keep ids as text")
    raise TypeError(f"an id must be text or a whole number, got {value!r:.60}")


def as_ids(values: Iterable[Any]) -> list[str]:
    """Many ids as text.

    >>> as_ids([7, "007"])
    ['7', '007']
    """
    ids = values.tolist() if isinstance(values, np.ndarray) else list(values)
    with suppress(TypeError):
        if "".join(ids).isascii():  # The usual case, with nothing to convert.
            return ids
    return [str(value) if type(value) is int else as_id(value) for value in ids]


def is_ascii(ids: pa.Array) -> bool:
    """Whether `as_id` would leave a whole column of text as it is, for want of accents."""
    return bool(pc.all(pc.string_is_ascii(ids), min_count=0).as_py())


def in_one_piece(column: pa.Array | pa.ChunkedArray) -> pa.Array:
    """A column that Arrow may hold in several chunks, copied only if it does."""
    if isinstance(column, pa.Array):
        return column
    return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()


def rows_by_query(queries: pa.Array) -> Iterator[tuple[str, NDArray[np.intp]]]:
    """Each query, in order of first appearance, with the numbers of the rows that hold it.

    >>> [(query, rows.tolist()) for query, rows in rows_by_query(pa.array(["b", "a", "b"]))]
    [('b', [0, 2]), ('a', [1])]
    """
    encoded = in_one_piece(pc.dictionary_encode(queries))
    names, codes = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
    order = None
    if (codes[1:] < codes[:-1]).any():  # Most files keep a query's rows together already.
        # numpy sorts small integer types in linear time.
        order = np.argsort(codes.astype(np.min_scalar_type(len(names))), kind="stable")
        codes = codes[order]
    bounds = np.searchsorted(codes, np.arange(len(names) + 1, dtype=codes.dtype))
    for name, (start, end) in zip(names, pairwise(bounds), strict=True):
        yield name, np.arange(start, end) if order is None else order[start:end]
