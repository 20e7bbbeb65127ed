"""Let code import what a browser lacks, as a lesson's first cell does. Only using it fails."""

import sys
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import NoReturn

from retrieval_course.site.browser import sketches

PACKAGES = ("faiss", "lib", "matplotlib", "pandas", "pyarrow", "retrieval_course", "retrieval_eval")


class NeedsNotebook(BaseException):
    """The checker does not catch it, since it says nothing about the learner's answer."""


class Absent:
    """Something from a missing module."""

    def __getattr__(self, name: str) -> "Absent":
        if name.startswith("__"):  # Python is asking what this can do.
            raise AttributeError(name)
        return self

    def __call__(self, *_: object, **__: object) -> NoReturn:
        raise NeedsNotebook


class _Finder(Loader):
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        is_ours = name.partition(".")[0] in PACKAGES
        return ModuleSpec(name, self, is_package=True) if is_ours else None

    def exec_module(self, module: ModuleType) -> None:
        is_plots = module.__name__ in ("lib.plots", "retrieval_eval.figures")
        vars(module)["__getattr__"] = sketches.find if is_plots else Absent().__getattr__


def install() -> None:
    """Stand in for each module of `PACKAGES` that nothing else finds, such as a moved one."""
    sys.meta_path.append(_Finder())
