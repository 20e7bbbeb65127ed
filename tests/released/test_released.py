"""What each release offered still works. Their folders, named by commit, are frozen."""

import inspect
import json
import shutil
from itertools import takewhile
from pathlib import Path
from pkgutil import resolve_name

import pytest
from lib.exercises.checker import find

from lib import evaluate, read_qrels, write_results
from retrieval_course import cli
from retrieval_course.lessons import has_tag, read_lesson
from tools.refresh import execute

HERE = Path(__file__).parent
# Each public name, with its parameters as they are written in a `def`; null if it is not called.
NAMES = [
    pytest.param(name, parameters, id=f"{path.parent.name}-{name}")
    for path in sorted(HERE.glob("*/names.json"))
    for name, parameters in json.loads(path.read_bytes()).items()
]
FILES = HERE / "7e89018/files"


def as_written(parameter):
    stars = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}.get(parameter.kind, "")
    if parameter.default is parameter.empty:
        return stars + parameter.name
    return f"{parameter.name}={getattr(parameter.default, '__name__', repr(parameter.default))}"


@pytest.mark.parametrize(("name", "released"), NAMES)
def test_a_public_name_takes_the_arguments_that_it_took(name, released):
    thing = resolve_name(name)
    if released is None:
        return
    now = [p for p in inspect.signature(thing).parameters.values() if p.name != "self"]
    by_place = list(takewhile(lambda written: not written.startswith("*"), released))
    placed = [p for p in now if p.kind is not p.KEYWORD_ONLY]
    assert [p.name for p in placed[: len(by_place)]] == [
        written.partition("=")[0] for written in by_place
    ]
    written = {as_written(p) for p in now}
    # A required argument may gain a default, but a default may not change.
    assert set(released) - {"*"} <= written | {p.name for p in now}
    assert {text for text in written if "=" not in text and "*" not in text} <= set(released)


@pytest.mark.parametrize(("release", "count"), [("7e89018", 60), ("7fe4918", 79)])
def test_every_exercise_name_is_still_marked(release, count):
    names = (HERE / release / "exercises.txt").read_text().split()
    assert len(names) == count
    assert [find(name).name for name in names] == names


@pytest.mark.parametrize(
    "path", sorted(HERE.glob("*/lessons/*.ipynb")), ids=lambda p: f"{p.parts[-3]}-{p.name[:2]}"
)
def test_a_learners_copy_runs_and_its_solutions_pass(path):
    # These 32 lessons would double a newcomer's wait, so they belong to the full run.
    pytest.importorskip("playwright", reason="past releases' lessons run with --all-groups")
    if path.name.startswith("09"):
        pytest.importorskip("faiss")
    for cell in execute(read_lesson(path)).cells:
        if has_tag(cell, "exercise"):
            said = [out.data.get("text/plain", "") for out in cell.outputs if "data" in out]
            assert any(text.startswith("✓ Correct") for text in said), (cell.source, said)


@pytest.mark.parametrize(
    "command",
    [
        "start DIR --no-launch --no-solutions",
        "handouts DIR --lessons 1 4 --only handouts workbook answer-key slides quizzes "
        "formula-sheet --paper letter --title T --course C --variants 2 --seed 3",
    ],
)
def test_the_commands_take_the_flags_that_they_took(command):
    assert cli.parser().parse_args(command.split()).folder == Path("DIR")


def test_a_judging_sheet_opens_whole():
    rows = read_qrels(FILES / "to-judge.xlsx").values.tolist()
    assert rows == [["q1", "042", 2], ["q1", "=a", 0], ["問2", "tài-liệu", 1]]


def test_a_results_file_is_still_recognised_as_holding_the_same_results(tmp_path):
    path = shutil.copy(FILES / "results.csv", tmp_path)
    write_results(
        evaluate({"=q": ["a"], "042": ["b"]}, {"=q": ["a"], "042": ["a", "b"]}, "RR"), path
    )
    assert Path(path).read_bytes() == (FILES / "results.csv").read_bytes()
