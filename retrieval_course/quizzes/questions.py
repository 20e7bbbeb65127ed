"""What a question is. Every string is plain text, and `dataclasses.asdict` gives JSON."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from lib.language import N_, _


@dataclass(frozen=True)
class Row:
    """A labelled row of what is given. Hits and grades are drawn as the lessons draw them."""

    label: str
    values: Sequence[float | str]
    shows: Literal["hits", "grades", "ids", "numbers"] = "numbers"


@dataclass(frozen=True)
class Mistake:
    """The value that a known error leads to, as a number and as printed, and what to say."""

    value: float
    shown: str
    feedback: str


@dataclass(frozen=True)
class Number:
    """A value to work out."""

    name: str
    value: float
    tolerance: float
    accuracy: str
    sum: str
    result: str
    note: str
    mistakes: Sequence[Mistake]
    marks: int

    @property
    def decimals(self) -> int:
        """How many decimals an answer needs."""
        return round(-math.log10(self.tolerance)) if self.tolerance else 0

    @property
    def working(self) -> str:
        """How to reach the answer.

        >>> number("RR", "1/3", 1 / 3, note="The first hit is third.").working
        'RR = 1/3 ≈ 0.33. The first hit is third.'
        """
        sum_ = f" = {self.sum}" if self.sum else ""
        return f"{self.name}{sum_} {self.result}. {self.note}".strip()


@dataclass(frozen=True)
class Option:
    """One option, and why it is right or wrong."""

    text: str
    feedback: str


@dataclass(frozen=True)
class Choice:
    """Options in the order shown. `right` is the position of the right one, counted from 0."""

    name: str
    options: Sequence[Option]
    right: int
    marks: int


Part = Number | Choice


@dataclass(frozen=True)
class Question:
    """What is given, and what is asked. `columns` names the rows' numbered columns, if any."""

    text: str
    parts: Sequence[Part]
    rows: Sequence[Row] = ()
    columns: str = N_("Rank")

    def __post_init__(self) -> None:
        object.__setattr__(self, "columns", _(self.columns))


def number(
    name: str,
    sum_: str,
    value: float,
    mistakes: Mapping[str, float] | None = None,
    *,
    note: str = "",
    marks: int = 1,
    decimals: int = 2,
) -> Number:
    """Make a part whose answer may be out by one in its last decimal. A whole number is exact.

    `mistakes` maps each piece of feedback to the wrong value that earns it.

    >>> number("RR", "1/8", 0.125).result, number("RR", "1/3", 1 / 3).result
    ('= 0.125', '≈ 0.33')
    """
    sign, shown = _printed(value, decimals)
    return Number(
        name=name,
        value=float(value),
        tolerance=10.0**-decimals if decimals else 0.0,
        accuracy=_("{count} decimals").format(count=decimals) if decimals else _("whole number"),
        sum=sum_,
        result=f"{sign} {shown}",
        note=note,
        mistakes=[
            Mistake(float(wrong), _printed(wrong, decimals)[1], feedback)
            for feedback, wrong in (mistakes or {}).items()
        ],
        marks=marks,
    )


def _printed(value: float, decimals: int) -> tuple[str, str]:
    """Print a value in full if one more decimal holds it, and otherwise round it."""
    if math.isclose(value, round(value, decimals + 1), abs_tol=1e-9):
        return "=", plain(value).replace("-", "−")
    return "≈", f"{value:.{decimals or 2}f}".replace("-", "−")


def plain(value: float) -> str:
    """Write a number with no exponent, no trailing zeros and no floating-point dust.

    >>> plain(0.1 + 0.2), plain(1e-5), plain(2e6), plain(-1e-12)
    ('0.3', '0.00001', '2000000', '0')
    """
    return f"{value:z.8f}".rstrip("0").rstrip(".")


def listed(values: Sequence[object]) -> str:
    """Write two or more values as a list in a sentence.

    >>> listed([1, 4, 9])
    '1, 4 and 9'
    """
    # Translators: the end of a list, such as "A, B and C".
    return _("{others} and {last}").format(others=", ".join(map(str, values[:-1])), last=values[-1])
