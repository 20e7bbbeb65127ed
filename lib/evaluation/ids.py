"""Ids are text: 042 is not 42, and `NA` is not missing."""

import unicodedata
from numbers import Integral
from pathlib import PurePath
from typing import Any
from uuid import UUID

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lib.evaluation.problems import Problem


def as_id(value: object) -> str:
    """One id as text. Both ways to spell an accent, a space or a line end give the same id.

    >>> as_id(42), as_id(42.0), as_id(" 042 ")
    ('42', '42', '042')
    """
    if isinstance(value, str | PurePath | UUID):
        text = str(value).removeprefix("\N{BYTE ORDER MARK}").replace("\N{NO-BREAK SPACE}", " ")
        return unicodedata.normalize("NFC", text.strip().replace("\r\n", "\n"))
    if isinstance(value, Integral) and not isinstance(value, bool):
        return str(value)
    if isinstance(value, float | np.floating):
        # pandas turns a column of whole numbers into floats at the slightest excuse.
        if float(value).is_integer() and abs(np.spacing(value)) <= 1:
            return str(int(value))
        raise ValueError(f"{value} cannot be an id: it may have lost digits; keep ids as text")
    raise TypeError(f"an id must be text or a whole number, got {value!r:.60}")


def as_text(column: "pd.Series[Any]") -> pa.ChunkedArray:
    """A column of text in Arrow, which holds millions of ids in far less room than a list."""
    try:
        return pa.chunked_array(pa.array(column, pa.large_string())).fill_null("")
    except UnicodeEncodeError as error:
        raise Problem(f"{error.object!r:.60} is not valid Unicode text") from None


def id_column(column: "pd.Series[Any]") -> pa.ChunkedArray:
    """`as_id` of a whole column, with "" for a missing id."""
    if pd.api.types.infer_dtype(column) == "string":
        ids = as_text(column)
        if all(map(_needs_no_change, ids.chunks)):
            return ids
    texts = []
    for place, value, missing in zip(column.index, column.array, column.isna(), strict=True):
        try:
            texts.append("" if missing else as_id(value))
        except ValueError as error:
            raise Problem(str(error), place) from None
    return as_text(pd.Series(texts, dtype=object))


def _needs_no_change(ids: pa.Array) -> bool:
    is_plain = not pc.ascii_is_printable(ids).false_count
    return is_plain and bool(pc.ascii_trim_whitespace(ids).equals(ids))
