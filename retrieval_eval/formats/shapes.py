"""Lists of documents and pairs with no grade, as a table with a number in every row."""

import ast
import re
from typing import Any

import numpy as np
import pandas as pd

from lib.evaluation.inputs import LISTS
from retrieval_eval.formats.columns import (
    NAME_THE_ORDER,
    find_columns,
    how_to_name,
    names_for,
    plain,
)
from retrieval_eval.formats.numbers import NUMBER
from retrieval_eval.formats.other_tools import THEIR_COLUMNS
from retrieval_eval.formats.reading import Problem, Reading

ROW_LABELS = frozenset(["id", "index", "no", "row", "unnamed:0", "level0"])
LIST_NAMES = frozenset(map(plain, names_for("relevant docs", "retrieved docs")))
WORDS = ["title", "text", "answer", "ground_truth", "note", "notes", "comment", "query_text"]
WORDS += ["snippet", "url", "date", "group", "category", "annotator", "assessor", "judge"]
# Columns whose names say that they hold no measure of quality.
LABELS = frozenset(map(plain, [*WORDS, *THEIR_COLUMNS, *names_for("query", "doc")])) | LIST_NAMES
MAY_HOLD_VERDICTS = frozenset(["answer", "note", "notes", "comment", "judge"])
TYPED_GRADE = re.compile(r"(?i)[0-4](\.0)?|y|n|yes|no|true|false")
LISTED = re.compile(r"\s*\[.*\]\s*", re.DOTALL)
LONGEST_GRADE = 24  # letters, as in "somewhat relevant"


def one_pair_a_row(table: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """Give each listed document a row, and give a table without numbers those that it implies."""
    header = list(table.columns)
    columns = find_columns(header, reading, reading.header_line)
    docs, has_numbers = table.iloc[:, columns["doc"]], len(columns) == 3
    beside = [place for place in range(len(header)) if place not in columns.values()]
    if reading.is_qrels and has_numbers and not reading.names.get("grade"):
        _check_the_grade(table, columns["grade"], beside, reading)
    name = plain(header[columns["doc"]])
    may_be_one = name == "context"  # That may be one passage, with its grade beside it.
    if not has_numbers or (name in LIST_NAMES and not may_be_one):
        cells = [_unpacked(place, cell, name in LIST_NAMES) for place, cell in docs.items()]
        docs = pd.Series(cells, docs.index, dtype=object)
    if are_lists := _has_lists(docs):
        table = table.assign(**{header[columns["doc"]]: docs})
        parallel = [p for p in range(len(header)) if _lengths(table.iloc[:, p]) == _lengths(docs)]
        if has_numbers and not reading.is_qrels:
            _check_the_order(docs, header, [*columns.values()][2], parallel, reading)
        if not may_be_one:
            beside = [place for place in beside if place in parallel]
        ranks = [rank for n in _lengths(docs) for rank in range(1, (n or 1) + 1)]
        table = table.set_axis(range(len(header)), axis="columns").explode(parallel)
        table = table.set_axis(header, axis="columns")
    if has_numbers:
        return table
    doubtful = [place for place in beside if _could_be_numbers(table, place)]
    if reading.is_qrels and (reading.all_relevant or not doubtful):
        is_blank = table.iloc[:, columns["doc"]].fillna("") == ""
        return table.assign(grade=np.where(is_blank, np.nan, 1))
    if are_lists and not doubtful:
        return table.assign(rank=ranks).dropna(subset=header[columns["doc"]])
    if reading.is_qrels:
        cause = (
            f"no 'grade' column among {header!s:.300}; {_if_grades(header, doubtful[0], reading)}"
        )
        cure = "If every row is relevant, give grade=1 in read_qrels, or --columns grade=1"
        raise Problem(f"{cause}. {cure}", reading.header_line)
    raise Problem(
        f"no 'score', 'rank' or 'distance' column among {header!s:.300}; call one {NAME_THE_ORDER}",
        reading.header_line,
    )


def _check_the_grade(table: pd.DataFrame, place: int, beside: list[int], reading: Reading) -> None:
    """BEIR calls its grades `score`, but so does a run in which someone has typed grades."""
    header = list(table.columns)
    if plain(header[place]) != "score":
        return
    reading.grade_named = False
    like_grades = all(map(TYPED_GRADE.fullmatch, _filled(table.iloc[:, place])))
    for other in (other for other in beside if _could_be_numbers(table, other)):
        cells = _filled(table.iloc[:, other])
        is_number = [NUMBER.fullmatch(cell) or TYPED_GRADE.fullmatch(cell) for cell in cells]
        if not like_grades or all(is_number):
            raise Problem(
                f"{header[place]!r} may be a search's scores, and not the grades; "
                f"{_if_grades(header, other, reading)}. Otherwise do that for {header[place]!r}",
                reading.header_line,
            )


def _check_the_order(
    lists: "pd.Series[Any]", header: list[str], place: int, parallel: list[int], reading: Reading
) -> None:
    """One number beside a list would make a tie of all its documents."""
    if place not in parallel and any(length and length > 1 for length in _lengths(lists)):
        raise Problem(
            f"{header[place]!r} has no number for each listed document; give each document a "
            "row, or rename that column if the lists are best first",
            reading.header_line,
        )


def _if_grades(header: list[str], place: int, reading: Reading) -> str:
    if not (name := header[place]):
        return f"if column {place + 1}, which has no heading, holds the grades, call it grade"
    cure = how_to_name("grade", name, reading)
    return f"if {name!r} holds the grades, call it grade, or name it: {cure}"


def _has_lists(column: "pd.Series[Any]") -> bool:
    return column.dtype == object and any(isinstance(cell, LISTS) for cell in column)


def _lengths(column: "pd.Series[Any]") -> list[int | None]:
    return [len(cell) if isinstance(cell, LISTS) else None for cell in column]


def _unpacked(place: object, cell: Any, is_joined: bool) -> Any:
    """A list that is held as text: ['a', 'b'] or, under the name of a list, a|b."""
    if not isinstance(cell, str):
        return cell
    if not LISTED.fullmatch(cell):
        return [doc for doc in cell.split("|") if doc.strip()] if is_joined else cell
    try:
        if not re.search(r"""['"]\s+['"]""", cell):  # Python would join ['a' 'b'] into one id.
            return ast.literal_eval(cell.strip())
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        pass
    raise Problem(f"write a list of documents as ['a', 'b'], not as {cell:.60}", place)


def _filled(column: "pd.Series[Any]") -> set[str]:
    return {str(cell).strip() for cell in column.dropna()} - {""}


def _could_be_numbers(table: pd.DataFrame, place: int) -> bool:
    """Whether a column of unknown name might hold grades or scores, as numbers or as words."""
    name, column = plain(table.columns[place]), table.iloc[:, place]
    cells = _filled(column)
    if name in ROW_LABELS or any(isinstance(cell, (dict, *LISTS)) for cell in column):
        return False
    if not name:  # pandas' index counts the rows, and a stray separator leaves an empty column.
        return bool(cells) and not (place == 0 and len(cells) == len(set(table.index)))
    if name in LABELS:
        return (
            name in MAY_HOLD_VERDICTS and len(cells) > 1 and all(map(TYPED_GRADE.fullmatch, cells))
        )
    repeat = len(cells) <= 5 and len(column) >= 4 * len(cells)
    return repeat or all(len(cell) <= LONGEST_GRADE or NUMBER.fullmatch(cell) for cell in cells)
