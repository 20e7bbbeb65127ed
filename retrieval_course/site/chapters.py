"""A lesson, and what the build has found out about it."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

from nbformat import NotebookNode

from lib.language import ENGLISH
from retrieval_course.class_file import ClassFile
from retrieval_course.reading import Lesson, Prediction
from retrieval_course.site.exercises import Exercise
from retrieval_course.site.frames import Drawn
from retrieval_course.spans import without_marks


def as_shown(lesson: Lesson, chosen: ClassFile) -> Lesson:
    """A lesson without its answers, if the class hides them."""
    return lesson.without_answers() if chosen.solutions is False else lesson


@dataclass
class Chapter:
    """`lesson` is what the class takes, and `nodes` are all the cells, in English.

    Keys are cells' places.
    """

    lesson: Lesson
    nodes: list[NotebookNode]
    exercises: dict[int, Exercise]
    skipped: tuple[str, ...] = ()
    drawn: dict[int, Drawn] = field(default_factory=dict)
    has_practice: bool = False
    language: str = ENGLISH

    @property
    def name(self) -> str:
        """The name of its page."""
        return self.lesson.path.stem

    @property
    def in_page(self) -> list[Exercise]:
        """The exercises that the page can mark."""
        return [exercise for exercise in self.exercises.values() if exercise.is_in_page]

    def for_work(self) -> dict[str, Any]:
        """What `scripts/work.js` needs to download a learner's work, or to load it."""
        exercises = [
            {"spec": e.spec, "number": e.number, "untouched": e.untouched} for e in self.in_page
        ]
        polls = list(map(self.poll_id, self.lesson.predictions))
        return {"file": self.lesson.path.name, "exercises": exercises, "polls": polls}

    def poll_id(self, prediction: Prediction) -> str:
        """The key of a learner's choice, which is a place. It changes with the English options."""
        question = without_marks(self.nodes[prediction.question.place].source)
        return f"poll-{hashlib.sha256(question.encode()).hexdigest()[:10]}"
