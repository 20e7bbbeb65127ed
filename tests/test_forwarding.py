"""Names that have left `lib` still work, in silence, and nothing of today's uses them."""

import json
import re
import subprocess
import sys
from importlib import import_module
from inspect import ismodule
from pathlib import Path

import pytest

import lib
from lib._released import MODULES, NAMES

pytestmark = pytest.mark.filterwarnings("error")
ROOT = Path(lib.__file__).parents[1]
MOVED = [(module, name, home) for module, names in NAMES.items() for name, home in names.items()]
OLD_NAMES = [*MODULES, *(f"{module}.{name}" for module, name, _ in MOVED)]
FOLDERS = ["lib", "retrieval_eval", "retrieval_course", "notebooks", "docs", "tools", "tests"]
# These are about past releases. The site must know an adapted lesson's old imports.
ABOUT_RELEASES = [
    "lib/_released.py",
    "retrieval_course/forget.py",
    "retrieval_course/site/sources.py",
    "tests/released/",
    "tests/retrieval_course/site/test_pages.py",
    "tests/test_forwarding.py",
    "tests/test_install.py",
]


def star_import(module):
    exec(f"from {module} import *", names := {})
    return names


@pytest.mark.parametrize(("module", "name", "home"), MOVED)
def test_a_name_that_moved_is_the_same_object(module, name, home):
    thing = getattr(import_module(home), name)
    assert getattr(import_module(module), name) is thing
    assert star_import(module)[name] is thing


@pytest.mark.parametrize(("old", "home"), MODULES.items())
def test_a_module_that_moved_holds_the_same_objects(old, home):
    offered, forwarded = star_import(home), star_import(old)
    assert len(offered) > 1 or hasattr(import_module(home), "__path__")
    # A module inside it, once imported by its old name, is a forwarder of its own.
    assert all(forwarded[name] is thing for name, thing in offered.items() if not ismodule(thing))
    with pytest.raises(AttributeError):
        _ = import_module(old).never_there


def test_the_old_ways_of_importing_work_in_a_new_program():
    script = """
import lib
assert lib.formats.read_run is lib.read_run and lib.evaluation.statistics.holm
import lib.formats.readers
from lib.evaluation import statistics
from lib.formats import read_qrels
from lib.plots.maps import graphs
from lib.widgets.indexes import budgets
import retrieval_eval, lib.statistics
assert graphs is lib.plots.graphs and budgets is retrieval_eval.widgets.budgets
assert read_qrels is lib.formats.readers.read_qrels is retrieval_eval.read_qrels
assert statistics.holm is lib.statistics.holm
"""
    subprocess.run([sys.executable, "-W", "error", "-c", script], check=True, cwd=ROOT)


def test_the_folders_that_a_pull_leaves_behind_hide_no_old_name(tmp_path):
    """Git does not remove a moved package's __pycache__, so its folder stays."""
    for name in ("course", "exercises", "formats", "reports"):
        (tmp_path / name / "__pycache__").mkdir(parents=True)
    script = f"""
import lib
lib.__path__.append({str(tmp_path)!r})
from lib.course.cli import main
from lib.exercises import check
from lib.formats import read_run
from lib.reports import gate
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=ROOT)


def old_names_in(text):
    """Those written in full, those imported, and those reached through an imported module."""
    used = set(re.findall(r"(?<![\w./])lib(?:\.\w+)+", text))
    for module, names in re.findall(r"from (lib[\w.]*) import (\([^)]*\)|[\w, ]+)", text):
        for name, alias in re.findall(r"(\w+)(?: as (\w+))?", names):
            used.add(f"{module}.{name}")
            inside = re.findall(rf"(?<![\w.]){alias or name}\.(\w+)", text)
            used.update(f"{module}.{name}.{attribute}" for attribute in inside)
    return {old for old in OLD_NAMES for name in used if f"{name}.".startswith(f"{old}.")}


@pytest.mark.parametrize(
    ("text", "old"),
    [
        ("import lib.formats.readers", "lib.formats"),
        ("from lib import (\n    evaluate,\n    read_run,\n)", "lib.read_run"),
        ("from lib.evaluation import statistics", "lib.evaluation.statistics"),
        ("from lib import plots, widgets as w\nw.judge(runs)", "lib.widgets.judge"),
        ("Call `lib.ann.tune`.", "lib.ann.tune"),
    ],
)
def test_every_way_of_using_an_old_name_is_seen(text, old):
    assert old_names_in(text) == {old}


def test_nothing_of_today_uses_an_old_name():
    paths = [ROOT / "README.md", *(p for folder in FOLDERS for p in (ROOT / folder).rglob("*.*"))]
    found = {}
    for path in paths:
        name = path.relative_to(ROOT).as_posix()
        is_ours = "/." not in name and not name.startswith(tuple(ABOUT_RELEASES))
        if is_ours and path.suffix in (".py", ".md", ".ipynb"):
            text = path.read_text("utf-8")
            if path.suffix == ".ipynb":
                text = "\n".join("".join(cell["source"]) for cell in json.loads(text)["cells"])
            found[name] = old_names_in(text)
    assert len(found) > 100
    assert {name: old for name, old in found.items() if old} == {}
