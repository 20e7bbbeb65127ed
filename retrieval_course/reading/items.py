"""What a lesson is made of. Every text is Markdown, and still has its spans for the screen."""

import base64
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from nbformat import NotebookNode

from retrieval_course.lessons import has_tag

FOLD = re.compile(r"<details[^>]*>\s*<summary>(.*?)</summary>(.*?)</details>", re.DOTALL)
_OPTION = re.compile(r"^[ >]*[-*+] +\*\*([A-Z])\.\*\* *(.*)", re.MULTILINE)
_CHECK = re.compile(r"""^check\(\s*["']([^"']+)["']""", re.MULTILINE)


@dataclass(frozen=True)
class Cell:
    """A cell, and its place in the notebook, counted from 0.

    `instead` holds what a medium, "slide" or "worksheet", shows in place of the cell's own text, or
    above a code cell's output. A medium that shows the text as it is has no entry.
    """

    node: NotebookNode
    place: int
    text: str
    instead: dict[str, str]

    def tagged(self, *tags: str) -> bool:
        """Say whether it has any of these tags."""
        return any(has_tag(self.node, tag) for tag in tags)

    def field(self, group: str, name: str) -> Any:
        """Give a field of its metadata, or None."""
        return self.node.metadata.get(group, {}).get(name)

    def picture(self, address: str, folder: Path) -> bytes:
        """Load what one of its pictures points to: an attachment, or a file in `folder`."""
        source = unquote(address)
        if "://" in source or source.startswith("data:"):
            raise ValueError(f"the picture {source[:60]} is not a file. Paste it into the cell.")
        for name, bundle in self.node.get("attachments", {}).items():
            if source == f"attachment:{unquote(name)}":
                return base64.b64decode(next(iter(bundle.values())))
        if not (folder / source).is_file():
            raise ValueError(f"the picture {source} is missing.")
        return (folder / source).read_bytes()


@dataclass(frozen=True)
class Prose(Cell):
    """A Markdown cell, less its ## headings. A cell that crosses one gives a Prose on each side."""


@dataclass(frozen=True)
class Code(Cell):
    """A code cell that the learner runs and does not fill in."""


@dataclass(frozen=True)
class Progress(Cell):
    """The cell that lists the exercises passed. It ends the key points."""


@dataclass
class Exercise:
    """A task, the cell that the learner fills in, and its solution. An instructor's may lack any.

    `number` is such as "4.1". An exercise with no task of its own has the number of the last task.
    """

    number: str
    task: Prose | None = None
    work: Code | None = None
    solutions: list[Cell] = field(default_factory=list)

    @property
    def name(self) -> str:
        """Give the name that its cell passes to `check`, or ""."""
        return "".join(_CHECK.findall(self.work.text)[-1:]) if self.work else ""

    @property
    def heading(self) -> str:
        """Give the task's heading, without its # signs."""
        return self.task.text.partition("\n")[0].lstrip("# ") if self.task else ""

    @property
    def asked(self) -> str:
        """Give the task, without its heading and its hint."""
        return FOLD.sub("", self.task.text.partition("\n")[2]).strip() if self.task else ""

    @property
    def hint(self) -> str:
        """Give whatever the task folds away, with its <details>."""
        return "\n\n".join(fold[0] for fold in FOLD.finditer(self.task.text if self.task else ""))

    @property
    def cells(self) -> list[Cell]:
        """List its cells, in order."""
        return [cell for cell in (self.task, self.work, *self.solutions) if cell]


@dataclass
class Prediction:
    """A question with lettered options, the steps that test it, and the cell that answers it."""

    question: Prose
    steps: list[Prose | Code] = field(default_factory=list)
    reveal: Prose | None = None

    @property
    def options(self) -> dict[str, str]:
        """Give each option by its letter."""
        return dict(_OPTION.findall(self.question.text))

    @property
    def evidence(self) -> Cell | None:
        """Give the step that shows what happens."""
        return next((step for step in self.steps if step.tagged("evidence")), None)

    @property
    def right(self) -> str:
        """Give the option's letter that stands alone in the reveal's first bold text, or ""."""
        bold = re.search(r"\*\*(.+?)\*\*", self.reveal.text if self.reveal else "")
        letters = re.findall(r"\b[A-Z]\b", bold[1] if bold else "", re.ASCII)
        return next((letter for letter in reversed(letters) if letter in self.options), "")

    @property
    def cells(self) -> list[Cell]:
        """List its cells, in order."""
        return [cell for cell in (self.question, *self.steps, self.reveal) if cell]


Item = Prose | Code | Progress | Exercise | Prediction
