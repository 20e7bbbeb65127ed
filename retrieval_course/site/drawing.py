"""Run a lesson, to record its controls and to draw its figures again for a phone.

`frames.py` starts this in a process of its own.
"""

import ast
import io
import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any
from unittest import mock
from zipfile import ZIP_STORED

from lib import plots
from lib.widgets.explorer import Explorer
from retrieval_course.archives import zipped
from retrieval_course.prediction import Prediction
from retrieval_course.site.pictures import as_frames, named
from retrieval_course.site.states import record
from retrieval_course.site.subsets import SUBSETS


def run_cell(source: str, names: dict[str, Any]) -> list[Any]:
    """Run a cell as a notebook does, and give all that it shows but text."""
    tree, shown = ast.parse(source), list[Any]()
    names["display"] = lambda *values, **_: shown.extend(values)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    with plots.narrow(), mock.patch("IPython.display.display", names["display"]):
        exec(compile(tree, "cell", "exec"), names)
        shown.append(eval(ast.unparse(last), names) if last else None)
    return [part for v in shown for part in (v.evidence if isinstance(v, Prediction) else [v])]


def _stored(pngs: list[bytes], pictures: dict[str, bytes]) -> list[str]:
    frames = as_frames(pngs)
    paths = [named("frames", frame, "webp") for frame in frames]
    pictures.update(zip(paths, frames, strict=True))
    return paths


def recorded(explorer: Explorer, source: str, limit: int) -> dict[str, Any]:
    """The record of a control that a cell's `source` made."""
    calls = [node.func for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    used = [ast.unparse(call).rpartition(".")[2] for call in calls]
    return record(explorer, next((SUBSETS[n] for n in used if n in SUBSETS), None), limit)


def _control(explorer: Explorer, source: str, limit: int, pictures: dict[str, bytes]) -> Any:
    control = recorded(explorer, source, limit)
    for kind in ("picture", "narrow"):
        paths = _stored([state[kind] for state in control["states"]], pictures)
        for state, path in zip(control["states"], paths, strict=True):
            state[kind] = path
    return control


def main(path: str, index: str) -> None:
    """Read a job from standard input, and write its pictures and its `index` to a zip file."""
    job, drawn = json.load(sys.stdin), []
    names: dict[str, Any] = {"__name__": "__main__"}
    pictures: dict[str, bytes] = {}

    for place, cell in enumerate(job["cells"]):
        try:
            with redirect_stdout(io.StringIO()) as printed:
                shown = run_cell(cell["source"], names)
        except Exception:
            if any(later["explore"] for later in job["cells"][place:]):
                raise
            break  # An author's cell may need a file of theirs. The stored figures will do.
        explorers = [item for item in shown if isinstance(item, Explorer) and cell["explore"]]
        controls = [_control(each, cell["source"], job["limit"], pictures) for each in explorers]
        figures = [item for item in shown if isinstance(item, plots.Plot)]
        narrow = {plot.alt: _stored([plot.png(quick=True)], pictures)[0] for plot in figures}
        drawn.append({"controls": controls, "narrow": narrow, "printed": printed.getvalue()})
    Path(path).write_bytes(zipped(pictures | {index: json.dumps(drawn).encode()}, ZIP_STORED))


if __name__ == "__main__":
    main(*sys.argv[1:])
