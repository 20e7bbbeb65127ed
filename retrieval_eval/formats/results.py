"""A table of results as a CSV file that a spreadsheet opens safely."""

import csv
from os import PathLike
from pathlib import Path

import pandas as pd

from retrieval_eval.disk import write_whole

# A spreadsheet runs a cell that begins with one of these as a formula.
FORMULA_STARTS = ("=", "+", "-", "@")


def write_results(
    table: pd.DataFrame, path: str | PathLike[str], *, overwrite: bool = False
) -> None:
    """Write a table, such as `evaluate` or `compare` returns, as CSV.

    Text that a spreadsheet would run as a formula gets an apostrophe in front. A file that
    already holds something else is left alone, with an error, unless `overwrite` is true.

    >>> path = getfixture("tmp_path") / "results.csv"
    >>> write_results(pd.DataFrame({"query": ["=1+1"], "AP": [0.5]}), path)
    >>> path.read_text("utf-8-sig").split()
    ['"query","AP"', '"\\'=1+1",0.5']
    """
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"table must be a DataFrame, got {type(table).__name__}")
    path = Path(path).expanduser()
    if path.suffix.lower() != ".csv" or path.is_dir():
        raise ValueError(f"{path.name}: results are written to a file whose name ends in .csv")
    content = as_csv(table)
    if path.exists():
        if path.stat().st_size == len(content) and path.read_bytes() == content:
            return
        if not overwrite:
            raise ValueError(
                f"{path.name} exists and holds something else; choose another name, "
                "or pass overwrite=True"
            )
    write_whole(path, content)


def as_csv(table: pd.DataFrame) -> bytes:
    """The bytes that `write_results` writes."""
    only_row_numbers = table.index.names == [None] and table.index.dtype.kind == "i"
    flat = table if only_row_numbers else table.reset_index(allow_duplicates=True)
    text = flat.map(as_text).to_csv(
        index=False,
        header=[str(as_text(name)) for name in flat.columns],
        quoting=csv.QUOTE_NONNUMERIC,
        lineterminator="\r\n",
    )
    # Without a byte-order mark, Excel reads UTF-8 in the computer's own legacy encoding.
    return text.encode("utf-8-sig")


def as_text(cell: object) -> object:
    """A cell that a spreadsheet will not run as a formula."""
    return (
        f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS) else cell
    )


def from_text(cell: str) -> str:
    """Undo `as_text`.

    >>> from_text("'=1+1"), from_text("'tis")
    ('=1+1', "'tis")
    """
    return cell[1:] if cell and as_text(cell[1:]) == cell else cell
