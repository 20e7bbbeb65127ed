"""Cells set apart by a separator, and perhaps quoted."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from typing import Any

import pyarrow.compute as pc

from lib.formats.batches import Batch, from_rows
from lib.formats.blocks import in_parallel, numbered
from lib.formats.layout import Layout, Row
from lib.formats.problems import Problem
from lib.formats.regular import regular_csv
from lib.formats.text import each_line


def read_csv(blocks: Iterable[str], layout: Layout, separator: str) -> Iterator[Batch]:
    """Batches of the rows under the header, leaving out blank rows and comments."""

    def row_by_row(text: Iterable[str], first_line: int) -> Iterator[Batch]:
        skipped = max(layout.header_line + 1 - first_line, 0)
        rows = _rows(islice(each_line(text), skipped, None), first_line + skipped, separator)
        return from_rows(rows, layout, decimal_comma=separator == ";")

    def parse(block: str, first_line: int) -> list[Batch]:
        batch = regular_csv(block, first_line, layout, separator)
        return [batch] if batch else list(row_by_row([block], first_line))

    source = numbered(blocks)
    for is_simple, some in groupby(source, lambda block: _is_simple(block[0], separator)):
        if is_simple:
            yield from in_parallel(parse, some)
        else:  # From here on a row may run over the end of a block, so the rest is read as one.
            block, first_line = next(some)
            yield from row_by_row(chain([block], (text for text, _ in source)), first_line)


def dialect(separator: str) -> dict[str, Any]:
    """The arguments for `csv.reader`."""
    return {"delimiter": separator, "skipinitialspace": True}


def _is_simple(block: str, separator: str) -> bool:
    """Whether no line is very long, and quotes only ever enclose a whole cell on one line."""
    step = csv.field_size_limit() // 2
    if any(block.find("\n", start, start + step) < 0 for start in range(0, len(block), step)):
        return False
    cells = rf'^(("([^"\n]|"")*"|[^"\n{separator}]*)[\n{separator}])*$'
    return '"' not in block or pc.match_substring_regex(block, cells).as_py()


def _rows(lines: Iterator[str], line: int, separator: str) -> Iterator[Row]:
    """Each row, with the line it begins on: a quoted cell can hold newlines."""
    source: list[str] = []

    def remembered() -> Iterator[str]:
        for text in lines:
            source.append(text)
            yield text

    try:
        for cells in csv.reader(remembered(), **dialect(separator)):
            # A quotation mark left open swallows the rows after it, so be strict with these.
            if len(source) > 1 or (cells and cells[-1].endswith("\n")):
                next(csv.reader(source, strict=True, **dialect(separator)))
            yield line, cells
            line += len(source)
            source.clear()
    except csv.Error as error:
        raise Problem(f"is a quotation mark left open? ({error})", line) from None
