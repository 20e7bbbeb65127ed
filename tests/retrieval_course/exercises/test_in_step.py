"""No lesson disagrees with itself, and an edit that would make it do so is reported."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lib import datasets
from retrieval_course.answers import lesson_04
from retrieval_course.lessons import (
    lesson_bytes,
    lesson_number,
    lesson_path,
    lesson_paths,
    read_lesson,
)
from retrieval_course.reading import read
from tools import refresh
from tools.lesson_checks import problems
from tools.lesson_checks.declared import recall_problems
from tools.lesson_checks.facts import FACTS, fact
from tools.lesson_checks.numbers import numbers_in, plain
from tools.lesson_checks.prose import prose_problems
from tools.lesson_checks.solutions import work_solutions
from tools.lesson_checks.tasks import task_problems

NUMBERS = [lesson_number(path) for path in lesson_paths()]


@cache
def worked(number):
    return work_solutions(read(lesson_path(number)))


@pytest.mark.parametrize("number", NUMBERS, ids="{:02}".format)
def test_nothing_is_out_of_step(number):
    """This marks every printed solution and untouched cell too."""
    lesson = read(lesson_path(number))
    assert list(worked(number)) == [exercise.name for exercise in lesson.exercises]
    assert [str(problem) for problem in problems(lesson, worked(number))] == []


def edited(number, within, *changes):
    """A lesson with changes to the one cell that holds `within`, and that cell's place."""
    notebook = read_lesson(lesson_path(number))
    (place,) = (i for i, cell in enumerate(notebook.cells) if within in cell.source)
    for old, new in changes:
        assert old in notebook.cells[place].source
        notebook.cells[place].source = notebook.cells[place].source.replace(old, new)
    return notebook, place


@pytest.mark.parametrize(
    ("number", "within", "old", "new", "words"),
    [
        (4, "### Exercise 4.1", "0 1 1 0 0 1", "1 0 1 0 0 1", "lesson_04.py has hits=[0, 1, 1,"),
        (4, "### Exercise 4.1", "0 1 1 0 0 1", "0 1 1 0 0 1 0", "lesson_04.py has hits="),
        (4, "### Exercise 4.1", "four relevant", "five relevant", "has n_relevant=4"),
        (4, "### Exercise 4.1", "AP@3?", "AP@3? And AP@5?", "has 5, which is not among its givens"),
        (4, "### Exercise 4.1", "AP by hand", "AP", 'should be "Exercise 4.1 · AP by hand"'),
        (4, "### Exercise 4.1", "2, 3 and 6", "2, 3 and 4", 'numbers.also has ["2", "3", "6"]'),
        (1, "### Exercise 1.1", "B  H", "H  B", "has ranking="),
        (9, "### Exercise 9.3", "| 14 |", "| 4 |", "lesson_09.py has settings="),
        (9, "### Exercise 9.3", '"held out"', '"fresh"', 'offers "fresh"'),
        (5, "**The answer is", "6.149", "7.149", "has 7.149"),
        (4, "ap_at_3 = (", "0.417", "0.471", "not in the task, code or answer of exercise 4.1"),
    ],
)
def test_an_edit_is_reported_with_its_cell_and_what_it_contradicts(number, within, old, new, words):
    notebook, place = edited(number, within, (old, new))
    found = problems(read(lesson_path(number), notebook), worked(number))
    assert any(problem.place == place and words in problem.message for problem in found), found


@pytest.mark.parametrize("number", NUMBERS, ids="{:02}".format)
def test_a_change_to_any_number_of_any_task_or_hint_is_reported(number):
    rng, lesson = Random(number), read(lesson_path(number))
    for exercise in lesson.exercises:
        task = exercise.task
        for found in numbers_in(task.text):
            digit = rng.choice(list(re.finditer(r"\d", found.text)))
            at, other = found.start + digit.start(), str((int(digit[0]) + rng.randint(1, 9)) % 10)
            changed = f"{task.text[:at]}{other}{task.text[at + 1 :]}"
            if plain(changed) != plain(task.text):  # Otherwise it is numbering, or a lesson's name.
                exercise.task = replace(task, text=changed)
                assert list(task_problems(lesson)), changed
        exercise.task = task


