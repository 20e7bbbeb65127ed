"""The marks as a spreadsheet, and in the shapes that Canvas and Moodle import."""

import csv
import html
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import openpyxl
import pandas as pd

from retrieval_course.grading.marks import Marks
from retrieval_course.grading.review import Concerns
from retrieval_course.grading.roster import ANONYMOUS, MAX_CELL, MOODLE_ID, Person, fits_moodle_name
from retrieval_course.grading.students import Student
from retrieval_eval.formats.results import as_text

MOODLE_HEADER = ["Identifier", "Full name", "Grade", "Last modified (grade)", "Feedback comments"]


def marks_table(everyone: list[Marks], people: Mapping[str, Person]) -> pd.DataFrame:
    """A row for each student, with empty cells where no mark was given."""
    has_numbers = any(person.number for person in people.values())
    rows = []
    for marks in everyone:
        label = marks.submission.label
        number = {"number": people[label].number if label in people else ""} if has_numbers else {}
        points = {f"{column.number} {column.name}": marks.point(column) for column in marks.best}
        points["total"] = marks.total
        shown = points if marks.is_given else dict.fromkeys(points, "")
        rows.append({"student": label, **number, **shown, "note": marks.note})
    return pd.DataFrame(rows)


def as_workbook(table: pd.DataFrame) -> bytes:
    """The table with its text typed as text, which a CSV file cannot say of a name like 007."""
    workbook = openpyxl.Workbook()
    sheet = workbook.active
    for row in [list(table.columns), *table.to_numpy().tolist()]:
        sheet.append([None if cell == "" else cell for cell in row])
    for cell in (cell for row in sheet.rows for cell in row if isinstance(cell.value, str)):
        cell.data_type, cell.number_format = "s", "@"
    for heading in sheet[1]:
        sheet.column_dimensions[heading.column_letter].width = len(heading.value) + 2
    sheet.column_dimensions["A"].width, sheet.freeze_panes = 28, "B2"
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def for_canvas(everyone: list[Marks]) -> bytes | None:
    """A gradebook upload, if the file names gave Canvas's ids. Canvas finds students by those."""
    rows = [
        [student.name, student.id, "", marks.total]
        for marks in everyone
        if (student := marks.submission.student).system == "Canvas" and marks.is_given
    ]
    lessons = sorted({f"{column.lesson:02}" for column in everyone[0].best})
    header = ["Student", "ID", "Section", f"Retrieval course {' '.join(lessons)}"]
    points = ["Points Possible", "", "", len(everyone[0].best)]
    return _as_csv([header, points, *rows]) if rows else None


class Participant(NamedTuple):
    """What we need from a row of Moodle's grading worksheet."""

    name: str
    maximum: str
    modified: str
    is_marked: bool


class Worksheet:
    """The grading worksheet of a Moodle assignment, whose ids are those in the zip's names."""

    def __init__(self, path: Path) -> None:
        self.path = path
        advice = "Give Moodle's grading worksheet as it was downloaded, with Moodle in English."
        try:
            self._participants = _read_worksheet(path)
        except UnicodeError as error:
            raise ValueError(f"Cannot use {path}: it is not UTF-8 text. {advice}") from error
        except (OSError, ValueError, csv.Error) as error:
            cause = getattr(error, "strerror", error)
            raise ValueError(f"Cannot use {path}: {cause}. {advice}") from error

    def find(self, student: Student) -> Participant | None:
        """A student's row. The name must agree too: in a group's zip, the id is the group's."""
        row = self._participants.get(student.id) if student.system == "Moodle" else None
        return row if row and fits_moodle_name(student, row.name) else None

    def filled(self, feedback: Iterable[tuple[Marks, str]]) -> tuple[bytes, Concerns]:
        """The rows that we can fill in, and the students whose grades will not arrive."""
        rows, unknown, graded, zeros = [MOODLE_HEADER], [], [], []
        for marks, text in feedback:
            student, label = marks.submission.student, marks.submission.label
            if (row := self.find(student)) is None:
                unknown.append(label)
            elif row.is_marked:
                graded.append(label)
            else:
                points = float(row.maximum.replace(",", ".")) * marks.total / len(marks.best)
                grade = f"{points:.2f}".replace(".", "," if "," in row.maximum else ".")
                comment = f"<pre>{html.escape(text)}</pre>"
                rows.append([f"Participant {student.id}", row.name, grade, row.modified, comment])
                # Moodle's process_import_grades can take the number 0, however written, for "none".
                if round(points, 2) == 0:
                    zeros.append(label)
        return _as_csv(rows), {
            "Left out of moodle.csv, as not in the worksheet": unknown,
            "Left out of moodle.csv, as the worksheet has a grade or a comment already": graded,
            "Type a grade of 0 into Moodle yourself. Recent versions show a 0 in the preview "
            "of an upload, and then skip it": zeros,
        }


def _read_worksheet(path: Path) -> dict[str, Participant]:
    csv.field_size_limit(MAX_CELL)
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.reader(file, strict=True) if "".join(row).strip()]
    header, *lines = rows or [[]]
    keys = [name.strip().casefold() for name in header]  # Releases differ in their capitals.
    for name in ("Identifier", "Grade", "Maximum grade", "Last modified (grade)"):
        if (count := keys.count(name.casefold())) != 1:
            found = f"{count or 'no'} columns called {name!r}"
            raise ValueError(f"its first row, split at commas, has {found}")
    participants = {}
    for cells in lines:
        if len(cells) != len(keys):
            raise ValueError(f"the row {cells[0]!r} has {len(cells)} cells, not {len(keys)}")
        row = dict(zip(keys, map(str.strip, cells), strict=True))
        if not (number := MOODLE_ID.fullmatch(row["identifier"])):
            raise ValueError(f"{row['identifier']!r} is not an identifier like 'Participant 4021'")
        if number[1] in participants:
            raise ValueError(f"{row['identifier']} has two rows")
        if not re.fullmatch(r"\d+([.,]\d\d?|[.,]\d{4,})?", row["maximum grade"]):
            raise ValueError(f"the maximum grade {row['maximum grade']!r} is not like 100.00")
        participants[number[1]] = Participant(
            name=row.get("full name", ANONYMOUS),
            maximum=row["maximum grade"],
            modified=row["last modified (grade)"],
            is_marked=bool(row["grade"] or row.get("feedback comments")),
        )
    return participants


def _as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    file = io.StringIO()
    # Moodle writes a lone hyphen for "never".
    csv.writer(file).writerows([c if c == "-" else as_text(c) for c in row] for row in rows)
    return file.getvalue().encode(errors="replace")
