"""Read a class file, and name the key of any mistake in it."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from lib import language
from retrieval_course import reading
from retrieval_course.class_file.choices import FIRST_CASE, VERSION, ClassFile, Step
from retrieval_course.faults.cases import LAST_CASE
from retrieval_course.lessons import lesson_path

PLANS = Path(__file__).parents[1] / "plans"
MAX_NAME_LENGTH = 80
UNITS = ("part", "week")

# Each key's type, with [int] for a list of them, and the words for it.
Keys = Mapping[str, tuple[Any, str]]
KEYS: Keys = {
    "version": (int, f"{VERSION}"),
    "title": (str, 'text in quotes, such as "Search, spring term"'),
    "lessons": ([int], "a list of numbers, such as [0, 1, 4]"),
    "exercises": ([str], 'a list of numbers in quotes, such as ["1.1", "4.3"]'),
    "solutions": (bool, "true or false, without quotes"),
    "language": (str, 'a code in quotes, such as "vi"'),
    "seed": (int, "a whole number"),
    "roster": (str, 'a file\'s name in quotes, such as "students.csv"'),
    "last_case": (int, "a whole number"),
    "skip": (dict, 'a table, with lines such as 4 = ["AP is an area"]'),
    "unit": (str, '"part" or "week"'),
    "steps": ([dict], "a list of tables, each under the line [[steps]]"),
}
STEP_KEYS: Keys = {
    "minutes": (int, "a whole number"),
    "lessons": KEYS["lessons"],
    "note": (str, "text in quotes"),
}
SYNTAX = 'Text needs "straight quotes", a number has no 0 in front, and true is in small letters.'
MISPLACED = "{key} belongs at the top of the file, above the first line in square brackets."


def read(path: Path) -> ClassFile:
    """Read and check a class file.

    >>> read(PLANS / "90-minutes.toml").lessons
    (0, 1, 2, 4)
    """
    path = path.expanduser()
    with _naming(path):
        data = _parse(path)
        if data.get("version") != VERSION:
            raise ValueError(
                f"version must be {VERSION}. A higher version needs a newer release of the course."
            )
        _check_keys(data, KEYS)
        if "title" in data:
            check_name("title", data["title"], may_be_empty=False)
        if data.get("unit", UNITS[0]) not in UNITS:
            raise ValueError(f"unit must be {KEYS['unit'][1]}.")
        if not FIRST_CASE <= data.get("last_case", LAST_CASE) <= LAST_CASE:
            raise ValueError(f"last_case must be from {FIRST_CASE} to {LAST_CASE}.")
        if data.get("lessons") == []:
            raise ValueError("lessons is empty. For every lesson, remove the line.")
        if data.get("language", language.ENGLISH) not in language.available():
            raise ValueError(f"language must be one of {', '.join(language.available())}.")
        as_given = ("title", "solutions", "language", "seed", "last_case", "unit")
        plain = {key: data.get(key) for key in as_given}
        roster = path.parent / Path(data["roster"]).expanduser() if "roster" in data else None
        with _naming("lessons"):
            chosen = ClassFile(path).overridden(data.get("lessons"), roster=roster, **plain)
        with _naming("exercises"):
            exercises = _exercises(data["exercises"], chosen) if "exercises" in data else {}
        skip = dict(_skipped(n, names, chosen) for n, names in data.get("skip", {}).items())
        steps = tuple(_step(n, step, chosen) for n, step in enumerate(data.get("steps", []), 1))
        return replace(chosen, exercises=exercises, skip=skip, steps=steps)


def check_name(label: str, name: str, *, may_be_empty: bool = True) -> None:
    """Refuse a title or a name that would not fit on one line of a page."""
    if not (may_be_empty or name.strip()):
        raise ValueError(f"{label} is empty.")
    if len(unicodedata.normalize("NFC", name)) > MAX_NAME_LENGTH:
        raise ValueError(f"{label} may have at most {MAX_NAME_LENGTH} characters.")
    # Cs is what Python makes of bytes that are not in the terminal's encoding.
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        raise ValueError(f"{label} must be one line of printable text, not {name!a}.")


@contextmanager
def _naming(place: object) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from error


def _parse(path: Path) -> dict[str, Any]:
    try:
        text = path.read_text("utf-8-sig")
    except OSError as error:
        raise ValueError(f"{error.strerror}. There are class files to copy in {PLANS}.") from error
    except UnicodeError as error:
        raise ValueError("Save this file as plain text, in UTF-8.") from error
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        # A list may go on for several lines, so look back for the line that has its key.
        line = re.search(r"at line (\d+)", str(error))
        above = "\n".join(text.split("\n")[: int(line[1]) if line else None])
        key = "".join(re.findall(r"^\s*([\w.]+)\s*[=:]", above, re.MULTILINE)[-1:])
        raise ValueError(f"At or after {key or 'the start'}: {error}. {SYNTAX}") from error


def _is(value: object, kind: Any) -> bool:
    if isinstance(kind, list):
        return isinstance(value, list) and all(_is(item, kind[0]) for item in value)
    return type(value) is kind  # Not isinstance, to which true is a number.


def _check_keys(table: dict[str, Any], keys: Keys) -> None:
    for key, value in table.items():
        if key in keys:
            if not _is(value, keys[key][0]):
                raise ValueError(f"{key} must be {keys[key][1]}.")
        elif key in KEYS:
            raise ValueError(MISPLACED.format(key=key))
        elif close := get_close_matches(key, keys, 1):
            raise ValueError(f"There is no key {key}. Did you mean {close[0]}?")
        else:
            raise ValueError(f"There is no key {key}. The keys are {', '.join(keys)}.")


def _in_class(lesson: object, chosen: ClassFile) -> int:
    if not (str(lesson).isdecimal() and int(str(lesson)) in chosen.lessons):
        raise ValueError(f"{lesson} is not one of the class's lessons.")
    return int(str(lesson))


def _exercises(listed: list[str], chosen: ClassFile) -> dict[int, tuple[str, ...]]:
    known = {n: [each.number for each in chosen.taught(n).exercises] for n in chosen.lessons}
    for number in listed:
        if not any(number in numbers for numbers in known.values()):
            raise ValueError(f"The class's lessons have no exercise {number}.")
    return {n: tuple(each for each in numbers if each in listed) for n, numbers in known.items()}


def _skipped(lesson: str, names: object, chosen: ClassFile) -> tuple[int, tuple[str, ...]]:
    """A lesson, and the keys of some of its sections, each given by its key or its heading."""
    with _naming(f"skip.{lesson}"):
        if lesson in KEYS:
            raise ValueError(MISPLACED.format(key=lesson))
        number = _in_class(lesson, chosen)
        if not (isinstance(names, list) and _is(names, [str])):
            raise ValueError('Give a list of headings in quotes, such as ["AP is an area"].')
        sections = [s for s in reading.read(lesson_path(number)).sections if s.key]
        keys = {reading.section_key(name): s.key for s in sections for name in (s.heading, s.key)}
        for name in names:
            if reading.section_key(name) not in keys:
                headings = ", ".join(f'"{section.heading}"' for section in sections)
                raise ValueError(f'The lesson has no section "{name}". It has {headings}.')
        return number, tuple(keys[reading.section_key(name)] for name in names)


def _step(place: int, step: dict[str, Any], chosen: ClassFile) -> Step:
    with _naming(f"steps, number {place}"):
        _check_keys(step, STEP_KEYS)
        if step.get("minutes", 0) < 1:
            raise ValueError("minutes must be given, and be at least 1.")
        with _naming("lessons"):
            lessons = tuple(_in_class(number, chosen) for number in step.get("lessons", []))
        return Step(step["minutes"], lessons, step.get("note", ""))
