"""Where the data begins among rows of cells, and what its columns are called."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lib.evaluation.fit import SWAPPED
from retrieval_eval.formats.columns import (
    NAME_THE_ORDER,
    ORDERS,
    candidates,
    find_columns,
    how_to_name,
    matching,
    needed_places,
    plain,
)
from retrieval_eval.formats.numbers import NUMBER
from retrieval_eval.formats.reading import Problem, Reading

HEAD_ROWS = 50  # A header is looked for in this many rows that are not blank.
# The second column of a TREC file is not used. It holds Q0, 0 or the number of a judging round.
TREC_FILLER = re.compile(r"[Qq]?\d{1,2}(\.\d+)?|iter")
TREC_QRELS = ["query_id", "", "doc_id", "grade"]
TREC_RUN = ["query_id", "", "doc_id", "rank", "score"]
JUDGING_SHEET = ["query_id", "query", "doc_id", "title", "grade"]
PROSE = re.compile(
    r"(?i)(input|question|texts?|answer|passage|contents?|body|title|snippet|chunk)$"
)

Row = tuple[int, Sequence[str]]  # A line number and the cells on that line.


class Layout(NamedTuple):
    """How to read the rows of one table."""

    header: Sequence[str]  # The file's own, or the one that its columns imply.
    places: list[int]  # Of the query, the document and any number.
    header_line: int  # 0 if there is none.
    width: int  # How many cells a row has, though words may follow a TREC line.
    unnamed_number: bool = False  # Whether it is a run's last column of three, with no header.
    n_ids: int = 2  # How many of the places hold ids.


def is_judging_sheet(header: Sequence[str]) -> bool:
    """Whether a header is that of our own files of grades."""
    return list(header[: len(JUDGING_SHEET)]) == JUDGING_SHEET


def may_be_prose(header: Sequence[str], place: int) -> bool:
    """Whether a column may stand for an id, and yet run to several lines or begin with #."""
    return is_judging_sheet(header) or bool(PROSE.search(header[place]))


def roles_named(cells: Sequence[str], reading: Reading) -> int:
    """How like a header a row is, or 0. A row of data may hold a word such as "query".

    >>> roles_named(["qid", "page", "rel"], Reading(True, "qrels", names={"doc": "page"}))
    3
    """
    if reading.needs:
        if not all(needed_places(cells, reading).values()) or sum(map(bool, cells)) < 2:
            return 0
        # A note above the table, such as "Topic,tea", has a worse name than the header has.
        names = list(map(plain, next(iter(reading.needs.values()))))
        return len(names) - min(names.index(plain(c)) for c in cells if plain(c) in names)
    named = sum(
        any(candidates(cells, role, reading) for role in roles)
        for roles in (["query"], ["doc"], ["grade", *ORDERS])
    )
    could_be_data = named < 2 or any(NUMBER.fullmatch(cell) for cell in cells)
    return 0 if named < 3 and could_be_data else named


def find_layout(rows: Sequence[Row], reading: Reading) -> Layout:
    """The layout given by the header or, if there is none, by the number of columns."""
    # Our own sheet carries on from a user's file, so it is read with that file's column names.
    if rows and is_judging_sheet(rows[0][1]):
        ours = rows[0][1]
        reading.names = {r: name for r, name in reading.names.items() if matching(ours, r, name)}
    line, header = max(rows, key=lambda row: roles_named(row[1], reading), default=(0, []))
    if not roles_named(header, reading):
        return _without_header([row for row in rows if not is_comment(row[1])], reading)
    places = list(find_columns(header, reading, line).values())
    for above, cells in rows:
        filled = above < line and len(cells) > max(places) and all(cells[p] for p in places)
        is_like_data = filled and not reading.needs and NUMBER.fullmatch(cells[places[-1]])
        if is_like_data and not is_comment(cells):
            raise Problem(f"this looks like data, but it is above the header on line {line}", above)
    return Layout(header, places, line, len(header), n_ids=1 if reading.needs else 2)


def is_comment(cells: Sequence[str]) -> bool:
    """Whether a row begins with #."""
    return bool(cells) and cells[0].lstrip().startswith("#")


def _without_header(rows: Sequence[Row], reading: Reading) -> Layout:
    if not rows:
        raise Problem("there is no data in it")
    if reading.needs:
        return _only_what_is_needed(rows, reading)
    (line, cells), header_line, index = rows[0], 0, []
    # pandas heads columns that have no names 0, 1, 2, after an empty cell for its index.
    if len(rows) > 1 and list(filter(None, cells)) in [list("012345"[:n]) for n in range(3, 7)]:
        if not cells[0] or not all(NUMBER.fullmatch(cell) for cell in rows[1][1][:3]):
            header_line, index = line, [""] * (not cells[0])
            line, cells = rows[1][0], rows[1][1][len(index) :]
        else:
            reading.doubt("this is read as data; if it is a header, name its columns", line)
    while cells and not cells[-1]:
        cells = cells[:-1]
    header = [*index, *_implied_header(cells, reading, line)]
    if unknown := [name for name in reading.names.values() if name and name not in header]:
        raise Problem(f"no header has the columns {unknown}; this line has {cells!s:.200}", line)
    width = len(header) + (header[-2:] == TREC_RUN[-2:])  # A TREC run ends in a tag.
    if width > len(header):
        width = max(width, min(len(cells) for _, cells in rows))  # A tag can be several words.
    places = list(find_columns(header, reading, line).values())
    reading.grade_named = len(cells) > 3  # TREC has a shape of its own for judgements.
    return Layout(header, places, header_line, width, len(cells) == 3 and not reading.is_qrels)


def _only_what_is_needed(rows: Sequence[Row], reading: Reading) -> Layout:
    header = [names[0] for names in reading.needs.values()]
    line, cells = max(rows, key=lambda row: sum(map(bool, row[1])))
    if not reading.header_optional or len(cells) != len(header):
        find_columns(cells, reading, line)  # This names the column that is missing.
        raise Problem(f"expected a header with more columns than {cells!s:.200}", line)
    return Layout(header, list(range(len(header))), 0, len(header), n_ids=1)


def _implied_header(cells: Sequence[str], reading: Reading, line: int) -> list[str]:
    is_number = [bool(NUMBER.fullmatch(cell)) for cell in cells]
    number = "grade" if reading.is_qrels else "score"
    if len(cells) == 3 and (is_number[2] or reading.grades):
        return ["query_id", "doc_id", number]
    if len(cells) >= 5 and is_number[4] and reading.is_qrels:
        raise Problem(f"a rank and a score, as in a TREC run; {SWAPPED}", line)
    if len(cells) >= 5 and (is_number[4] or cells[1] == "Q0") and not reading.is_qrels:
        return TREC_RUN
    if len(cells) >= 4 and TREC_FILLER.fullmatch(cells[1]):
        if reading.is_qrels:
            return TREC_QRELS
        raise Problem(f"no score in column 5, as in TREC judgements; {SWAPPED}", line)
    trec = "query 0 doc grade" if reading.is_qrels else "query Q0 doc rank score tag"
    last = f"grade; or name them, as in {how_to_name('query', '...', reading)}"
    if not reading.is_qrels:
        last = f"{NAME_THE_ORDER}, with query='...' and doc='...'"
    raise Problem(
        f"{cells!s:.200} is neither a TREC line ({trec}, the {number} a number) nor a known "
        f"header. Each row must hold one query and one document. Name the columns query_id, doc_id "
        f"and {last}",
        line,
    )
