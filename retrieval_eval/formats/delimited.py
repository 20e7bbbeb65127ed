"""Text with a row on each line: TREC, TSV and CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import pandas as pd

from retrieval_eval.formats.cells import data_rows, under_header
from retrieval_eval.formats.layout import (
    HEAD_ROWS,
    TREC_FILLER,
    Layout,
    Row,
    find_layout,
    is_comment,
    may_be_prose,
    roles_named,
)
from retrieval_eval.formats.reading import Problem, Reading
from retrieval_eval.formats.regular import read_regular
from retrieval_eval.formats.text import whole_lines

SPACES = " "
SEPARATORS = ("\t", ";", ",", "|", SPACES)


def read_delimited(path: Path, reading: Reading) -> tuple[pd.DataFrame, Layout]:
    """Find the separator and the layout from the first lines, then read the whole file."""
    _, start = next(whole_lines(path), (1, ""))
    first = enumerate(start.split("\n"), start=1)
    head = list(islice(((n, line) for n, line in first if line.strip(" \t,;")), HEAD_ROWS))
    separator, layout = _recognise(head, reading)
    reading.decimal_comma = separator == ";"
    reading.points_may_group = separator == ";" or (separator in "\t|" and layout.header_line > 0)
    begins_with_quote = any(line.startswith('"') for _, line in head)
    may_be_quoted = separator in ",;|" or (
        separator == "\t" and bool(layout.header_line or begins_with_quote)
    )
    only_tabs = separator == SPACES and not any(" " in line for _, line in head)
    table = read_regular(path, "\t" if only_tabs else separator, may_be_quoted, layout, reading)
    if table is None:
        texts = chain.from_iterable(io.StringIO(text) for _, text in whole_lines(path))
        lines = islice(texts, layout.header_line, None)
        rows = (_csv_rows if may_be_quoted else _split_rows)(lines, separator, layout)
        table = data_rows(rows, layout, reading)
    return under_header(table, layout, reading), layout


def _split_rows(lines: Iterable[str], separator: str, layout: Layout) -> Iterator[Row]:
    """Each line's cells, where there are no quotation marks to heed."""
    # Where one tab stands between all the columns of a TREC line, a space is part of an id.
    after = r"\t *\S+ *" * (len(layout.header) - 3)
    tabbed = re.compile(rf"[^\t]+\t({TREC_FILLER.pattern})\t[^\t]+{after}(\t|$)")
    is_trec = len(layout.header) > 3 and not layout.header_line
    for line, text in enumerate(lines, start=layout.header_line + 1):
        if separator != SPACES:
            yield line, (text.rstrip("\n") if layout.header_line else text.strip()).split(separator)
        else:
            yield line, text.strip().split("\t" if is_trec and tabbed.match(text.strip()) else None)


def _csv_rows(lines: Iterable[str], separator: str, layout: Layout) -> Iterator[Row]:
    """Each row, with the line it begins on: a quoted cell can hold newlines."""
    line = layout.header_line + 1
    source: list[str] = []
    ids = [at for at in layout.places[: layout.n_ids] if not may_be_prose(layout.header, at)]

    def remembered() -> Iterator[str]:
        for text in lines:
            source.append(text if text.endswith("\n") else text + "\n")
            yield source[-1]

    try:
        for cells in csv.reader(remembered(), delimiter=separator, skipinitialspace=True):
            # A quotation mark left open swallows the rows after it, so be strict with these.
            if len(source) > 1 or (cells and cells[-1].endswith("\n")):
                next(csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True))
                if any("\n" in cells[p].strip() for p in ids if p < len(cells)):
                    raise csv.Error("an id holds a line break")
            yield line, cells
            line += len(source)
            source.clear()
    except csv.Error as error:
        raise Problem(f"is a quotation mark left open? ({error})", line) from None


def _recognise(head: list[tuple[int, str]], reading: Reading) -> tuple[str, Layout]:
    """The separator that gives the best header or, with no header, the first that gives a table."""
    separators = SEPARATORS[:-1] if reading.needs else SEPARATORS  # Texts hold spaces.
    rows = {separator: _head_rows(head, separator) for separator in separators}
    named = {s: max((roles_named(c, reading) for _, c in rows[s]), default=0) for s in rows}
    first_line = next((line for _, line in head if not is_comment([line])), "")
    if any(named.values()):
        likely = [max(separators, key=named.__getitem__)]
    elif reading.needs:
        likely = [mark for mark in separators if any(mark in line for _, line in head)] or [","]
    elif first_line.split()[1:2] in (["Q0"], ["0"]):
        likely = [SPACES, "\t"] if "\t" in first_line else [SPACES]
    else:
        likely = [mark for mark in "\t;," if first_line.count(mark) >= 2]
        # A header such as "Query,Result 1,Result 2" has three words, but its rows do not.
        if not likely or all(len(cells) >= 3 for _, cells in rows[SPACES]):
            likely.append(SPACES)
    problems = []
    for separator in likely:
        try:
            return separator, find_layout(rows[separator], reading)
        except Problem as problem:
            problems.append(problem)
    raise problems[0]


def _head_rows(head: list[tuple[int, str]], separator: str) -> list[Row]:
    if separator == SPACES:
        return [(n, line.split()) for n, line in head if not is_comment([line])]
    rows: list[Row] = []
    for n, line in head:
        start = line[: csv.field_size_limit()]
        cells = next(csv.reader([start], delimiter=separator, skipinitialspace=True))
        rows.append((n, [cell.strip() for cell in cells]))
    # A header may begin with #, but then it has as many cells as the data under it.
    widths = {len(cells) for _, cells in rows if not is_comment(cells)}
    return [(n, cells) for n, cells in rows if len(cells) in widths]
