"""Where a table's data begins and what its columns hold, from its first few rows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lib.formats.columns import NAME_THE_ORDER, ORDERS, SWAPPED, Chosen, find_columns, matching
from lib.formats.problems import Problem

# A header is looked for in this many rows that are not blank.
HEAD_ROWS = 50
NUMBER = re.compile(r"[-+−－]?(\d+([.,．]\d*)?|[.,]\d+)([eE][-+]?\d+)?")
# The second column of a TREC file is not used. It holds Q0, 0 or the number of a judging round.
TREC_FILLER = re.compile(r"[Qq]?\d{1,2}(\.\d+)?|iter")

Row = tuple[int, Sequence[str]]  # A line number and the cells on that line.


class Layout(NamedTuple):
    """How to read the rows of one table."""

    places: tuple[int, ...]  # Of the query, the document and the number.
    role: str  # What the number is: "grade", one of `ORDERS` or, unnamed, "rank or score".
    width: int | None  # How many cells a row may have; None lets words follow, as TREC does.
    header_line: int = 0


def find_header(rows: Sequence[Row], chosen: Chosen) -> tuple[int, int]:
    """The index of the row most like a header, and how many of the three roles it names.

    >>> find_header([(1, ["Scores by query"]), (2, ["qid", "page", "rel"])], {"doc": "page"})
    (1, 3)
    """
    strengths = [_roles_named(cells, chosen) for _, cells in rows] or [0]
    return strengths.index(max(strengths)), max(strengths)


def find_layout(rows: Sequence[Row], chosen: Chosen) -> Layout:
    """The layout given by the header or, if there is none, by the number of columns.

    >>> find_layout([(1, ["q1", "0", "d1", "2"])], {"query": None, "doc": None, "grade": None})
    Layout(places=(0, 2, 3), role='grade', width=None, header_line=0)
    """
    index, roles_named = find_header(rows, chosen)
    if not roles_named:
        return _without_header(rows, chosen)
    line, header = rows[index]
    try:
        columns = find_columns(header, chosen)
    except ValueError as error:
        raise Problem(str(error), line) from None
    places = tuple(columns.values())
    for above, cells in rows[:index]:
        filled = len(cells) > max(places) and all(cells[place] for place in places)
        if filled and NUMBER.fullmatch(cells[places[2]]) and not is_comment(cells):
            raise Problem(f"this looks like data, but it is above the header on line {line}", above)
    return Layout(places, list(columns)[2], len(header), line)


def is_comment(cells: Sequence[str]) -> bool:
    """Whether a row begins with #."""
    return bool(cells) and cells[0].lstrip().startswith("#")


def _roles_named(cells: Sequence[str], chosen: Chosen) -> int:
    """Count the roles, giving 0 to a row of data that happens to hold a word such as "query"."""
    named = sum(
        any(matching(cells, role, chosen.get(role)) for role in roles)
        for roles in (["query"], ["doc"], ["grade", *ORDERS])
    )
    could_be_data = named < 2 or any(NUMBER.fullmatch(cell) for cell in cells)
    return 0 if named < 3 and could_be_data else named


def _without_header(rows: Sequence[Row], chosen: Chosen) -> Layout:
    data = [(line, cells) for line, cells in rows if not is_comment(cells)]
    if not data:
        raise Problem("there is no data in it")
    line, cells = data[0]
    while cells and not cells[-1]:
        cells = cells[:-1]
    if names := [name for name in chosen.values() if name]:
        raise Problem(f"no header has the columns {names}; this line has {_shown(cells)}", line)
    is_number = [bool(NUMBER.fullmatch(cell)) for cell in cells]
    wants_qrels = "grade" in chosen
    is_trec_qrels = len(cells) >= 4 and TREC_FILLER.fullmatch(cells[1])
    is_trec_run = len(cells) >= 5 and is_number[4]
    if not wants_qrels and len(cells) >= 6 and cells[1] == "Q0":
        is_trec_run = True  # With a bad score, which gets its own message later.
    if len(cells) == 3 and is_number[2]:
        return Layout((0, 1, 2), "grade" if wants_qrels else "rank or score", 3)
    if is_trec_run and wants_qrels:
        raise Problem(f"a rank and a score, as in a TREC run; {SWAPPED}", line)
    if is_trec_run:
        return Layout((0, 2, 4), "score", None)
    if is_trec_qrels and wants_qrels:
        return Layout((0, 2, 3), "grade", None)
    if is_trec_qrels:
        raise Problem(f"no score in column 5, as in TREC judgements; {SWAPPED}", line)
    number = "grade" if wants_qrels else "score"
    trec = "query 0 doc grade" if wants_qrels else "query Q0 doc rank score tag"
    argument = "grade='...'" if wants_qrels else NAME_THE_ORDER
    raise Problem(
        f"{_shown(cells)} is neither a TREC line ({trec}, the {number} a number) nor a known "
        f"header. Each row must hold one query and one document. Name the columns query_id, doc_id "
        f"and {number}, or give their names to the reader as query='...', doc='...' and {argument}",
        line,
    )


def _shown(cells: Sequence[str]) -> str:
    return f"{list(cells)!s:.200}"
