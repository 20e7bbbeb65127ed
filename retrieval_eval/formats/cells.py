"""From rows of cells to a table: leave out what is not data, and keep the columns that matter."""

import re
from collections.abc import Iterable, Sequence

import pandas as pd

from retrieval_eval.formats.columns import matching
from retrieval_eval.formats.layout import Layout, Row, is_comment, may_be_prose
from retrieval_eval.formats.numbers import NUMBER
from retrieval_eval.formats.reading import Problem, Reading

TEXT = pd.StringDtype("pyarrow")


def data_rows(rows: Iterable[Row], layout: Layout, reading: Reading) -> pd.DataFrame:
    """A table of text, with its rows labelled by line and its columns by place."""
    places = wanted_places(layout, reading)
    lines: list[int] = []
    columns: dict[int, list[str]] = {place: [] for place in places}
    for line, cells in rows:
        if line > layout.header_line and _is_data(line, cells, layout, reading):
            lines.append(line)
            for place, column in columns.items():
                column.append(cells[place] if place < len(cells) else "")
    return pd.DataFrame(columns, pd.Index(lines, dtype=int), dtype=TEXT)


def wanted_places(layout: Layout, reading: Reading) -> list[int]:
    """The columns to keep. Ranks may contradict scores, and any column may be a missing grade."""
    if reading.other_columns or len(layout.places) < 3 or (reading.is_qrels and layout.header_line):
        return list(range(len(layout.header)))
    return sorted({*layout.places, *matching(layout.header, "rank")})


def under_header(table: pd.DataFrame, layout: Layout, reading: Reading) -> pd.DataFrame:
    """A table whose columns are labelled by place, with their names instead."""
    reading.header_line = layout.header_line or None
    if table.empty:
        raise Problem("there is no data in it")
    table.columns = pd.Index([layout.header[place] for place in table.columns.astype(int)])
    return table


def _is_data(line: int, cells: Sequence[str], layout: Layout, reading: Reading) -> bool:
    cells = [cell.strip() for cell in cells] + [""] * layout.width
    if not any(cells) or cells[: len(layout.header)] == layout.header:
        return False
    if is_comment(cells) and not (any(cells[1:]) and may_be_prose(layout.header, 0)):
        has_number = any(cells[1:]) if reading.needs else NUMBER.fullmatch(cells[layout.places[-1]])
        # #12 and #tea can be ids. A comment has a space after its #, or stands alone.
        like_an_id = re.fullmatch(r"#\s*\d+" + r"|#\w.*" * any(cells[1:]), cells[0])
        if layout.header_line and (like_an_id or (has_number and cells[0] != "#")):
            return True
        if like_an_id and has_number and not reading.doubts:
            reading.doubt("rows that begin with # are left out; under a header they are data", line)
        return False
    if not any(cells[layout.width :]):
        return True
    if layout.header_line or len(layout.header) <= 3:
        cause = f"{len(cells) - layout.width} cells where {layout.width} are expected"
        raise Problem(f"{cause}; in a CSV file, a value with the separator needs quotes", line)
    if NUMBER.fullmatch(cells[len(layout.header)]):
        raise Problem(
            f"a spare number after the {layout.header[-1]}; does an id hold a space?", line
        )
    return True
