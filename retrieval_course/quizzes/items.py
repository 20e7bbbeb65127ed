"""Quizzes as Moodle and Canvas both want them: each part alone, with its text in HTML."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from string import ascii_lowercase

from lib.language import _
from retrieval_course.quizzes.questions import Number, Part, Question, plain
from retrieval_course.quizzes.variants import Quiz


@dataclass(frozen=True)
class Item:
    """One part of one variant, and the HTML that asks it."""

    name: str
    prompt: str
    part: Part


def pools(quizzes: Sequence[Quiz]) -> dict[str, list[Item]]:
    """Gather the variants of each part, under a label such as "Question 1b"."""
    found: dict[str, list[Item]] = {}
    for variant, quiz in enumerate(quizzes, start=1):
        for number, question in enumerate(quiz, start=1):
            for letter, part in zip(ascii_lowercase, question.parts, strict=False):
                place = f"{number}{letter if len(question.parts) > 1 else ''}"
                label = _("Question {number}").format(number=place)
                name = _("Question {number}, variant {variant}").format(
                    number=place, variant=variant
                )
                item = Item(name, _prompt(question, part), part)
                found.setdefault(label, []).append(item)
    return found


def paragraph(text: str) -> str:
    """Plain text as HTML."""
    return f"<p>{escape(text, quote=False)}</p>"


def _prompt(question: Question, part: Part) -> str:
    given = paragraph(question.text) + _table(question)
    if any(row.shows == "hits" for row in question.rows):
        given += paragraph(_("A 1 is a hit, and a 0 is a result that is not relevant."))
    if not isinstance(part, Number):
        return given + paragraph(part.name)
    name = f"<strong>{escape(part.name)}</strong>"
    if part.decimals:
        ask = _("Find: {name}. Type a number with {count} decimals, not a fraction.")
    else:
        ask = _("Find: {name}. Type a whole number.")
    return f"{given}<p>{ask.format(name=name, count=part.decimals)}</p>"


def _table(question: Question) -> str:
    if not question.rows:
        return ""
    lines = [_cells("th", [row.label], "row") + _cells("td", row.values) for row in question.rows]
    if question.columns:
        count = max(len(row.values) for row in question.rows)
        lines.insert(0, _cells("th", [question.columns, *range(1, count + 1)], "col"))
    rows = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'<table style="border-collapse: collapse">{rows}</table>'


def _cells(tag: str, values: Iterable[float | str], scope: str = "") -> str:
    attributes = ' style="border: 1px solid #999; padding: 4px 10px; text-align: center"'
    if scope:
        attributes += f' scope="{scope}"'
    texts = (value if isinstance(value, str) else plain(value) for value in values)
    return "".join(f"<{tag}{attributes}>{escape(text)}</{tag}>" for text in texts)
