"""Turn the Markdown of a lesson's cells into blocks."""

from collections.abc import Iterator
from pathlib import Path

from retrieval_course.handouts.markdown import Block, to_blocks
from retrieval_course.handouts.pictures import own_picture
from retrieval_course.reading import Cell, Exercise, Lesson, Prose


class Converter:
    """Converts one lesson's texts. Pandoc is slow to start, so it is given them all at once."""

    def __init__(self, lesson: Lesson) -> None:
        to_blocks(list(_texts_of(lesson)))
        self._folder = lesson.path.parent

    def blocks(self, text: str, cell: Cell) -> list[Block]:
        """Convert a text of a cell, to whose attachments it may point."""
        return _with_pictures(to_blocks([text])[0], cell, self._folder)

    def prose(self, cell: Cell, medium: str | None = None) -> list[Block]:
        """Give a cell's text as a medium shows it. With no medium, it is the whole text."""
        return self.blocks(_shown(cell, medium), cell)

    def notes(self, cell: Cell) -> list[Block]:
        """Give what the lecturer says about a cell."""
        return self.blocks(cell.field("slide", "notes") or "", cell)

    def solution(self, exercise: Exercise) -> list[Block]:
        """Give an exercise's solution, still folded."""
        return [block for cell in exercise.solutions for block in self.prose(cell)]


def _shown(cell: Cell, medium: str | None) -> str:
    if medium in cell.instead:
        return cell.instead[medium]
    return cell.text if isinstance(cell, Prose) and not cell.tagged("screen") else ""


def heading(text: str) -> Block:
    """Convert one line, as a section's heading."""
    return to_blocks([_as_heading(text)])[0][0]


def _as_heading(text: str) -> str:
    return "## " + " ".join(text.split())


def _texts_of(lesson: Lesson) -> Iterator[str]:
    yield from ("", lesson.question, lesson.objectives, _as_heading(lesson.title))
    yield from (_as_heading(section.heading) for section in lesson.sections)
    for exercise in lesson.exercises:
        yield from (_as_heading(exercise.heading), exercise.asked, exercise.hint)
    for cell in lesson.cells:
        yield from cell.instead.values()
        yield "" if cell.tagged("task") else _shown(cell, None)
        yield cell.field("slide", "notes") or ""
        yield _as_heading(cell.field("slide", "title") or "")


def _with_pictures(blocks: list[Block], cell: Cell, folder: Path) -> list[Block]:
    for place, block in enumerate(blocks):
        if block["kind"] == "picture":
            blocks[place] = own_picture(block, cell.picture(block["source"], folder))
        _with_pictures(block.get("blocks", []), cell, folder)
    return blocks


def prints_code(cell: Cell) -> bool:
    """Say whether it is a code cell that has a place outside the notebook."""
    return cell.node.cell_type == "code" and not cell.tagged("screen", "setup", "progress")
