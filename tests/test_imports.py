"""Imports run one way, from the top of this list to the bottom."""

import ast
from pathlib import Path

import lib

LAYERS = [
    "course",
    "exercises",
    "self_check",
    "widgets",
    "plots",
    "datasets",
    "evaluation",
    "formats",
    "ann",
    "metrics",
    "locations",
]
PACKAGE = Path(lib.__file__).parent


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "lib":
            for alias in node.names:
                name = f"{node.module}.{alias.name}".split(".")[1]
                yield name if name in LAYERS else getattr(lib, name).__module__.split(".")[1]


def test_no_part_of_lib_imports_one_above_it():
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for part in imported_parts(path):
            assert LAYERS.index(part) >= LAYERS.index(own), f"{path} imports {part}"
