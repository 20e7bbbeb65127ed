"""Imports run one way, from the top of this list to the bottom."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import lib

LAYERS = [
    "retrieval_course",
    "retrieval_eval.widgets",
    "retrieval_eval.reports",
    "retrieval_eval.figures",
    "retrieval_eval.tuning",
    "retrieval_eval.judging",
    "retrieval_eval",
    "lib.widgets",
    "lib.plots",
    "lib.datasets",
    "lib.evaluation",
    "lib.statistics",
    "lib.ann",
    "lib.metrics",
    "lib.language",
    "lib.locations",
]
ROOT = Path(lib.__file__).parents[1]


def layer_of(name):
    """The place in LAYERS of a module or of a name in one; None if it is not ours."""
    package, _, rest = name.partition(".")
    if package == "lib" and rest in lib.__all__:
        name = getattr(lib, rest).__module__
    return next((i for i, layer in enumerate(LAYERS) if f"{name}.".startswith(f"{layer}.")), None)


def imported_names(source, package):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Call) and "import" in ast.unparse(node.func):
            yield from (a.value for a in node.args[:1] if isinstance(a, ast.Constant))


def wrong_way(source, package):
    layers = {name: layer_of(name) for name in imported_names(source, package)}
    return [name for name, i in layers.items() if i is not None and i < layer_of(package)]


def test_nothing_imports_from_above():
    found = []
    paths = {*ROOT.glob("lib/**/*.py"), *ROOT.glob("retrieval_eval/**/*.py")}
    for path in paths - {ROOT / "lib/__init__.py", ROOT / "lib/_released.py"}:
        package = ".".join(path.relative_to(ROOT).with_suffix("").parts[:2])
        found += [(path.name, name) for name in wrong_way(path.read_bytes(), package)]
    assert found == []


@pytest.mark.parametrize(
    "statement",
    [
        "import lib.plots",
        "import numpy, lib.plots.style as style",
        "from lib import plots",
        "from lib import evaluate",
        "from ..plots import Plot",
        "def later(): from retrieval_course import cli",
        "import_module('lib.plots')",
    ],
)
def test_every_way_of_importing_is_seen(statement):
    assert wrong_way(statement, "lib.metrics")


def test_scoring_loads_no_plotting_or_notebook_code():
    script = "import sys, lib.ann, lib.evaluation, retrieval_eval.formats; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, check=True, cwd=ROOT
    )
    assert not {b"matplotlib", b"IPython", b"ipywidgets", b"jupyter_core", b"faiss"} & set(
        loaded.stdout.split()
    )


def test_the_formulas_need_numpy_alone_and_scoring_needs_no_reader():
    script = """
import sys
before = set(sys.modules)
import lib.metrics, lib.ann, lib.statistics
packages = {name.partition(".")[0] for name in set(sys.modules) - before}
packages -= sys.stdlib_module_names
# Compiled parts of numpy register modules that have no file.
ours = {name for name in packages if hasattr(sys.modules[name], "__file__")}
assert ours == {"lib", "numpy"}, ours

import pandas as pd
tidy = pd.DataFrame({"query_id": [1], "doc_id": ["a"], "score": [0.5]})
lib.compare({1: ["a"]}, {"tidy": tidy, "scores": {1: {"a": 2}}, "pairs": {1: [("a", 2)]}}, "RR")
assert "retrieval_eval" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=ROOT)
