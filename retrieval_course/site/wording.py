"""Run a lesson in another language, for its labels, alt text and feedback. Nothing is drawn.

`frames.py` starts this in a process of its own, as it does `drawing.py`.
"""

import io
import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any
from unittest import mock

from lib import plots
from lib.widgets.explorer import Explorer
from retrieval_course.archives import zipped
from retrieval_course.site.drawing import recorded, run_cell


def _said(cell: dict[str, Any], names: dict[str, Any], limit: int) -> dict[str, Any]:
    with redirect_stdout(io.StringIO()) as printed:
        shown = run_cell(cell["source"], names)
    controls, alts = [], []
    for item in shown:
        if isinstance(item, Explorer) and cell["explore"]:
            controls.append(control := recorded(item, cell["source"], limit))
            control["states"] = [{k: s[k] for k in ("alt", "labels")} for s in control["states"]]
            alts.append(control["states"][0]["alt"])
        elif isinstance(item, Explorer | plots.Plot):
            alts.append((item.figure if isinstance(item, Explorer) else item).alt)
    feedback = [item["text/plain"] for item in shown if type(item) is dict and "text/plain" in item]
    return {"controls": controls, "alts": alts, "feedback": feedback, "printed": printed.getvalue()}


def main(path: str, index: str) -> None:
    """Read a job from standard input, and write what its cells say to a zip file's `index`."""
    job, names = json.load(sys.stdin), {"__name__": "__main__"}
    with mock.patch.object(plots.Plot, "png", return_value=b""):
        said = [_said(cell, names, job["limit"]) for cell in job["cells"]]
    Path(path).write_bytes(zipped({index: json.dumps(said).encode()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
