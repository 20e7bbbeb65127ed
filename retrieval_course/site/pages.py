"""Turn a lesson into a page, item by item."""

import re
from collections.abc import Collection, Iterator
from functools import partial
from html import escape

from lib.language import _, current, speaking
from retrieval_course.lessons import bundles
from retrieval_course.reading import Cell, Code, Exercise, Item, Prediction, Progress, Prose
from retrieval_course.site import forms, words
from retrieval_course.site.chapters import Chapter
from retrieval_course.site.markup import boxed, fenced, folded, raw, relink, with_pictures
from retrieval_course.site.outputs import Files, output, outputs, stored_outputs
from retrieval_course.site.pictures import named
from retrieval_course.site.sources import only_draws
from retrieval_course.translation import IN_ENGLISH


class Page:
    """Writes one lesson's Markdown, and adds the pictures that it needs to `files`."""

    def __init__(self, chapter: Chapter, pages: Collection[str], files: Files) -> None:
        self.chapter, self.lesson, self.pages, self.files = chapter, chapter.lesson, pages, files

    def markdown(self) -> str:
        """The whole page. A lesson with no translation says so, and is otherwise all in English."""
        notice = raw(f'<p class="notice" lang="{current()}">{_(IN_ENGLISH)}</p>')
        notices = [notice] if self.chapter.language != current() else []
        with speaking(self.chapter.language):
            title, *blocks = filter(None, self._blocks())
        return "\n\n".join([title, *notices, *blocks]) + "\n"

    def _blocks(self) -> Iterator[str]:
        yield from self._opening()
        practice = self._practice()
        for section in self.lesson.sections:
            if section.cell.tagged("reading"):
                yield from practice
                practice = []
            if section.heading and not section.cell.tagged("jupyter"):
                yield f"## {section.heading}"
            warned = self._where_to_warn(section.items)
            for place, item in enumerate(section.items):
                if _is_left_out(item):
                    continue
                if place in warned:
                    yield raw(f'<p class="needs-notebook">{_(words.NEXT_NEEDS_NOTEBOOK)}</p>')
                yield self._item(item)
        yield from practice

    def _opening(self) -> list[str]:
        name, length = self.chapter.name, self.lesson.length
        links = raw(
            f'<p class="downloads"><span>{escape(length)}</span> ',
            f'<a href="notebooks/{self.lesson.path.name}" download>{_(words.NOTEBOOK)}</a> ',
            f'<a href="handouts/{name}.pdf">{_(words.HANDOUT)}</a></p>',
        )
        text = self._prose(self.lesson.opening)
        text = re.sub(rf"(?m)^[*_]{re.escape(length)}[*_] *$", "", text, count=1)
        notice = raw(f'<p class="aside already-run">{_(words.ALREADY_RUN)}</p>')
        return [f"# {self.lesson.number:02} · {self.lesson.title}", links, text, notice]

    def _practice(self) -> list[str]:
        form = raw(forms.practice(self.lesson.number, self.chapter.skipped))
        return (
            [f"## {_(words.PRACTICE)}", _(words.INVITATION), form]
            if self.chapter.has_practice
            else []
        )

    def _where_to_warn(self, items: list[Item]) -> set[int]:
        """The place of the text that introduces each cell which works only in a notebook."""
        places = {
            place - (place > 0 and isinstance(items[place - 1], Prose))
            for place, item in enumerate(items)
            if isinstance(item, Code) and item.tagged("explore", "screen")
            if not self.chapter.drawn.get(item.place, {}).get("controls")
        }
        return {place for place in places if not {place - 1, place - 2} & places}

    def _item(self, item: Item | Cell) -> str:
        match item:
            case Exercise():
                return self._exercise(item)
            case Prediction():
                return self._prediction(item)
            case Progress():
                return self._progress()
            case Code():
                return self._code(item)
        return self._prose(item)

    def _prose(self, cell: Cell) -> str:
        """Some text, with the site's own words for any that speak of Jupyter."""
        text = cell.text
        for old, new in (cell.field("site", "reword") or {}).items():
            text = text.replace(old, new)
        return with_pictures(relink(text, self.pages), partial(self._picture, cell))

    def _picture(self, cell: Cell, address: str) -> str:
        """Add a picture that an author pasted into a cell, or keeps beside the notebook."""
        content = cell.picture(address, self.lesson.path.parent)
        self.files[path := named("figures", content, address.rpartition(".")[2])] = content
        return path

    def _prediction(self, prediction: Prediction) -> str:
        poll, question = self.chapter.poll_id(prediction), self._prose(prediction.question)
        blocks = [re.sub(r"(?m)^>", f"{{.poll #{poll}}}\n>", question, count=1)]
        for step in (step for step in prediction.steps if not _is_left_out(step)):
            shown = self._item(step)
            if step.tagged("evidence"):
                shown = folded(_(words.CHOOSE_FIRST), f'class="evidence" data-poll="{poll}"', shown)
            blocks.append(shown)
        if reveal := prediction.reveal:
            blocks.append(boxed(f'class="reveal" data-poll="{poll}"', self._prose(reveal)))
        return "\n\n".join(blocks)

    def _exercise(self, exercise: Exercise) -> str:
        blocks, work = [], exercise.work
        if task := exercise.task:
            heading, asked = self._prose(task).partition("\n")[::2]
            if work and not self.chapter.exercises[work.place].is_in_page:
                notice = raw(f'<p class="needs-notebook">{_(words.EXERCISE_NEEDS_NOTEBOOK)}</p>')
                asked = f"{notice}\n\n{asked}"
            anchor = f' id="exercise-{escape(exercise.name)}"' if work else ""
            blocks += [heading, boxed(f'class="task"{anchor}', asked)]
        if work:
            blocks.append(boxed('class="work"', *self._work(work)))
        blocks += [boxed('class="solution"', self._item(cell)) for cell in exercise.solutions]
        return "\n\n".join(blocks)

    def _work(self, cell: Code) -> list[str]:
        exercise = self.chapter.exercises[cell.place]
        stub = fenced("python", exercise.stub)
        if not exercise.is_in_page:
            return [stub]
        blocks = [fenced("python", given)] if (given := exercise.spec["given"]) else []
        # After the checker's first line comes the failing case of a bug, and perhaps its picture.
        drawn = self.chapter.drawn.get(cell.place, {})
        stored = stored_outputs(cell.node, drawn)
        if case := stored[0].get("text/plain", "").partition("\n")[2] if stored else "":
            shown = [output(b, drawn, self.files) for b in [{"text/plain": case}, *stored[1:]]]
            blocks.append(folded(_(words.FAILING_CASE), "open", *shown))
        return [*blocks, boxed('class="unscripted"', stub), raw(forms.exercise_form(exercise))]

    def _progress(self) -> str:
        titles = {e.name: e.heading for e in self.lesson.exercises if e.task and e.work}
        elsewhere = set(titles) - {exercise.spec["name"] for exercise in self.chapter.in_page}
        return raw(forms.progress(self.chapter.name, titles, elsewhere))

    def _code(self, cell: Code) -> str:
        stored, code = bundles(cell.node), fenced("python", cell.text)
        if cell.tagged("setup") and not stored:
            return folded(_(words.IMPORTS), 'class="code"', code)
        shown = outputs(cell.node, self.chapter.drawn.get(cell.place, {}), self.files)
        is_figure = bool(stored) and "image/png" in stored[-1]
        if cell.tagged("evidence") or (is_figure and only_draws(self.chapter.nodes, cell.place)):
            return "\n\n".join([*shown, folded(_(words.SHOW_CODE), 'class="code"', code)])
        return "\n\n".join([code, *shown])


def _is_left_out(item: Item) -> bool:
    cells = [item] if isinstance(item, Cell) else item.cells
    return all(cell.tagged("jupyter") for cell in cells)
