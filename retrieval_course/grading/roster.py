"""Who is in the class, and whose each submission is."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from retrieval_course.grading.files import printable
from retrieval_course.grading.students import Student, Submission
from retrieval_eval.formats.text import read_blocks

MAX_CELL = 10**8  # Moodle's worksheet holds any text that a student typed.
ANONYMOUS = "Participant"  # every student's name, if Moodle hides them
MOODLE_ID = re.compile(r"Participant\s*(\d+)")
# Headings in small letters, best first. Canvas's and Moodle's own are among them.
NAME_COLUMNS = ("name", "full name", "student")
NUMBER_COLUMNS = ("number", "student number", "student id", "id number", "sis user id")


class Person(NamedTuple):
    """A student in the roster, with the number that their school gave them, if it is known."""

    student: Student
    number: str = ""

    @property
    def label(self) -> str:
        """The name, and the number that tells two people of one name apart."""
        number = self.number or self.student.id
        return f"{self.student.name} ({number})" if number else self.student.name


def letters(name: str) -> str:
    """A name as every system spells it: without spaces, capitals or punctuation.

    >>> letters("O'Brien, Hà")
    'obrienhà'
    """
    return "".join(filter(str.isalnum, printable(name).casefold()))


def fits_moodle_name(student: Student, name: str) -> bool:
    """Whether a download from Moodle can be this person's. It may hide the name, or add to it."""
    return student.name == ANONYMOUS or letters(name) in letters(student.name)


def read_roster(path: Path) -> list[Person]:
    """Read a CSV file of names: your own, Canvas's gradebook or Moodle's grading worksheet."""
    try:
        people = [person for row in _rows(path) if (person := _person(row))]
        if not people:
            raise ValueError("it names no student")
        identities = Counter(p.student.id or p.number or p.student.name for p in people)
        if twice := [identity for identity, count in identities.items() if count > 1]:
            raise ValueError(f"{twice[0]} is there twice, so give each student a different number")
    except (OSError, ValueError, csv.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise ValueError(f"Cannot use the roster {path}: {cause}.") from error
    return people


def _rows(path: Path) -> list[dict[str, str]]:
    csv.field_size_limit(MAX_CELL)
    text = "".join(block for _, block in read_blocks(path))
    for separator in ",;\t":
        header = next(csv.reader(io.StringIO(text), delimiter=separator), [])
        keys = [heading.strip().casefold() for heading in header]
        if set(keys).isdisjoint([*NAME_COLUMNS, "identifier"]):
            continue
        _, *rows = csv.reader(io.StringIO(text), delimiter=separator, strict=True)
        if long := [row for row in rows if "".join(row[len(keys) :]).strip()]:
            raise ValueError(f"the row that starts {long[0][0]!r} has more cells than the first")
        return [dict(zip(keys, map(str.strip, map(printable, row)), strict=False)) for row in rows]
    raise ValueError("its first row needs the heading name, and may have the heading number")


def _person(row: dict[str, str]) -> Person | None:
    name = next((row[key] for key in NAME_COLUMNS if key in row), "")
    number = next((row[key] for key in NUMBER_COLUMNS if key in row), "")
    if moodle := MOODLE_ID.fullmatch(row.get("identifier", "")):
        return Person(Student(name or ANONYMOUS, "Moodle", moodle[1]), number)
    if {"student", "id", "section"} <= row.keys():
        # Canvas has rows, such as "Points Possible", that are nobody's.
        return Person(Student(name, "Canvas", row["id"]), number) if row["id"] else None
    if number and not name:
        raise ValueError(f"student {number} has no name")
    return Person(Student(name), number or row.get("id", "")) if name else None


def identify(submissions: Sequence[Submission], people: Sequence[Person]) -> dict[str, Person]:
    """The person behind each submission's label, wherever there can be no doubt."""
    spellings = {person: _spellings(person) for person in people}
    has_canvas_ids = any(person.student.system == "Canvas" for person in people)
    found = {}
    for submission in submissions:
        student = submission.student
        named = [person for person in people if letters(student.name) in spellings[person]]
        if student.system == "Canvas" and has_canvas_ids:
            named = [person for person in people if person.student.id == student.id]
        elif student.system == "Moodle":
            # Its ids change with the assignment, so a roster from another one is matched by name.
            same_id = [person for person in people if person.student[1:] == student[1:]]
            named = [p for p in same_id if fits_moodle_name(student, p.student.name)] or named
        if len(named) == 1:
            found[submission.label] = named[0]
    claims = Counter(found.values())
    return {label: person for label, person in found.items() if claims[person] == 1}


def _spellings(person: Person) -> set[str]:
    """The number, and the name starting at each of its words: Canvas puts the family name first."""
    words = person.student.name.replace(",", " ").split()
    names = ["".join(words[start:] + words[:start]) for start in range(len(words))]
    return {letters(spelling) for spelling in [*names, person.number]} - {""}
