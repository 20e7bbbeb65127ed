"""Find an exercise by name, mark an answer, and remember how it went."""

from importlib import import_module
from pkgutil import iter_modules

from lib.exercises import by_lesson
from lib.exercises.constructions import Construction
from lib.exercises.feedback import Verdict
from lib.exercises.functions import Function
from lib.exercises.questions import Question

Exercise = Question | Function | Construction

LESSONS: dict[int, list[Exercise]] = {
    int(module.name.removeprefix("lesson_")): import_module(
        f"{by_lesson.__name__}.{module.name}"
    ).EXERCISES
    for module in iter_modules(by_lesson.__path__)
    if module.name.startswith("lesson_")
}
# Notebooks name exercises and do not number them, so a learner's copy outlives a reordering.
EXERCISES = {exercise.name: exercise for lesson in LESSONS.values() for exercise in lesson}

_verdicts: dict[str, Verdict] = {}


def check(name: str, *answers: object) -> None:
    """Mark an answer to the exercise called `name`, and show the feedback.

    A notebook shows it as a box. Anywhere else, its HTML and its plain text are printed:

    >>> check("count-hits", lambda ranking, relevant: len(set(ranking) & relevant))
    {'text/html': ..., 'text/plain': '✓ Correct. Your function is right on all 73 cases.'}
    """
    if name not in EXERCISES:
        raise ValueError(f"there is no exercise {name!r}; keep the name that the cell came with")
    feedback = EXERCISES[name].mark(*answers)
    _verdicts[name] = feedback.verdict
    feedback.show()


def progress(lesson: int) -> None:
    """Print how each of a lesson's exercises went when it was last checked in this kernel.

    >>> progress(0)
    Passed ... of 2 exercises.
    ...
    """
    if lesson not in LESSONS:
        raise ValueError(f"there is no lesson {lesson!r}; they run from 0 to {max(LESSONS)}")
    verdicts = [_verdicts.get(exercise.name, Verdict.BLANK) for exercise in LESSONS[lesson]]
    words = {Verdict.CORRECT: "✓ passed", Verdict.WRONG: "  not yet", Verdict.BLANK: "  to do"}
    print(f"Passed {verdicts.count(Verdict.CORRECT)} of {len(verdicts)} exercises.")
    for number, (exercise, verdict) in enumerate(zip(LESSONS[lesson], verdicts, strict=True), 1):
        print(f"{words[verdict]:11}{lesson}.{number}  {exercise.title}")
