"""The settings of a Faiss sweep, by recall and latency."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from lib.plots.charts import use_log_x
from lib.plots.figure import Plot, add_chart, add_key, number
from lib.plots.style import FAINT, SHADE, Style, series_style, styled


@styled
def frontier(sweep: pd.DataFrame, title: str) -> Plot:
    """Every setting of a Faiss sweep, with a line along the best recall at each latency.

    >>> row = {"index": "Flat", "setting": "", "recall": 0.9, "p95_ms": 2}
    >>> frontier(pd.DataFrame([row]), "Tiny").alt
    'Tiny. Flat reaches recall 0.90, taking at most 2 ms.'
    """
    ranges = [
        f"{' '.join(name.split())} reaches recall {rows.recall.max():.2f}, "
        f"taking at most {number(rows.p95_ms.max())} ms."
        for name, rows in _by_index(sweep)
    ]
    plot = Plot(4.0, title, " ".join(ranges))
    axes = _draw_settings(plot, sweep, sweep.index)
    by_time = sweep.sort_values("p95_ms")
    best = by_time[~by_time.recall.cummax().duplicated()]
    axes.step(best.p95_ms, best.recall, where="post", color=FAINT, zorder=1, gid="frontier")
    return plot


@styled
def within_budgets(sweep: pd.DataFrame, recall: float, p95_ms: float, megabytes: float) -> Plot:
    """A Faiss sweep with the settings that meet all three budgets filled in, the rest hollow.

    >>> row = {"index": "IVF4,Flat", "setting": "nprobe=1", "recall": 0.9}
    >>> within_budgets(pd.DataFrame([row | {"p95_ms": 2, "megabytes": 5}]), 0.9, 1, 5).alt
    '0 of 1 settings survive. Budgets: recall 0.9, p95 1 ms, 5 MB.'
    """
    fits = (sweep.recall >= recall) & (sweep.p95_ms <= p95_ms) & (sweep.megabytes <= megabytes)
    survivors = sweep[fits].sort_values("p95_ms")
    title = f"{len(survivors)} of {len(sweep)} settings survive"
    if len(survivors):
        title += f"; fastest: {survivors['index'].iloc[0]} {survivors.setting.iloc[0]}"
    description = f"Budgets: recall {recall:g}, p95 {p95_ms:g} ms, {megabytes:g} MB."
    plot = Plot(4.0, title, description)
    axes = _draw_settings(plot, sweep, survivors.index)
    left, right = axes.get_xlim()
    axes.add_artist(Rectangle((left, recall), max(p95_ms - left, 0), 1, color=SHADE, zorder=0))
    axes.set_xlim(left, right)
    return plot


def _by_index(sweep: pd.DataFrame) -> list[tuple[str, pd.DataFrame]]:
    rescored = np.where(sweep.setting.str.contains("rescore=[1-9]"), "\n+ rescoring", "")
    return [
        (str(name), rows) for name, rows in sweep.groupby(sweep["index"] + rescored, sort=False)
    ]


def _draw_settings(plot: Plot, sweep: pd.DataFrame, filled: "pd.Index[int]") -> Axes:
    axes = add_chart(plot, "p95 latency in ms (log scale)", "ANN recall", key=1.6)
    for position, (name, rows) in enumerate(_by_index(sweep)):
        style: Style = series_style(position) | {"linestyle": "", "ms": 8}
        style["zorder"] = 9 - position  # Flat comes first, and must not be hidden
        chosen = rows.index.isin(filled)
        axes.plot(rows.p95_ms[~chosen], rows.recall[~chosen], mfc="none", alpha=0.55, **style)
        axes.plot(rows.p95_ms[chosen], rows.recall[chosen], label=name, **style)
    use_log_x(axes)
    axes.set_ylim(top=1.02)
    axes.grid(axis="y")
    add_key(axes, handletextpad=0.1)
    return axes
