"""A lesson as each part of the kit shows it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property

from lib.language import speaking
from retrieval_course.handouts import decks, pages
from retrieval_course.handouts.cells import Converter, heading
from retrieval_course.handouts.markdown import Block, paragraph
from retrieval_course.reading import Lesson
from retrieval_course.translation import language_of


@dataclass
class Chapter:
    """One lesson, ready to set. Each part is made when it is first asked for.

    Without `reveals`, paper asks each prediction, and leaves out its evidence and its answer.
    A `notice` tells the readers of another language that the lesson is in English.

    >>> from retrieval_course.lessons import lesson_path
    >>> from retrieval_course.reading import read
    >>> Chapter(read(lesson_path(0))).name
    {'number': '00', 'title': 'Start here'}
    """

    lesson: Lesson
    reveals: bool = True
    notice: str = ""

    @cached_property
    def _convert(self) -> Converter:
        return Converter(self.lesson)

    @contextmanager
    def _making(self) -> Iterator[None]:
        """Speak the lesson's language, and name the lesson in any error."""
        try:
            with speaking(language_of(self.lesson.number)):
                yield
        except ValueError as error:
            raise ValueError(f"{self.lesson.path.name}: {error}") from error

    @property
    def name(self) -> dict[str, str]:
        """Give its number and title, as they are printed."""
        with self._making():
            title = heading(self.lesson.title)["text"]
        name = {"number": f"{self.lesson.number:02}", "title": title}
        return name | {"notice": self.notice} if self.notice else name

    @cached_property
    def handout(self) -> list[Block]:
        """Give the whole lesson, without solutions."""
        with self._making():
            return pages.handout(self.lesson, self._convert, self.reveals)

    @cached_property
    def worksheet(self) -> list[Block]:
        """Give the short version, for a pencil."""
        with self._making():
            return pages.worksheet(self.lesson, self._convert, self.reveals)

    @cached_property
    def answers(self) -> list[Block]:
        """Give each exercise with its solution."""
        with self._making():
            return pages.answers(self.lesson, self._convert)

    @cached_property
    def deck(self) -> decks.Deck:
        """Give the lecture's slides."""
        with self._making():
            return self._with_notice(decks.lecture(self.lesson, self._convert))

    @cached_property
    def solution_deck(self) -> decks.Deck:
        """Give the slides for going through the exercises afterwards."""
        with self._making():
            return self._with_notice(decks.solutions(self.lesson, self._convert))

    def _with_notice(self, deck: decks.Deck) -> decks.Deck:
        if not self.notice:
            return deck
        return replace(deck, question=[*deck.question, paragraph(f"#emph[{self.notice}]")])
