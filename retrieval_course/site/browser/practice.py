"""New problems from the quiz generators, and their marking."""

from dataclasses import asdict
from random import Random
from typing import Any

from lib.language import _, current
from retrieval_course.exercises import questions as checker
from retrieval_course.exercises.feedback import Feedback, Verdict, correct, not_yet
from retrieval_course.quizzes.questions import Choice, Number, plain
from retrieval_course.quizzes.variants import draw, makers
from retrieval_course.site.browser import words
from retrieval_course.site.browser.marking import as_data, read_number


def problem(lesson: int, skipped: list[str], turn: int, seed: int) -> dict[str, Any]:
    """A problem as plain data. The lesson's kinds of problem take turns."""
    kinds = makers(lesson, skipped)
    question = draw(kinds[turn % len(kinds)], Random(seed))
    rows = [
        asdict(row) | {"values": [v if isinstance(v, str) else plain(v) for v in row.values]}
        for row in question.rows
    ]
    parts = [asdict(part) | {"working": _working(part)} for part in question.parts]
    given = {"text": question.text, "columns": question.columns, "rows": rows}
    return given | {"parts": parts, "language": current()}


def _working(part: Number | Choice) -> str:
    if isinstance(part, Choice):
        right = part.options[part.right]
        return f"{right.text.rstrip('.。')}. {right.feedback}"
    return part.working


def mark(parts: list[dict[str, Any]], answers: list[str]) -> list[dict[str, Any]]:
    """Feedback on each part of a problem. A choice is answered with its option's place."""
    return [as_data(_mark(*pair)) for pair in zip(parts, answers, strict=True)]


def _mark(part: dict[str, Any], text: str) -> Feedback:
    if not text.strip():
        return Feedback(Verdict.BLANK, "")
    if "options" in part:
        verdict = correct if int(text) == part["right"] else not_yet
        return verdict(part["options"][int(text)]["feedback"])
    mistakes = {mistake["value"]: mistake["feedback"] for mistake in part["mistakes"]}
    number = checker.Number(part["name"], part["value"], mistakes, part["tolerance"] + 1e-9)
    if (value := read_number(text, number)) is None:
        return Feedback(Verdict.BLANK, _(words.NOT_A_NUMBER))
    if not (complaint := number.complaint(value)):
        return correct()
    # The checker would go on to point at a hint, which a problem lacks.
    direction = _(words.TOO_LARGE) if value > part["value"] else _(words.TOO_SMALL)
    return not_yet(complaint if number.mistake(value) else direction.format(value=plain(value)))
