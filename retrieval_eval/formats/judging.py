"""The files that judging keeps: a workbook to fill in, and a CSV file that grows grade by grade.

Both hold a table of text, so that a grade is carried from file to file exactly as it was typed.
"""

import io
import random
import re
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from lib.evaluation.ids import as_id, id_column
from retrieval_eval.disk import write_whole
from retrieval_eval.formats.check import check
from retrieval_eval.formats.columns import find_columns
from retrieval_eval.formats.layout import JUDGING_SHEET
from retrieval_eval.formats.reading import Reading
from retrieval_eval.formats.results import as_text
from retrieval_eval.formats.shapes import one_pair_a_row
from retrieval_eval.formats.tables import cell_text, read_table

PAIR = ["query_id", "doc_id"]
COLUMN_WIDTHS = {"query_id": 12, "query": 35, "doc_id": 30, "title": 40, "grade": 8, "text": 80}


def write_judging_sheet(
    pool: Mapping[Any, Iterable[Any]],
    path: str | PathLike[str],
    query_texts: Mapping[Any, str] | None = None,
    titles: Mapping[Any, str] | None = None,
    *,
    graded: Mapping[Any, Mapping[Any, float]] | None = None,
) -> None:
    """Write a row with an empty grade for each document of `{query: documents}`, as .xlsx.

    Each query's documents are shuffled, so that their order gives no hint. Earlier judgements,
    `graded`, come last, with their grades. `read_qrels` reads the sheet once every grade is
    filled in. A file that exists is never replaced: it may hold grades.

    >>> path = getfixture("tmp_path") / "to-judge.xlsx"
    >>> write_judging_sheet({"q1": ["042", "042"]}, path, {"q1": "green tea"})
    >>> pd.read_excel(path, dtype=str, na_filter=False).to_dict("records")
    [{'query_id': 'q1', 'query': 'green tea', 'doc_id': '042', 'title': '', 'grade': ''}]
    """
    text_of, title_of = (
        {as_id(key): str(text) for key, text in (names or {}).items()}
        for names in (query_texts, titles)
    )
    known = {
        (as_id(query), as_id(doc)): grade
        for query, grades in (graded or {}).items()
        for doc, grade in grades.items()
    }
    pairs, rng = [], random.Random(0)
    for key, documents in pool.items():
        if isinstance(documents, str):
            raise TypeError(f"query {key!r}: expected a list of documents, got {documents!r:.60}")
        query, docs = as_id(key), sorted(set(map(as_id, documents)))
        rng.shuffle(docs)
        pairs += [(query, doc) for doc in docs if (query, doc) not in known]
    rows = [
        [query, text_of.get(query, ""), doc, title_of.get(doc, ""), known.get((query, doc))]
        for query, doc in [*pairs, *known]
    ]
    write_sheet(pd.DataFrame(rows, columns=JUDGING_SHEET, dtype=object), Path(path).expanduser())


def write_sheet(table: pd.DataFrame, path: Path) -> None:
    """A workbook and not CSV, because a spreadsheet that opens CSV turns the id 042 into 42."""
    import openpyxl  # Slow to import, and seldom needed.

    if path.suffix.lower() != ".xlsx":
        raise ValueError(f"{path.name}: the sheet is written to a file whose name ends in .xlsx")
    book = openpyxl.Workbook()
    sheet, wrapped = book.active, openpyxl.styles.Alignment(wrap_text=True, vertical="top")
    for column, (name, values) in enumerate(table.items(), start=1):
        for row, value in enumerate([name, *values], start=1):
            if name == "grade" and re.fullmatch(r"-?\d+(\.\d\d?)?", str(value)):
                value = float(str(value))
            try:
                cell = sheet.cell(row, column, None if value == "" else value)
            except openpyxl.utils.exceptions.IllegalCharacterError:
                raise ValueError(f"a workbook cannot hold a character in {value!r:.60}") from None
            cell.alignment = wrapped
            if isinstance(cell.value, str):  # It stays text, even if it begins with =.
                cell.data_type, cell.number_format = "s", "@"
        sheet.cell(1, column).font = openpyxl.styles.Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = COLUMN_WIDTHS.get(str(name), 25)
    sheet.freeze_panes = "A2"
    content = io.BytesIO()
    book.save(content)
    if path.exists():
        raise ValueError(f"{path.name} exists and may hold grades; choose another name")
    write_whole(path, content.getvalue())


def read_rows(path: Path, columns: Mapping[str, str] | None = None) -> pd.DataFrame:
    """Every row and column of any file of judgements, as text. An ungraded row's grade is ""."""
    reading = Reading(True, path.name, names=columns or {}, blank="skip", other_columns=True)
    reading.any_word = True
    with reading.naming_problems():
        table = one_pair_a_row(read_table(path, None, reading)[0].rename(columns=str), reading)
        check(table, reading)
        places = list(find_columns(list(table.columns), reading, None).values())
        rows = pd.DataFrame(index=table.index)
        for name, place in zip(PAIR, places, strict=False):
            rows[name] = id_column(table.iloc[:, place]).to_pylist()
        others = [(name, at) for at, name in enumerate(table.columns) if name and at not in places]
        for name, place in [("grade", places[2]), *others]:
            cells = [cell_text(cell) for cell in table.iloc[:, place]]
            rows[f"{name} 2" if name in rows else name] = cells
    return rows[(rows[PAIR] != "").all(axis=1)]


def merged(*tables: pd.DataFrame) -> pd.DataFrame:
    """A row for each query and document. Each cell comes from the first table that fills it."""
    rows = pd.concat([pd.DataFrame(columns=JUDGING_SHEET), *tables]).astype(object)
    firsts = rows.mask(rows == "").groupby(PAIR, sort=False, as_index=False).first()
    return firsts[rows.columns].astype(object).fillna("")


def read_grades(path: Path) -> pd.DataFrame:
    """The judging control's own file. Any other is refused, since saving would rewrite it."""
    if not path.exists():
        if path.suffix.lower() != ".csv":
            raise ValueError(f"{path.name}: grades are saved in a file whose name ends in .csv")
        return merged()
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        if not file.readline(1000).replace('"', "").startswith(",".join(JUDGING_SHEET)):
            raise ValueError(
                f"{path.name} was not made by the judging control. Name a new .csv file, and "
                f"pass earlier={path.name!r} to carry its grades over"
            )
    return merged(read_rows(path))


def update_grades(path: Path, change: Callable[[pd.DataFrame], pd.DataFrame]) -> pd.DataFrame:
    """Read, change and save the file under a lock, so that two judges never undo each other."""
    from filelock import FileLock  # Installs of release 1.0.0 lack it, and must still import lib.

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{path.name}.lock"), timeout=10):
        rows = change(read_grades(path))
        safe = rows.map(as_text)
        safe[[*PAIR, "grade"]] = rows[[*PAIR, "grade"]]  # An id must stay exactly as it is.
        write_whole(path, safe.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig"))
    return rows