def test_new_givens_move_the_answer_and_leave_the_old_solution_out_of_step(monkeypatch):
    monkeypatch.setattr(lesson_04.BY_HAND, "hits", [1, 0, 1, 0, 0, 1])
    (exercise, *_) = lesson_04.EXERCISES
    assert exercise.mark((1 + 2 / 3 + 3 / 6) / 4, (1 + 2 / 3) / 4).verdict.name == "CORRECT"
    notebook, place = edited(4, "### Exercise 4.1", ("0 1 1 0 0 1", "1 0 1 0 0 1"))
    found = problems(read(lesson_path(4), notebook))
    assert place not in [problem.place for problem in found if "lesson_04.py" in problem.message]
    assert any(p.place == place + 2 and "of this solution: Not yet" in p.message for p in found)


def test_the_command_says_what_is_out_of_step(tmp_path, capsys):
    notebook, place = edited(4, "### Exercise 4.1", ("four relevant", "five relevant"))
    notebook.cells[place].metadata["worksheet"] = {"text": "What is its AP?"}
    (path := tmp_path / lesson_path(4).name).write_bytes(lesson_bytes(notebook))
    assert refresh.main(["--no-run", str(path)]) == 1
    printed = capsys.readouterr().out
    assert f"cell {place + 1}: answers/lesson_04.py has n_relevant=4" in printed
    assert f"cell {place + 1}: a task may not have worksheet.text" in printed
    assert refresh.main(["--no-run", str(lesson_path(4))]) == 0


def said_of(text, **metadata):
    """What is reported of a Markdown cell in a small lesson."""
    shown = {
        "far": "0.777 by IVF256",
        "grades": "[3, 2, 0] and R@20, with Ranking 2 at nprobe=8",
        "mean": "0.4167 of 1083, hits at rank 1, 3, 6",
        "below": "0.25\n7   0.375",
        "last": "0.888",
    }
    cells = [
        new_code_cell(
            name, outputs=[new_output("stream", text=s)], metadata={"numbers": {"name": name}}
        )
        for name, s in shown.items()
    ]
    cells.insert(3, new_markdown_cell(text, metadata=metadata))
    notebook = new_notebook(cells=[new_markdown_cell("# 99 · Small\n\n*5 minutes*"), *cells])
    lesson = read(Path("99-small.ipynb"), notebook)
    return [str(p) for p in [*prose_problems(lesson, {}), *recall_problems(lesson)]]


def recalling(source, *items, **more):
    return {"numbers": {"recalled": {source: list(items)}, **more}}


@pytest.mark.parametrize(
    ("text", "metadata"),
    [
        ("It is 0.417, or 0.42, or 42%, of about 1,100, and then 0.25.", {}),
        ("The grades are `3 2 0`, as in lesson 05 and exercise 4.1. BM25 scores 0 or 1.", {}),
        ("So (1/8 + 2/9 + 3/10)/4 = 0.16, and $\\frac{7}{8} = 0.875$. Yes, 0.16.", {}),
        ("Below 0.05.", {"numbers": {"stated": ["0.05"]}}),
        ("Ranking 2 has hits at ranks 1, 3 and 6, with `nprobe` = 8. So rank 6 counts.", {}),
        ("The table has rank 7, and (3, 2) is a point. It finds 3/8, or 5/12.", {}),
        ("It was 0.78, with 256 cells.", recalling("far", "0.78", "256")),
        ("Its hits are at 1, 3, 6, 9 and 10.", recalling("ranking-1-hits", "1, 3, 6, 9 and 10")),
        ("It loses 0.53.", recalling("far", "0.777", worked=["0.777 - 0.25 = 0.53"])),
        ("Try (4, 5), the top 9, and 1/9.", {"numbers": {"stated": ["4, 5", "top 9", "1/9"]}}),
        ("It is 0.42.", {"slide": {"text": "So 0.42.", "notes": "Then 0.25."}}),
    ],
)
def test_a_number_with_evidence_passes(text, metadata):
    assert said_of(text, **metadata) == []


