"""A short cut for large files: Arrow's CSV parser, on blocks in which every line is a full row.

It never refuses a file. Whatever it does not recognise is left to the reader that called it.
"""

from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from lib.formats.batches import Batch, from_columns
from lib.formats.ids import in_one_piece
from lib.formats.layout import Layout
from lib.formats.problems import Problem


def regular_trec(block: str, first_line: int, layout: Layout, tabs_only: bool) -> Batch | None:
    """The block's rows, if single spaces or single tabs are all the whitespace in its lines."""
    if first_line <= layout.header_line or not block.isascii():
        return None
    is_gap = np.frombuffer(block.encode(), np.uint8) <= ord(" ")
    if is_gap[0] or (is_gap[1:] & is_gap[:-1]).any():
        return None
    separator = "\t" if tabs_only or "\t" in block else " "
    options = csv.ParseOptions(delimiter=separator, quote_char=False)
    with suppress(pa.ArrowInvalid, Problem):
        cells = _cells(block, layout, options)
        if np.count_nonzero(is_gap) == _width(layout) * len(cells[0]):
            return _batch(cells, first_line, layout)
    return None


def regular_csv(block: str, first_line: int, layout: Layout, separator: str) -> Batch | None:
    """The block's rows, if each line has as many cells as the header."""
    if first_line <= layout.header_line:
        return None
    options = csv.ParseOptions(delimiter=separator, ignore_empty_lines=False)
    with suppress(pa.ArrowInvalid, Problem):
        cells = _cells(block, layout, options)
        cells = {place: pc.utf8_trim_whitespace(column) for place, column in cells.items()}
        return _batch(cells, first_line, layout, decimal_comma=separator == ";")
    return None


def _width(layout: Layout) -> int:
    """How many cells a full row has. TREC judgements have four, and runs six."""
    return layout.width or (4 if layout.role == "grade" else 6)


def _cells(block: str, layout: Layout, options: csv.ParseOptions) -> dict[int, pa.Array]:
    """The columns that matter, and the first, where a comment would begin."""
    names = [str(place) for place in range(_width(layout))]
    types = {str(place): pa.large_string() for place in (0, *layout.places)}
    data = pa.scalar(block).as_buffer()  # Arrow's own memory, which its threads can free safely.
    table = csv.read_csv(
        data,
        csv.ReadOptions(use_threads=False, block_size=len(data), column_names=names),
        options,
        csv.ConvertOptions(check_utf8=False, column_types=types, include_columns=list(types)),
    )
    return {int(name): in_one_piece(table[name]) for name in types}


def _batch(
    cells: dict[int, pa.Array], first_line: int, layout: Layout, decimal_comma: bool = False
) -> Batch | None:
    if pc.any(pc.starts_with(cells[0], "#")).as_py():
        return None
    lines = np.arange(first_line, first_line + len(cells[0]), dtype=np.uint32)
    text = [cells[place] for place in layout.places]
    return from_columns(layout.role, lines, text, decimal_comma)
