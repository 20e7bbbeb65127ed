"""Tables in text files: TREC, TSV and CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from lib.formats.batches import Batch
from lib.formats.columns import Chosen
from lib.formats.csv_files import dialect, read_csv
from lib.formats.layout import HEAD_ROWS, Layout, Row, find_header, find_layout, is_comment
from lib.formats.problems import Problem
from lib.formats.text import whole_lines
from lib.formats.trec import read_trec

SPACES = " "
SEPARATORS = ("\t", ";", ",", "|", SPACES)


def read_table(chunks: Iterable[str], chosen: Chosen) -> Iterator[Batch]:
    """Find the separator and the layout from the first lines, then read the whole file."""
    blocks = whole_lines(chunks)
    first = next(blocks, "")
    lines = ((n, line.rstrip("\n")) for n, line in enumerate(io.StringIO(first), 1))
    head = list(islice(((n, line) for n, line in lines if line.strip(" \t,;")), HEAD_ROWS))
    separator, layout = _recognise(head, chosen)
    blocks = chain([first], blocks)
    is_quoted = any(line.startswith('"') for _, line in head)
    if separator == SPACES or (separator == "\t" and not layout.header_line and not is_quoted):
        return read_trec(blocks, layout, tabs_only=separator == "\t")
    return read_csv(blocks, layout, separator)


def _recognise(head: list[tuple[int, str]], chosen: Chosen) -> tuple[str, Layout]:
    rows = {separator: _split(head, separator) for separator in SEPARATORS}
    roles_named = {separator: find_header(rows[separator], chosen)[1] for separator in rows}
    first_line = next((line for _, line in head if not is_comment([line])), "")
    if any(roles_named.values()):
        likely = [max(SEPARATORS, key=roles_named.__getitem__)]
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
            return separator, find_layout(rows[separator], chosen)
        except Problem as problem:
            problems.append(problem)
    raise problems[0]


def _split(head: list[tuple[int, str]], separator: str) -> list[Row]:
    if separator == SPACES:
        return [(n, line.split()) for n, line in head if not is_comment([line])]
    rows: list[Row] = []
    for n, line in head:
        reader = csv.reader([line[: csv.field_size_limit()]], **dialect(separator))
        rows.append((n, [cell.strip() for cell in next(reader)]))
    # A header may begin with #, but then it has as many cells as the data under it.
    widths = {len(cells) for _, cells in rows if not is_comment(cells)}
    return [(n, cells) for n, cells in rows if len(cells) in widths]