@pytest.mark.parametrize(
    ("text", "metadata", "words"),
    [
        ("It is 0.416.", {}, "has 0.416"),
        ("It was 0.777.", {}, "not in the code and outputs of cells 3 to 6"),
        ("It will be 0.888.", {}, "has 0.888"),
        ("See R@30.", {}, "has @30"),
        ("The grades are `2 3 0`.", {}, "has 2 3 0"),
        ("The point is (2, 3).", {}, "has 2, 3"),
        ("The hits are at 1, 2 and 6.", {}, "has 1, 2 and 6"),
        ("It finds 2/6.", {}, "has 2/6"),
        ("Look at rank 2.", {}, "has rank 2"),
        ("Look at Ranking 7.", {}, "has Ranking 7"),
        ("Look at Ranking 1.", {}, "has Ranking 1"),
        ("Set `nprobe` = 6.", {}, "has nprobe = 6"),
        ("The top 9, and 9 more.", {"numbers": {"stated": ["top 9"]}}, "has 9 ("),
        ("So 444 / 2 = 222.", {}, "has 444"),
        ("So 3 / 4 = 0.57.", {}, "the left side is 0.75"),
        ("So 0.35 × 2 = 0.7.", {}, "has 0.35"),
        ("Text.", {"slide": {"title": "It is 0.52"}}, "slide.title has 0.52"),
        ("Text.", {"slide": {"notes": "It is 52%."}}, "slide.notes has 52%"),
        ("It is 0.42.", {"worksheet": {"text": "It is 0.25."}}, "not in its own cell"),
        ("Text.", {"numbers": {"stated": ["0.05"]}}, "no longer has"),
        ("It was 0.89.", recalling("far", "0.89"), "recalls 0.89, which cell 2 does not show"),
        ("It was 0.78.", recalling("gone", "0.78"), 'recalls from "gone"'),
        ("It was 0.78.", recalling("me", "0.78", name="me"), "one code cell or task"),
        ("It was 0.78.", recalling("far", "0.78", name="far"), "one code cell or task"),
        ("It has 6.", recalling("ranking-1-relevant", "6"), "fact ranking-1-relevant is [5]"),
        ("It gains 0.16.", {"numbers": {"worked": ["0.4167 - 0.25 = 0.16"]}}, "side is 0.1667"),
        ("It loses 0.53.", {"numbers": {"worked": ["0.777 - 0.25 = 0.53"]}}, "has 0.777"),
        ("It is 18.", {"numbers": {"worked": ["2 * 9 = 18"]}}, "has 9"),
        ("It was 0.78.", {"numbers": {"recalled": ["0.78"]}}, "a list for each source"),
        ("Below 0.05.", {"numbers": {"stated": [0.05]}}, "lists of strings"),
    ],
)
def test_a_number_without_evidence_is_reported(text, metadata, words):
    (problem,) = said_of(text, **metadata)
    assert problem.startswith("cell 5: ") and words in problem


def test_rebuilt_data_leaves_a_quoted_fact_out_of_step(monkeypatch):
    """A count is exact, although prose may round a number that a cell shows."""
    text, metadata = "It has 100 queries.", recalling("labelled-queries", "100")
    assert said_of(text, **metadata) == []
    monkeypatch.setattr(datasets, "model_labels", lambda judge: dict.fromkeys(range(101)))
    monkeypatch.setattr("tools.lesson_checks.declared.fact", fact.__wrapped__)
    (problem,) = said_of(text, **metadata)
    assert "recalls 100, but the fact labelled-queries is [101]" in problem


def test_every_fact_and_every_named_cell_is_recalled():
    used = set()
    for path in lesson_paths():
        declared = [cell.metadata.get("numbers", {}) for cell in read_lesson(path).cells]
        sources = {source for numbers in declared for source in numbers.get("recalled", {})}
        assert {numbers["name"] for numbers in declared if "name" in numbers} <= sources, path
        used |= sources
    assert set(FACTS) <= used


@pytest.mark.parametrize(("right", "reported"), [("A", []), ("B", [1])])
def test_only_the_right_option_of_a_prediction_needs_evidence(right, reported):
    question = "> **Predict.** How much?\n>\n> - **A.** About 0.25.\n> - **B.** About 0.75."
    answer = f"<details><summary>Answer</summary>\n\n**The answer is {right}.**\n\n</details>"
    shown = [new_output("stream", text="0.25")]
    cells = [
        new_markdown_cell("# 99 · Small\n\n*5 minutes*"),
        new_markdown_cell(question, metadata={"tags": ["predict"]}),
        new_code_cell("test()", outputs=shown, metadata={"tags": ["evidence"]}),
        new_markdown_cell(answer, metadata={"tags": ["reveal"]}),
    ]
    lesson = read(Path("99-small.ipynb"), new_notebook(cells=cells))
    assert [problem.place for problem in prose_problems(lesson, {})] == reported
