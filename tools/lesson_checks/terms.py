"""Read a number together with what stands beside it, and look for it in a cell.

Almost any cell shows a 3 somewhere. Few show `top 3`, 3/8 or the list 1, 3 and 6.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from retrieval_course.lessons import bundles
from retrieval_course.reading import Cell
from tools.lesson_checks.numbers import Written, numbers_in, plain

_SMALL = r"-?\d\d?(?![\d%]|[.,]\d)"
_TOGETHER = re.compile(
    rf"""
    (?<=`)-?\d+(?:\ +-?\d+){{2,}}(?=`)                          # 3 2 0, in backticks
    | (?<=[(\[]){_SMALL}(?:,\ {_SMALL})+(?=[)\]])               # 4, 6, in brackets
    | (?<![\w.,/]){_SMALL}(?:,\ {_SMALL})+\ (?:and|or)\ {_SMALL}  # 1, 3 and 6
    | (?<![\w.,/])\d+/\d+(?![.,]?\d)                            # 3/8
    """,
    re.VERBOSE,
)
_NAMES = ("ranking", "case", "team")
_WORDS = "|".join(["top", "rank", "grade", "layer", *_NAMES])
_LABEL = re.compile(rf"(?:(@)|\b([a-z]\w*)`? *= *|\b({_WORDS})s? )\Z", re.IGNORECASE)
_LABEL_LENGTH = 30
_CUTOFF = {"@": "k", "top": "k"}
ROW = "row"  # A table's row may be any rank, cut-off or setting.


@dataclass(frozen=True)
class Term:
    """A number, with its label if it has one, or a list or a fraction."""

    text: str
    numbers: tuple[Written, ...]
    label: str = ""

    @property
    def start(self) -> int:
        """Where its first number stands."""
        return self.numbers[0].start

    @property
    def is_fraction(self) -> bool:
        """Whether it is such as 3/8."""
        return "/" in self.text

    @property
    def parts(self) -> list["Term"]:
        """Each of its numbers, alone."""
        return [Term(number.text, (number,)) for number in self.numbers]

    def is_among(self, values: Sequence[float]) -> bool:
        """Whether the values have exactly these numbers, one after another."""
        run = [number.value for number in self.numbers]
        return any(list(values[i : i + len(run)]) == run for i in range(len(values)))

    def covers(self, other: "Term") -> bool:
        """Whether declaring this declares the other: `5` covers `top 5`, but not the reverse."""
        mine, theirs = ([n.text.replace(",", "") for n in term.numbers] for term in (self, other))
        return mine == theirs and self.label in ("", other.label)


def terms_in(text: str) -> list[Term]:
    """The terms of a plain text, in order."""
    alone, terms = numbers_in(text), []
    for match in _TOGETHER.finditer(text):
        if inside := [n for n in alone if match.start() <= n.start < match.end()]:
            terms.append(Term(match[0], tuple(inside)))
            alone = [number for number in alone if number not in inside]
    for number in alone:
        label, start = _label(text, number)
        whole = " ".join(text[start : number.start + len(number.text)].replace("`", "").split())
        terms.append(Term(whole, (number,), label))
    return sorted(terms, key=lambda term: term.start)


def _label(text: str, number: Written) -> tuple[str, int]:
    """What a whole number is called, as in `nprobe=8` or `rank 3`, and where that begins."""
    found = _LABEL.search(text, max(number.start - _LABEL_LENGTH, 0), number.start)
    if not (found and number.text.isdigit()):
        return "", number.start
    name = (found[1] or found[2] or found[3]).lower()
    return _CUTOFF.get(name, name), found.start()


Shown = list[tuple[str, float]]  # Each number's label and value, in the order shown


def shown_in(text: str, *, words: bool = False) -> Shown:
    """The numbers of a text. In "ranks 1, 3, 6", all three have the label."""
    shown: Shown = []
    end = 0
    for number in numbers_in(text, words=words):
        before, (label, _) = text[end : number.start], _label(text, number)
        if shown and before in (", ", " and "):
            label = shown[-1][0]
        end = number.start + len(number.text)
        is_row = before.endswith("\n") and text.startswith("  ", end)
        shown.append((ROW if is_row else label, number.value))
    return shown


def text_of(cell: Cell) -> str:
    """A cell's source and its outputs. A picture shows its alt text."""
    texts = [b.get("text/plain") or plain(b.get("text/html", "")) for b in bundles(cell.node)]
    return "\n".join([cell.node.source, *texts])


@dataclass
class Evidence:
    """Numbers that may be quoted, and where they are from."""

    source: str
    shown: Shown

    @cached_property
    def values(self) -> list[float]:
        """The numbers, without their labels."""
        return [value for _, value in self.shown]

    def adding(self, more: Shown) -> "Evidence":
        """The same, with more numbers."""
        return Evidence(self.source, self.shown + more)

    def shows(self, term: Term) -> bool:
        """Whether it has this term, or a number that rounds to it."""
        if len(term.numbers) > 1:
            return term.is_among(self.values) or (term.is_fraction and self._has_quotient(term))
        (number,) = term.numbers
        if term.label and any(label == term.label for label, _ in self.shown):
            labels = [term.label] if term.label in _NAMES else [term.label, ROW]
            return any((label, number.value) in self.shown for label in labels)
        return number.text in ("0", "1") or any(map(number.is_rounded_from, self.values))

    def _has_quotient(self, fraction: Term) -> bool:
        """Whether it has the fraction's value, to two decimals."""
        top, bottom = (number.value for number in fraction.numbers)
        decimals = [value for value in self.values if value % 1]
        return bottom != 0 and any(abs(value - top / bottom) < 0.00501 for value in decimals)
