"""Check each task against the exercise that marks it, in both directions."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from math import isclose
from typing import Any, NamedTuple

from retrieval_course.answers import EXERCISES, LESSONS
from retrieval_course.exercises.questions import Choice, Question
from retrieval_course.reading import Exercise, Lesson, Prose
from retrieval_course.spans import MEDIA, without_screen_text
from tools.lesson_checks.declared import declared_in
from tools.lesson_checks.numbers import numbers_in, plain
from tools.lesson_checks.problem import Problem

_BETWEEN_ITEMS = re.compile(r"`?(,| and|, and)? +`?")
_OPTION = re.compile(r'`"([^"]+)"`')


class Token(NamedTuple):
    """A number, or a capital letter that stands alone."""

    value: float | str
    start: int
    end: int


def task_problems(lesson: Lesson) -> Iterator[Problem]:
    """Find tasks whose heading, givens or options are not those of their exercise."""
    file = f"answers/lesson_{lesson.number:02}.py"
    listed = LESSONS.get(lesson.number, [])
    for n, (exercise, known) in enumerate(zip_longest(lesson.exercises, listed), start=1):
        if exercise is None:
            yield Problem(0, f'{file} has the exercise "{known.name}", and the lesson does not.')
            continue
        place = exercise.cells[0].place
        if known is None or exercise.name != known.name:
            yield Problem(place, f'"{exercise.name}" is not exercise {n} in {file}.')
        elif exercise.heading != (heading := f"Exercise {lesson.number}.{n} · {known.title}"):
            yield Problem(place, f'going by {file}, the heading should be "{heading}".')
        if exercise.task and exercise.name in EXERCISES:
            for message in _disagreements(exercise, exercise.task, file):
                yield Problem(place, message)


def aside(exercise: Exercise) -> str:
    """The parts of a task that hold no givens: what is for the screen alone, and the hint."""
    on_screen = re.findall(r'<span class="screen">(.*?)</span>', exercise.asked, re.DOTALL)
    return " ¶ ".join([*on_screen, exercise.hint])


def _disagreements(exercise: Exercise, task: Prose, file: str) -> Iterator[str]:
    known, text = EXERCISES[exercise.name], plain(without_screen_text(exercise.asked))
    for medium in MEDIA:
        if task.field(medium, "text"):
            yield f"a task may not have {medium}.text. Mark the sentences to show instead."
    givens, tokens, position = vars(known.givens), _tokens(text), 0
    used: set[Token] = set()
    for name, given in givens.items():
        if run := _find(_flat(given), tokens, position, text):
            position = run[-1].end
            used.update(run)
        else:
            yield f"{file} has {name}={given} for this task, which does not say so in its turn."
            return
    taken = {token.start for token in used}
    others = [number for number in numbers_in(text) if number.start not in taken]
    if declared := declared_in(task):
        # A task may speak of ones and zeros, and repeat any given that is not in a table.
        repeated = _flat([given for given in givens.values() if not isinstance(given, Mapping)])
        for number in others:
            if number.value not in (0, 1, *repeated) and number.text not in declared.stated:
                yield f"the task has {number.text}, which is not among its givens in {file}."
        also = [number.text for number in [*others, *numbers_in(plain(aside(exercise)))]]
        if also != declared.also:
            yield (
                f"besides its givens, the task and its hint have {json.dumps(also)}, and "
                f"numbers.also has {json.dumps(declared.also)}. Update it if {file} still fits."
            )
    if isinstance(known, Question):
        choices = [part for part in known.parts() if isinstance(part, Choice)]
        for option in _OPTION.findall(text):
            if not any(choice.key_of(option) for choice in choices):
                yield f'the task offers "{option}", which is not an option in {file}.'


def _tokens(text: str) -> list[Token]:
    found = [Token(n.value, n.start, n.start + len(n.text)) for n in numbers_in(text, words=True)]
    found += [Token(m[0], *m.span()) for m in re.finditer(r"\b[A-Z]\b", text)]
    return sorted(found, key=lambda token: token.start)


def _flat(given: Any) -> list[float | str]:
    """A given's values in reading order. A table's rows may be labelled with numbers."""
    if isinstance(given, Mapping):
        given = [row if isinstance(key, str) else [key, row] for key, row in given.items()]
    if isinstance(given, list | tuple):
        return [value for item in given for value in _flat(item)]
    return [given]


def _find(values: list[Any], tokens: list[Token], position: int, text: str) -> list[Token]:
    """The first run of these values from `position` on, unless the task's own list is longer."""
    is_letters = isinstance(values[0], str)
    alike = [token for token in tokens if isinstance(token.value, str) == is_letters]
    for i in range(len(alike) - len(values) + 1):
        run, end = alike[i : i + len(values)], i + len(values)
        pairs: Any = zip((token.value for token in run), values, strict=True)
        if run[0].start < position or not all(
            a == b if is_letters else isclose(a, b) for a, b in pairs
        ):
            continue
        edges = [alike[i - 1 : i + 1], alike[end - 1 : end + 1]] if len(values) > 2 else []
        gaps = [text[edge[0].end : edge[1].start] for edge in edges if len(edge) == 2]
        if not any(map(_BETWEEN_ITEMS.fullmatch, gaps)):
            return run
    return []
