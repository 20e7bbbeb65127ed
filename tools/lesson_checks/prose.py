"""Check that each number in a lesson's words is one that its neighbourhood shows.

A cell's neighbourhood is the code from the second output above it to the first output below it.
An exercise's is its own task, code and answer. The cell's `numbers` metadata declares the rest.
"""

import re
from collections.abc import Iterator

from retrieval_course.quizzes.rankings import hit_ranks
from retrieval_course.reading import Cell, Exercise, Lesson, Prediction
from retrieval_course.spans import MEDIA, without_marks, without_screen_text
from tools.lesson_checks.declared import FORM, cells_of, declared_in, term_of
from tools.lesson_checks.numbers import plain, sums_in
from tools.lesson_checks.problem import Problem
from tools.lesson_checks.solutions import CODE_BLOCK, Worked
from tools.lesson_checks.tasks import aside
from tools.lesson_checks.terms import Evidence, Shown, Term, shown_in, terms_in, text_of

ABOVE, BELOW = 2, 1
_POWER = re.compile(r"1[0,]+")
_PLAIN = re.compile(rf"-?\d|{_POWER.pattern}")
_HITS = re.compile(r"`[01](?: +[01]){2,}`")


def prose_problems(lesson: Lesson, worked: dict[str, Worked]) -> Iterator[Problem]:
    """Find numbers in prose, solutions, answers, notes and titles that nothing near them shows."""
    cells = cells_of(lesson)
    owners = {cell.place: exercise for exercise in lesson.exercises for cell in exercise.cells}
    shown = {
        place: shown_in(text_of(cell))
        for place, cell in cells.items()
        if cell.node.cell_type == "code" and not cell.tagged("exercise", "progress")
    }
    said = {place: _said(_text(cell)) for place, cell in cells.items()}
    outputs = [place for place in shown if cells[place].node.outputs]
    cutoffs = re.findall(r"@(\d+)", " ".join(cells[place].node.source for place in shown))
    questions = {cell.place: p.question for p in lesson.predictions for cell in p.cells[1:]}
    own = {place: _text(cell) for place, cell in cells.items()}
    own |= {p.question.place: _without_wrong_options(p) for p in lesson.predictions}
    # The rest of a task is checked against its givens.
    own |= {e.task.place: aside(e) for e in lesson.exercises if e.task}
    for place, cell in cells.items():
        if cell.tagged("reading"):
            continue
        if place in owners:
            near = _exercise(owners[place], worked)
        else:
            first = ([0] * ABOVE + [p for p in outputs if p <= place])[-ABOVE]
            last = ([p for p in outputs if p > place] + [max(cells)] * BELOW)[BELOW - 1]
            values = [v for p in shown if first <= p <= last for v in shown[p]]
            near = Evidence(f"the code and outputs of cells {first + 1} to {last + 1}", values)
        if place in questions:
            near = near.adding(said[questions[place].place])
        # The lecturer may quote the text on either side, which is checked in its turn.
        beside = [v for n in (-1, 0, 1) for v in said.get(place + n, [])]
        texts = _texts(cell, own[place], near, beside)
        for message in _cell_problems(cell, texts, near, cutoffs):
            yield Problem(place, message)


def _texts(cell: Cell, own: str, near: Evidence, beside: Shown) -> dict[str, tuple[str, Evidence]]:
    """Each text of a cell, by the name that a message gives it, with what it may quote."""
    texts = {"the text": (own, near)}
    for name in ("title", "notes"):
        texts[f"slide.{name}"] = (cell.field("slide", name) or "", near.adding(beside))
    texts["worksheet.blanks"] = ("\n".join(cell.field("worksheet", "blanks") or []), near)
    for medium in () if cell.tagged("task") else MEDIA:
        if text := cell.field(medium, "text"):
            shown = _said(_text(cell)) if _text(cell) else shown_in(text_of(cell))
            itself = Evidence("its own cell", shown)
            texts[f"{medium}.text"] = (text, itself)
    return texts


