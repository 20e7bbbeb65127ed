"""Decide which documents a kit holds. Each template is given only what it may show.

Whatever is outside keys/ may be given to students.
"""

import sys
import tomllib
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from lib import language
from lib.language import _
from retrieval_course.class_file import ClassFile, Step
from retrieval_course.class_file.reader import PLANS, read
from retrieval_course.handouts.appendices import licences, terms
from retrieval_course.handouts.chapters import Chapter
from retrieval_course.handouts.decks import Deck
from retrieval_course.handouts.formulas import formula_sheet
from retrieval_course.handouts.options import Options
from retrieval_course.handouts.quiz_files import Document, exam_documents, quiz_documents
from retrieval_course.handouts.words import if_ours
from retrieval_course.translation import IN_ENGLISH, language_of


def documents(options: Options, chosen: ClassFile) -> Iterator[Document]:
    """Give every document of the kinds that were asked for."""
    reveals = chosen.solutions is not False
    chapters = _chapters(chosen, reveals)
    for chapter in chapters:
        spoken = language_of(chapter.lesson.number)
        with language.speaking(spoken):
            own = [*_lesson_documents(chapter, options), *quiz_documents(chapter, options, chosen)]
        yield from ((name, template, data | {"language": spoken}) for name, template, data in own)
    if "exam" in options.only:
        yield from exam_documents(chapters, options, chosen)
    if "packs" in options.only:
        for name, plan in [(chosen.path.stem, chosen)] if chosen.path else _plans_within(chosen):
            taught = chapters if plan is chosen else _chapters(plan, reveals)
            yield f"packs/{name}.pdf", "worksheets", _pack(plan, taught, options)
    if "workbook" in options.only:
        yield "workbook.pdf", "lessons", _workbook(chapters, options)
    if "answer-key" in options.only:
        lessons = [{"answers": chapter.answers} | chapter.name for chapter in chapters]
        yield "keys/answer-key.pdf", "answers", {"lessons": lessons}
    if "formula-sheet" in options.only:
        yield "formula-sheet.pdf", "formulas", {"formulas": formula_sheet()}


def _chapters(chosen: ClassFile, reveals: bool) -> list[Chapter]:
    def notice(number: int) -> str:
        return "" if language_of(number) == language.current() else _(IN_ENGLISH)

    return [Chapter(chosen.taught(number), reveals, notice(number)) for number in chosen.lessons]


def _plans_within(chosen: ClassFile) -> Iterator[tuple[str, ClassFile]]:
    """Give the course's own plans that need none but the chosen lessons."""
    for path in sorted(PLANS.glob("*.toml")):
        if set(tomllib.loads(path.read_text("utf-8"))["lessons"]) <= set(chosen.lessons):
            try:
                yield path.stem, read(path)
            except ValueError as error:  # An instructor has cut something that the plan names.
                print(f"No pack for a plan that no longer fits: {error}", file=sys.stderr)


def _lesson_documents(chapter: Chapter, options: Options) -> Iterator[Document]:
    stem = chapter.lesson.path.stem
    if "handouts" in options.only:
        data = {"lessons": [{"blocks": chapter.handout} | chapter.name], "bound": False}
        yield f"handouts/{stem}.pdf", "lessons", data | _terms([chapter], options)
    if "worksheets" in options.only and chapter.worksheet:
        yield f"worksheets/{stem}.pdf", "worksheets", _worksheets([chapter], options)
    if "slides" in options.only:
        lecture = chapter.deck.without_solutions()
        if chapter.reveals:
            yield from _slides(f"slides/{stem}", chapter, lecture)
        else:
            yield from _slides(f"slides/{stem}", chapter, lecture.without_answers())
            yield from _slides(f"keys/slides-{stem}", chapter, lecture)
        yield f"keys/notes-{stem}.pdf", "notes", {"lesson": chapter.name, **asdict(chapter.deck)}
    if "solution-slides" in options.only and chapter.solution_deck.slides:
        yield from _slides(f"keys/solutions-{stem}", chapter, chapter.solution_deck)


def _slides(name: str, chapter: Chapter, deck: Deck) -> Iterator[Document]:
    data = {"lesson": chapter.name, **asdict(deck)}
    yield f"{name}.pdf", "slides", data
    yield f"{name}.pptx", "powerpoint", data


def _terms(chapters: list[Chapter], options: Options, *, always: bool = False) -> dict[str, Any]:
    numbers = [chapter.lesson.number for chapter in chapters if options.terms or always]
    translated = options.terms or language.current() != language.ENGLISH
    return {"terms": terms(numbers, translated=translated), "translated": translated}


def _worksheets(chapters: list[Chapter], options: Options) -> dict[str, Any]:
    lessons = [c.name | {"blocks": c.worksheet} for c in chapters if c.worksheet]
    return {"lessons": lessons, "plan": None} | _terms(chapters, options)


def _pack(plan: ClassFile, chapters: list[Chapter], options: Options) -> dict[str, Any]:
    """Give a class's worksheets, behind its timetable. With no steps, each lesson is one."""
    by_number = {chapter.lesson.number: chapter for chapter in chapters}
    rows = []
    for step in plan.steps or [Step(0, (number,)) for number in by_number]:
        taught = [by_number[number] for number in step.lessons]
        exercises = [e.number for chapter in taught for e in chapter.lesson.exercises if e.task]
        row = {"lessons": [c.name for c in taught], "exercises": exercises}
        rows.append(asdict(step) | row | {"note": if_ours(step.note)})
    timetable = {"title": if_ours(plan.title), "unit": plan.unit, "steps": rows}
    return _worksheets(chapters, options) | {"plan": timetable, "formulas": formula_sheet()}


def _workbook(chapters: list[Chapter], options: Options) -> dict[str, Any]:
    return {
        "lessons": [{"blocks": chapter.handout} | chapter.name for chapter in chapters],
        "bound": True,
        **_terms(chapters, options, always=True),
        "formulas": formula_sheet(),
        "licences": licences(),
    }
