"""Tables in text files: TREC, TSV and CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from lib.formats.batches import Batch, from_rows
from lib.formats.columns import Chosen
from lib.formats.layout import HEAD_ROWS, Layout, Row, find_header, find_layout, is_comment
from lib.formats.problems import Problem
from lib.formats.text import each_line, whole_lines
from lib.formats.trec import read_trec

SPACES = " "
SEPARATORS = ("\t", ";", ",", "|", SPACES)


def read_table(chunks: Iterable[str], chosen: Chosen) -> Iterator[Batch]:
    """Find the separator and the layout from the first lines, then read the whole file."""
    blocks = whole_lines(chunks)
    first = "".join(islice(blocks, 2))  # A last line with no newline is a block of its own.
    lines = ((n, line.rstrip("\n")) for n, line in enumerate(io.StringIO(first), 1))
    head = list(islice(((n, line) for n, line in lines if line.strip(" \t,;")), HEAD_ROWS))
    separator, layout = _recognise(head, chosen)
    blocks = chain([first], blocks)
    is_quoted = any(line.startswith('"') for _, line in head)
    if separator == SPACES or (separator == "\t" and not layout.header_line and not is_quoted):
        return read_trec(blocks, layout, tabs_only=separator == "\t")
    rows = _csv_rows(each_line(blocks), separator, layout.header_line)
    return from_rows(rows, layout, decimal_comma=separator == ";")


def _recognise(head: list[tuple[int, str]], chosen: Chosen) -> tuple[str, Layout]:
    rows = {separator: _split(head, separator) for separator in SEPARATORS}
    roles_named = {separator: find_header(rows[separator], chosen)[1] for separator in rows}
    first_line = next((line for _, line in head if not is_comment([line])), "")
    if any(roles_named.values()):
        likely = [max(SEPARATORS, key=roles_named.__getitem__)]
    elif first_line.split()[1:2] in (["Q0"], ["0"]):
        likely = [SPACES, "\t"] if "\t" in first_line else [SPACES]
    else:
        likely = [mark for mark in "\t;," if first_line.count(mark) >= 2] + [SPACES]
    problems = []
    for separator in likely:
        try:
            return separator, find_layout(rows[separator], chosen)
        except Problem as problem:
            problems.append(problem)
    raise problems[0]


def _split(head: list[tuple[int, str]], separator: str) -> list[Row]:
    if separator == SPACES:
        return [(n, line.split()) for n, line in head if not is_comment([line])]
    rows: list[Row] = []
    for n, line in head:
        reader = csv.reader([line[: csv.field_size_limit()]], **_dialect(separator))
        rows.append((n, [cell.strip() for cell in next(reader)]))
    # A header may begin with #, but then it has as many cells as the data under it.
    widths = {len(cells) for _, cells in rows if not is_comment(cells)}
    return [(n, cells) for n, cells in rows if len(cells) in widths]


def _dialect(separator: str) -> dict[str, Any]:
    return {"delimiter": separator, "skipinitialspace": True}


def _csv_rows(lines: Iterator[str], separator: str, header_line: int) -> Iterator[Row]:
    """Each row under the header, with the line it begins on: a quoted cell can hold newlines."""
    source: list[str] = []

    def remembered() -> Iterator[str]:
        for text in islice(lines, header_line, None):
            source.append(text)
            yield text

    line = header_line + 1
    try:
        for cells in csv.reader(remembered(), **_dialect(separator)):
            # A quotation mark left open swallows the rows after it, so be strict with these.
            if len(source) > 1 or (cells and cells[-1].endswith("\n")):
                next(csv.reader(source, strict=True, **_dialect(separator)))
            yield line, cells
            line += len(source)
            source.clear()
    except csv.Error as error:
        raise Problem(f"is a quotation mark left open? ({error})", line) from None
