"""Excel workbooks."""

import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from lib.formats.batches import Batch, cell_text, from_rows
from lib.formats.columns import Chosen
from lib.formats.layout import HEAD_ROWS, Layout, Row, find_layout
from lib.formats.problems import Problem
from lib.formats.text import check_size

MAX_UNPACKED_BYTES = 10**9
# Excel keeps 15 digits of a number and turns the others into zeros.
FIRST_INEXACT = 10**15


def read_workbook(path: Path, chosen: Chosen, sheet_name: str | None) -> list[Batch]:
    """Read the named sheet, or the only one that has the right columns."""
    import openpyxl  # Slow to import, and most files are not workbooks.

    try:
        with path.open("rb") as file, warnings.catch_warnings():
            # openpyxl warns of drop-down lists and styles that it would lose in saving.
            warnings.filterwarnings("ignore", module="openpyxl")
            unpacked = sum(part.file_size for part in zipfile.ZipFile(file).infolist())
            check_size(unpacked, MAX_UNPACKED_BYTES, "unpacked, the workbook")
            with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
                sheet, layout = _choose_sheet(book.worksheets, chosen, sheet_name)
                return list(from_rows(_rows(sheet, layout), layout))
    except (zipfile.BadZipFile, zlib.error, KeyError, SyntaxError) as error:
        raise Problem(f"not an .xlsx workbook, or damaged, or locked ({error})") from None


def _choose_sheet(sheets: list[Any], chosen: Chosen, name: str | None) -> tuple[Any, Layout]:
    usable, problems = [], []
    for sheet in sheets:
        sheet.reset_dimensions()  # Some programs record too few rows.
        if name in (None, sheet.title) and (head := list(islice(_rows(sheet), HEAD_ROWS))):
            try:
                usable.append((sheet, find_layout(head, chosen)))
            except Problem as problem:
                problems.append(Problem(f"sheet {sheet.title!r}: {problem}", problem.line))
    # A sheet of totals has no header of ours, but may well have a number in its third column.
    usable = [(sheet, layout) for sheet, layout in usable if layout.header_line] or usable
    if len(usable) > 1:
        titles = [sheet.title for sheet, _ in usable]
        raise Problem(f"the sheets {titles} could each be meant; choose one with sheet='...'")
    if usable:
        return usable[0]
    if problems:
        raise problems[0]
    titles = [sheet.title for sheet in sheets]
    raise Problem(f"no data in a sheet named {name!r}, among {titles}" if name else "it is empty")


def _rows(sheet: Any, layout: Layout | None = None) -> Iterator[Row]:
    """The rows that are not blank; given the layout, their ids are checked too."""
    for line, cells in enumerate(sheet.iter_rows(), 1):
        text = [cell_text(cell.value) for cell in cells]
        if layout and line > layout.header_line:
            for cell in (cells[place] for place in layout.places[:2] if place < len(cells)):
                _check_id(cell, line)
            text = text[: layout.width]  # A note beside the table cannot move its cells.
        if any(text):
            yield line, text


def _check_id(cell: Any, line: int) -> None:
    is_inexact = isinstance(cell.value, int | float) and abs(cell.value) >= FIRST_INEXACT
    if is_inexact or cell.data_type in ("d", "e"):
        raise Problem(
            f"the id in cell {cell.coordinate} has become {cell.value}: a date, an error or a "
            "rounded number; format the column as text and enter it again",
            line,
        )