def _cell_problems(
    cell: Cell, texts: dict[str, tuple[str, Evidence]], near: Evidence, cutoffs: list[str]
) -> Iterator[str]:
    if not (declared := declared_in(cell)):
        yield FORM
        return
    recalled = [item for items in declared.recalled.values() for item in items]
    quoted = [term_of(item) for item in [*declared.stated, *recalled]]
    for working in declared.worked:
        results = [found.result.text for found in sums_in(plain(working)) if found.result]
        if len(results) != 1:
            yield f'"{working}" must be arithmetic, then =, and then one number.'
        yield from _working_problems(plain(working), near, quoted)
        quoted += map(term_of, results)
    for where, (text, evidence) in texts.items():
        # A metric that the lesson computes, such as NDCG@10, may be named anywhere in it.
        text = re.sub(r"@(\d+)", lambda k: "@K" if k[1] in cutoffs else k[0], text)
        yield from _text_problems(where, text, evidence, quoted)
    operands = [working.rpartition("=")[0] for working in declared.worked]
    everything = [*(text for text, _ in texts.values()), *operands]
    everything += [_text(cell)] if cell.tagged("task") else []
    written = [term for text in everything for term in _outside_sums(plain(text))]
    written += [part for term in written if term.is_fraction for part in term.parts]
    for item in quoted:
        if not any(map(item.covers, written)):
            yield f"its numbers metadata declares {item.text}, which the cell no longer has."


def _working_problems(working: str, near: Evidence, quoted: list[Term]) -> Iterator[str]:
    """A declared sum ties its result to evidence, so even its single digits need some."""
    yield from _wrong_sums("numbers.worked", working)
    operands = [part for term in terms_in(working.rpartition("=")[0]) for part in term.parts]
    for term in operands:
        if not (_POWER.fullmatch(term.text) or _is_quoted(term, quoted) or near.shows(term)):
            yield f"numbers.worked has {term.text}, which is not in {near.source}."


def _wrong_sums(where: str, text: str) -> Iterator[str]:
    for found in sums_in(text):
        if not found.is_right:
            yield f'{where} says "{found.text.strip()}", but the left side is {found.value:.4g}.'


def _text_problems(where: str, text: str, near: Evidence, quoted: list[Term]) -> Iterator[str]:
    text = plain(text)
    yield from _wrong_sums(where, text)
    quoted = quoted + [term_of(found.result.text) for found in sums_in(text) if found.result]
    for term in _outside_sums(text):
        if not (_is_quoted(term, quoted) or near.shows(term)):
            around = " ".join(text[max(term.start - 25, 0) : term.start + 30].split())
            yield f'{where} has {term.text} ("{around}"), which is not in {near.source}.'


def _is_quoted(term: Term, quoted: list[Term]) -> bool:
    """Whether it is declared. A fraction may be declared in parts, of which 1 needs none."""
    if any(item.covers(term) for item in quoted):
        return True
    parts = [part for part in term.parts if part.text != "1"]
    return term.is_fraction and all(_is_quoted(part, quoted) for part in parts)


def _outside_sums(text: str) -> Iterator[Term]:
    """The terms that need evidence. A sum vouches for its single digits and powers of ten."""
    sums = list(sums_in(text))
    for term in terms_in(text):
        if any(0 <= term.start - found.start < len(found.text) for found in sums):
            yield from (part for part in term.parts if not _PLAIN.fullmatch(part.text))
        else:
            yield term


def _text(cell: Cell) -> str:
    """A cell's words, with its headings and without its code."""
    is_prose = cell.node.cell_type == "markdown"
    return CODE_BLOCK.sub("¶", without_marks(cell.node.source)) if is_prose else ""


def _without_wrong_options(prediction: Prediction) -> str:
    """Nothing can show the numbers of a wrong option."""
    text = _text(prediction.question)
    for letter, option in prediction.options.items():
        if prediction.right not in ("", letter):
            text = text.replace(f"**{letter}.** {option}", "")
    return text


def _said(markdown: str) -> Shown:
    return shown_in(plain(markdown), words=True)


def _exercise(exercise: Exercise, worked: dict[str, Worked]) -> Evidence:
    asked = without_screen_text(exercise.asked)
    shown = _said(asked) + (shown_in(text_of(exercise.work)) if exercise.work else [])
    for hits in _HITS.findall(asked):  # A ranking shows the ranks of its hits.
        shown += [("", rank) for rank in hit_ranks([int(hit) for hit in hits[1:-1].split()])]
    for solution in exercise.solutions:
        shown += _said(" ".join(CODE_BLOCK.findall(solution.text)))
    if exercise.name in worked:
        shown += [("", value) for value in worked[exercise.name].values]
    return Evidence(f"the task, code or answer of exercise {exercise.number}", shown)
