"""Exercises answered with numbers worked out by hand, or with a choice."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from numbers import Real

import numpy as np

from lib.exercises.feedback import BLANK, Feedback, Verdict, correct, not_yet
from lib.plots import Plot

TWO_DECIMALS = 0.005 + 1e-9


@dataclass(frozen=True)
class Number:
    """A number, and what each well-known wrong number says about the learner's thinking."""

    label: str
    expected: float
    mistakes: Mapping[float, str] = field(default_factory=dict)
    tolerance: float = TWO_DECIMALS

    def complaint(self, answer: object) -> str | None:
        """What is wrong with `answer`, or None if nothing is."""
        if isinstance(answer, np.ndarray) and answer.size == 1:
            answer = answer.item()
        if isinstance(answer, tuple):
            return "Give one number, with a point for decimals: 0.5, not 0,5."
        if not isinstance(answer, Real | Decimal):
            return "Give a number, such as 0.25 or 1 / 4, without quotes or brackets."
        value = float(answer)
        if abs(value - self.expected) <= self.tolerance:
            return None
        for wrong, explanation in self.mistakes.items():
            if abs(value - wrong) <= self.tolerance:
                return f"You gave {value:.4g}. {explanation}"
        if 0 < self.expected <= 1 and math.isclose(value, 100 * self.expected, abs_tol=0.5):
            return "That looks like a percentage. Give it as a share between 0 and 1."
        if abs(value - self.expected) <= 3 * self.tolerance:
            return f"{value:.4g} is close. Keep more decimals, or let Python do the arithmetic."
        return f"{value:.4g} is not it. The hint above may help."


@dataclass(frozen=True)
class Choice:
    """One right option, and why each of the others is wrong."""

    label: str
    expected: str
    mistakes: Mapping[str, str]

    def complaint(self, answer: object) -> str | None:
        """What is wrong with `answer`, or None if nothing is."""
        given = str(answer).strip(" .").casefold()
        if given == self.expected.casefold():
            return None
        for wrong, explanation in self.mistakes.items():
            if given == wrong.casefold():
                return explanation
        options = ", ".join(f'"{option}"' for option in sorted([self.expected, *self.mistakes]))
        return f"Answer with one of {options}."


@dataclass(frozen=True)
class Question:
    """One or more parts. `parts` is a function, so that data is loaded only to mark an answer."""

    name: str
    title: str
    parts: Callable[[], Sequence[Number | Choice]]
    draw: Callable[[], Plot] | None = None

    def mark(self, *answers: object) -> Feedback:
        """Mark each part that has been answered."""
        if all(answer is ... for answer in answers):
            return BLANK
        parts = self.parts()
        if len(answers) != len(parts):
            labels = ", ".join(part.label for part in parts)
            return not_yet(f"Pass these to check, in this order: {labels}.")
        pairs = list(zip(parts, answers, strict=True))
        complaints = [
            f"{part.label}: {complaint}"
            for part, answer in pairs
            if answer is not ... and (complaint := part.complaint(answer))
        ]
        if complaints:
            return not_yet(" ".join(complaints), self.draw() if self.draw else None)
        if to_do := [part.label for part, answer in pairs if answer is ...]:
            return Feedback(Verdict.BLANK, f"Right so far. Still to do: {', '.join(to_do)}.")
        return correct("Compare your reasoning with the solution.")
