"""Exercises with many right answers, such as building a counterexample."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import signature
from typing import Any

from lib.exercises.feedback import BLANK, Feedback, not_yet
from lib.metrics._inputs import as_grades

MAX_LENGTH = 20  # as many tiles as can be drawn legibly


@dataclass(frozen=True)
class Construction:
    """`judge` tests an answer against the task's conditions, and says which one it breaks."""

    name: str
    title: str
    judge: Callable[..., Feedback]

    def mark(self, *answers: Any) -> Feedback:
        """Judge the answer; one of the wrong shape is feedback too, not a traceback."""
        if any(map(_has_blank, answers)):
            return BLANK
        wanted = signature(self.judge).parameters
        if len(answers) != len(wanted):
            return not_yet(f"Pass these to check, in this order: {', '.join(wanted)}.")
        try:
            return self.judge(*answers)
        except (TypeError, ValueError) as error:
            return not_yet(f"{str(error).rstrip('.')}.")


def _has_blank(answer: object) -> bool:
    return answer is ... or (isinstance(answer, list | tuple) and any(map(_has_blank, answer)))


def as_ranking(answer: Any, length: int | None = None, top_grade: int = 1) -> list[int]:
    """The learner's ranking as a list of whole grades from 0 to `top_grade`."""
    grades = as_grades(answer, "A ranking")
    if length is not None and len(grades) != length:
        raise ValueError(f"Give {length} results in each ranking, not {len(grades)}")
    if not 1 <= len(grades) <= MAX_LENGTH:
        raise ValueError(f"Give from 1 to {MAX_LENGTH} results in each ranking")
    if not set(grades) <= set(range(top_grade + 1)):
        allowed = "0 or 1" if top_grade == 1 else f"a whole number from 0 to {top_grade}"
        raise ValueError(f"Each result must be {allowed}")
    return [int(grade) for grade in grades]
