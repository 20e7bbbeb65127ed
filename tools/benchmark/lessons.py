"""Time each lesson and widget: `python -m tools.benchmark.lessons [NOTEBOOK...]`."""

import argparse
import json
import re
import time
from pathlib import Path
from statistics import median
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from retrieval_course.lessons import lesson_paths, read_lesson
from tools.refresh import execute

IMPORTS_ONLY = "import ipywidgets, matplotlib.figure, numpy, pandas, pyarrow"
BASELINE_RUNS = 3
LAST_CELL = f"""
import json, runpy, time
finished = time.time()
measure = runpy.run_path({str(Path(__file__).with_name("in_kernel.py"))!r})["measure"]
print(json.dumps(measure(dict(Out)) | {{"finished": finished}}))
"""


def run(cells: list[NotebookNode]) -> dict[str, Any]:
    """Run cells in a new kernel, whose start counts towards `seconds`."""
    notebook = new_notebook(cells=[*cells, new_code_cell(LAST_CELL)])
    began = time.time()
    executed = execute(notebook).cells
    result: dict[str, Any] = json.loads(
        "".join(out.get("text", "") for out in executed[-1].outputs)
    )
    result["seconds"] = result["finished"] - began
    sources = {str(cell.get("execution_count")): cell.source for cell in executed}
    result["redraws"] = [(widget_name(sources[n]), *pair) for n, pair in result["redraws"].items()]
    return result


def widget_name(source: str) -> str:
    """The function that an `explore` cell calls."""
    call = re.search(r"(?:widgets\.|controls\.|^(?=budgets|query_browser))(\w+)", source, re.M)
    return call[1] if call else source.splitlines()[-1]


def main() -> None:
    """Print both tables as Markdown."""
    parser = argparse.ArgumentParser(prog="python -m tools.benchmark.lessons", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: every lesson")
    paths = parser.parse_args().notebooks or lesson_paths()

    baselines = [run([new_code_cell(IMPORTS_ONLY)]) for _ in range(BASELINE_RUNS)]
    floor = median(result["seconds"] for result in baselines)
    print("| lesson | seconds | × imports only | peak MB |\n|---|--:|--:|--:|")
    print(f"| imports only | {floor:.1f} | 1.0 | {baselines[-1]['peak'] / 1e6:.0f} |")
    widget_rows = []
    for path in paths:
        result = run(read_lesson(path).cells)
        seconds, megabytes = result["seconds"], result["peak"] / 1e6
        print(f"| {path.stem} | {seconds:.1f} | {seconds / floor:.1f} | {megabytes:.0f} |")
        widget_rows += [
            f"| {path.name[:2]} | `{name}` | {1000 * redraw:.0f} | {1000 * bare:.0f} "
            f"| {redraw / bare:.2f} |"
            for name, redraw, bare in result["redraws"]
        ]
    print("\n| lesson | widget | redraw ms | bare figure ms | ratio |\n|---|---|--:|--:|--:|")
    print(*widget_rows, sep="\n")


if __name__ == "__main__":
    main()
