"""What an instructor has chosen for a class."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from retrieval_course import reading
from retrieval_course.faults.cases import LAST_CASE
from retrieval_course.lessons import lesson_number, lesson_path, lesson_paths, teaching_order

VERSION = 1
FIRST_CASE = 2  # that a student can be given. Lesson 18 solves those before it.


@dataclass(frozen=True)
class Step:
    """A part of a class, or a week. A break or a discussion has no lessons."""

    minutes: int
    lessons: tuple[int, ...] = ()
    note: str = ""


@dataclass(frozen=True)
class ClassFile:
    """The choices. None means that nothing was said, and with nothing said it is the whole course.

    `exercises` and `skip` are by lesson. A lesson that is not in `exercises` has all of its own.
    """

    path: Path | None = None
    title: str = "Measuring Search Quality"
    named_lessons: tuple[int, ...] = ()
    exercises: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    skip: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    solutions: bool | None = None
    seed: int | None = field(default=None, repr=False)
    roster: Path | None = None
    last_case: int = LAST_CASE
    unit: str = "part"
    steps: tuple[Step, ...] = ()
    language: str | None = None

    @property
    def lessons(self) -> tuple[int, ...]:
        """Its lessons, in teaching order."""
        return self.named_lessons or tuple(map(lesson_number, lesson_paths()))

    def skipped(self, lesson: int) -> tuple[str, ...]:
        """The keys of the sections that a lesson is taught without."""
        return self.skip.get(lesson, ())

    def taught(self, lesson: int) -> reading.Lesson:
        """A lesson without the sections and exercises that the class leaves out."""
        whole = reading.read(lesson_path(lesson))
        return whole.taught(self.skipped(lesson), self.exercises.get(lesson))

    def left_out(self, lesson: int) -> list[reading.Exercise]:
        """The exercises of a lesson that do not count."""
        if lesson not in self.exercises and lesson not in self.skip:
            return []
        whole = reading.read(lesson_path(lesson))
        kept = whole.taught(self.skipped(lesson), self.exercises.get(lesson)).exercises
        return [exercise for exercise in whole.exercises if exercise not in kept]

    def overridden(self, lessons: Sequence[int] | None = None, **flags: Any) -> "ClassFile":
        """The class with each flag that was given in place of the file's value.

        >>> ClassFile(title="Search", solutions=True).overridden(title=None, solutions=False).title
        'Search'
        """
        chosen = replace(self, **{key: value for key, value in flags.items() if value is not None})
        if not lessons:
            return chosen
        numbers = {lesson_number(lesson_path(number)) for number in lessons}
        steps_hold = all(numbers.issuperset(step.lessons) for step in self.steps)
        named = tuple(sorted(numbers, key=teaching_order))
        return replace(chosen, named_lessons=named, steps=self.steps if steps_hold else ())

    def for_students(self) -> bytes:
        """A class file with all that `start` needs, and neither the seed nor the roster."""
        keys: dict[str, object] = {"version": VERSION, "title": self.title, "lessons": self.lessons}
        if self.exercises:
            lessons = map(self.taught, self.lessons)
            keys["exercises"] = [each.number for lesson in lessons for each in lesson.exercises]
        if self.solutions is not None:
            keys["solutions"] = self.solutions
        if self.language:
            keys["language"] = self.language
        keys |= {f"skip.{n}": self.skip[n] for n in self.lessons if n in self.skip}
        # JSON writes these values as TOML does.
        lines = [
            f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys.items()
        ]
        return "".join(lines).encode()
