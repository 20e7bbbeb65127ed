"""NOT PART OF THE COURSE. Names that earlier releases had in `lib`, forwarded to their homes.

Learners' copies of lessons and users' programs import them, so no entry is ever removed. Nothing
is loaded until it is asked for. This is the only file in `lib` that knows of the other packages.
"""

import sys
from functools import partial
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

# Each module takes the modules inside it along, unless they have an entry of their own.
MODULES = {
    "lib.ann.faiss_bench": "retrieval_eval.tuning.faiss_bench",
    "lib.ann.faiss_sweep": "retrieval_eval.tuning.faiss_sweep",
    "lib.ann.timing": "retrieval_eval.tuning.timing",
    "lib.ann.tuning": "retrieval_eval.tuning.budgets",
    "lib.ann.vector_files": "retrieval_eval.tuning.vector_files",
    "lib.course": "retrieval_course",
    "lib.evaluation.passages": "retrieval_eval.chunks",
    "lib.evaluation.statistics": "lib.statistics",
    "lib.exercises": "retrieval_course.exercises",
    "lib.exercises.checker": "retrieval_course.checker",
    "lib.formats": "retrieval_eval.formats",
    "lib.judging": "retrieval_eval.judging",
    "lib.plots.agreement": "retrieval_eval.figures.agreement",
    "lib.plots.passages": "retrieval_eval.figures.passages",
    "lib.plots.uncertainty": "retrieval_eval.figures.uncertainty",
    "lib.reports": "retrieval_eval.reports",
    "lib.self_check": "retrieval_course.self_check",
    "lib.stale": "retrieval_course.forget",
    "lib.widgets.judging": "retrieval_eval.widgets.judging",
    "lib.widgets.prediction": "retrieval_course.prediction",
    "lib.widgets.tuning": "retrieval_eval.widgets.tuning",
}


def _now_in(home: str, names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), home)


# For each package, the names that have left it, and the module that has them now.
NAMES = {
    "lib": _now_in("retrieval_eval", "read_qrels read_run write_results"),
    "lib.ann": _now_in("retrieval_eval.tuning", "FaissBench ivf_names load_vectors one_thread")
    | _now_in("retrieval_eval.tuning", "require_faiss settings_grid sweep")
    | _now_in("retrieval_eval.tuning", "time_queries timing_note tune"),
    "lib.evaluation": _now_in("retrieval_eval.chunks", "best_chunk_per_document evaluate_passages"),
    "lib.exercises": _now_in("retrieval_course.checker", "check progress"),
    "lib.plots": _now_in("retrieval_eval.figures", "context differences intervals judges resampled")
    | _now_in("retrieval_eval.figures", "frontier spans within_budgets")
    | _now_in("retrieval_course.illustrations.figures", "graph_search graphs quantised shortlist"),
    "lib.widgets": _now_in("retrieval_eval.widgets", "budgets judge query_browser")
    | _now_in("retrieval_course.illustrations.controls", "filtered_cells graph_search shortlist")
    | _now_in("retrieval_course.prediction", "predict"),
}


def find(module: str, name: str) -> object:
    """What `module.name` used to be."""
    moved, home = NAMES.get(module, {}), _home(module)
    if name in moved:
        return getattr(import_module(moved[name]), name)
    if f"{module}.{name}" in (*MODULES, "lib.evaluation"):  # `import lib` used to load these.
        return import_module(f"{module}.{name}")
    if home is None:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    if name == "__all__":
        there = vars(import_module(home))
        return [*moved, *there.get("__all__", (n for n in there if not n.startswith("_")))]
    return getattr(import_module(home), name)


def forward(module: str) -> None:
    """Let a package and its modules answer to the names that have left it, in `import *` too."""
    for name in list(sys.modules):
        if module in (name, name.rpartition(".")[0]):
            vars(sys.modules[name]).setdefault("__getattr__", partial(find, module))
    vars(sys.modules[module]).get("__all__", []).extend(NAMES.get(module, ()))


def read_untidy(table: object, name: str) -> Any:
    """`evaluate` has always taken any table that a reader takes, such as one with `qid`."""
    return import_module("retrieval_eval.formats.readers").check_for_evaluate(table, name)


def _home(module: str) -> str | None:
    old = max((old for old in MODULES if f"{module}.".startswith(f"{old}.")), key=len, default="")
    return MODULES[old] + module.removeprefix(old) if old else None


class _MovedModules(Loader):
    """Imports a module that has moved as an empty one, which forwards every name."""

    def find_spec(self, module: str, *_: object, **__: object) -> ModuleSpec | None:
        home = _home(module)
        return ModuleSpec(module, self, is_package=True) if home and find_spec(home) else None

    def exec_module(self, module: ModuleType) -> None:
        forward(module.__name__)


# It goes first, since after `git pull` an old folder of __pycache__ would pass for a package.
sys.meta_path.insert(0, _MovedModules())
