"""The measurements that `tools.benchmark.lessons` takes inside a lesson's own kernel."""

import io
import sys
from collections.abc import Mapping
from itertools import cycle, islice
from statistics import median
from time import perf_counter
from typing import Any

import psutil
from matplotlib.figure import Figure

from lib.widgets.explorer import Explorer
from retrieval_course.prediction import Prediction

MOVES = 21


def peak_bytes() -> int:
    """The most memory this process has held."""
    if sys.platform == "win32":
        return int(psutil.Process().memory_info().peak_wset)
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


def move(control: Any) -> None:
    """Move a control one step, wrapping round at its end."""
    if control.has_trait("options"):
        control.index = (control.index + 1) % len(control.options)
    elif control.has_trait("step"):
        following = control.value + control.step
        control.value = following if following <= control.max else control.min
    else:
        control.value = not control.value


def draw_bare_figure(like: Figure) -> None:
    """Render one line to PNG, at another figure's size in pixels."""
    figure = Figure(figsize=(like.get_figwidth(), like.get_figheight()), dpi=like.dpi)
    figure.add_subplot().plot([0, 1])
    figure.savefig(io.BytesIO(), format="png")


def time_redraws(explorer: Explorer) -> tuple[float, float]:
    """Median seconds for a redraw and for a bare figure, taken in turns so noise hits both."""
    redraws, bare = [], []
    for control in islice(cycle(explorer.controls.values()), MOVES):
        shown = explorer.figure
        began = perf_counter()
        move(control)
        moved = perf_counter()
        if explorer.figure is not shown:
            draw_bare_figure(explorer.figure)
            redraws.append(moved - began)
            bare.append(perf_counter() - moved)
    return median(redraws), median(bare)


def measure(results: Mapping[int, object]) -> dict[str, Any]:
    """Peak memory so far, then the redraw times of the widgets among the cells' results."""
    peak = peak_bytes()
    redraws = {
        count: time_redraws(shown)
        for count, result in results.items()
        for shown in (result.evidence if isinstance(result, Prediction) else [result])
        if isinstance(shown, Explorer)
    }
    return {"peak": peak, "redraws": redraws}
