"""Find where a lesson disagrees with itself. `tools.refresh` and the tests both call `problems`."""

from retrieval_course.reading import Lesson
from tools.lesson_checks.declared import recall_problems
from tools.lesson_checks.minutes import minutes_problems
from tools.lesson_checks.problem import Problem
from tools.lesson_checks.prose import prose_problems
from tools.lesson_checks.solutions import Worked, solution_problems, work_solutions
from tools.lesson_checks.tasks import task_problems


def problems(lesson: Lesson, worked: dict[str, Worked] | None = None) -> list[Problem]:
    """List what is out of step, by cell. Pass `worked` if the solutions have already been run."""
    worked = work_solutions(lesson) if worked is None else worked
    found = [
        *minutes_problems(lesson),
        *task_problems(lesson),
        *solution_problems(lesson, worked),
        *prose_problems(lesson, worked),
        *recall_problems(lesson),
    ]
    return sorted(dict.fromkeys(found), key=lambda problem: problem.place)
