"""Read a cell's `numbers` metadata, and check each recalled number against its source."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from retrieval_course.reading import Cell, Lesson
from tools.lesson_checks.facts import FACTS, fact
from tools.lesson_checks.numbers import plain
from tools.lesson_checks.problem import Problem
from tools.lesson_checks.terms import Evidence, Term, shown_in, terms_in, text_of

FORM = (
    "its numbers metadata may have a name; lists of strings under stated, worked and also; "
    'and under recalled, such a list for each source, as in {"help-queries": ["444"]}.'
)


@dataclass(frozen=True)
class Declared:
    """docs/contributing.md gives the meanings."""

    name: str = ""
    stated: list[str] = field(default_factory=list)
    recalled: dict[str, list[str]] = field(default_factory=dict)
    worked: list[str] = field(default_factory=list)
    also: list[str] = field(default_factory=list)


def cells_of(lesson: Lesson) -> dict[int, Cell]:
    """Each cell by its place. One that holds only a heading is not in `lesson.cells`."""
    cells = [*lesson.cells, *(section.cell for section in lesson.sections)]
    return dict(sorted({cell.place: cell for cell in cells}.items()))


def declared_in(cell: Cell) -> Declared | None:
    """What a cell declares, or None if that is not in the right form."""
    try:
        declared = Declared(**cell.node.metadata.get("numbers", {}))
        lists = [declared.stated, declared.worked, declared.also, *declared.recalled.values()]
    except (TypeError, AttributeError):
        return None
    if not all(isinstance(items, list) for items in lists):
        return None
    texts = [declared.name, *(item for items in lists for item in items)]
    return declared if all(isinstance(text, str) for text in texts) else None


def term_of(item: str) -> Term:
    """A declared item, which may be a list without its backticks or brackets."""
    for text in (item, f"`{item}`", f"({item})"):
        if len(terms := terms_in(plain(text))) == 1:
            return terms[0]
    return Term(item, ())


def recall_problems(lesson: Lesson) -> Iterator[Problem]:
    """Find recalled numbers that are not in the one cell, or the one fact, that they name."""
    cells = cells_of(lesson)
    declared = {place: declared_in(cell) or Declared() for place, cell in cells.items()}
    for place, own in declared.items():
        for name, items in own.recalled.items():
            named = [cells[other] for other in cells if name and declared[other].name == name]
            for message in _recall_problems(name, [term_of(item) for item in items], named):
                yield Problem(place, message)


def _recall_problems(name: str, terms: list[Term], named: list[Cell]) -> Iterator[str]:
    match named:
        case [] if name in FACTS:
            for term in terms:
                if not term.is_among(fact(name)):
                    yield f"it recalls {term.text}, but the fact {name} is {fact(name)}."
        # Other prose is no evidence: two cells could vouch for each other.
        case [cell] if cell.node.cell_type == "code" or cell.tagged("task"):
            # The name IVF256 shows 256, to an author who points at it.
            shown = shown_in(re.sub(r"(?<=[A-Z])(?=\d)", " ", text_of(cell)))
            evidence = Evidence(f"cell {cell.place + 1}", shown)
            for term in terms:
                if term.numbers and not evidence.shows(term):
                    yield f"it recalls {term.text}, which {evidence.source} does not show."
        case _:
            yield (
                f'it recalls from "{name}", which must be the numbers.name of one code cell or '
                "task, or a fact in tools/lesson_checks/facts.py."
            )
