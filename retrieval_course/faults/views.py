"""A case's measurements as figures, and a control for choosing among them."""

from collections.abc import Callable, Iterable
from functools import cache, partial

import numpy as np
import pandas as pd

from lib import metrics, plots
from lib.language import _
from lib.plots.figure import add_chart
from lib.plots.style import FAINT, INK, series_style, styled
from lib.widgets.explorer import Explorer, menu
from retrieval_course.faults import signs
from retrieval_course.faults.cases import MENU_CASES, Case, fault_of, open_case

DEPTHS = [1, 2, 5, 10, 20, 50, 100]


def means(case: Case) -> plots.Plot:
    """MAP, NDCG@10 and R@100 on both days."""
    chosen: dict[str, signs.Metric] = {
        "MAP": signs.average_precision,
        "NDCG@10": signs.ndcg,
        "R@100": signs.recall_at(100),
    }
    values = {
        f"{name}, {day.lower()}": mean
        for name, metric in chosen.items()
        for day, mean in _by_day(case, metric).items()
    }
    title = f"{case.name}: three means"
    return _in_days_colours(plots.bars(pd.Series(values), title, "Mean over queries", digits=3))


def recall_by_depth(case: Case) -> plots.Plot:
    """Mean recall at each cut-off, on both days."""
    rows = [_by_day(case, signs.recall_at(k)) for k in DEPTHS]
    table = pd.DataFrame(rows, pd.Index(DEPTHS, name="Cut-off K"))
    return plots.lines(table, f"{case.name}: recall by cut-off", "Mean R@K", log_x=True)


def pr_curve(case: Case) -> plots.Plot:
    """The mean interpolated PR curve, on both days."""
    rows = [_by_day(case, partial(_precision_at, level)) for level in metrics.RECALL_LEVELS]
    table = pd.DataFrame(rows, pd.Index(metrics.RECALL_LEVELS, name="Recall level"))
    return plots.lines(table, f"{case.name}: the PR curve", "Mean interpolated precision")


def index_alone(case: Case) -> plots.Plot:
    """The index's ANN recall, on both days."""
    values = pd.Series(signs.ann_recalls(case), list(signs.days(case)))
    title = f"{case.name}: the index alone"
    return _in_days_colours(plots.bars(values, title, "Mean ANN Recall@10"))


@styled
def each_query(case: Case) -> plots.Plot:
    """A dot for each query: its AP today against its AP yesterday."""
    yesterday, today = signs.scores(case, signs.average_precision).round(9)
    rose, fell = np.sum(today > yesterday), np.sum(today < yesterday)
    title = f"{case.name}: AP rose for {rose} queries, and fell for {fell}"
    description = _(
        "Each query is a dot, with its AP yesterday across and its AP today up. "
        "{before} had an AP of 0 yesterday, and {after} have today."
    ).format(before=np.sum(yesterday == 0), after=np.sum(today == 0))
    plot = plots.Plot(4.4, title, description)
    axes = add_chart(plot, "AP yesterday", "AP today")
    axes.plot([0, 1], [0, 1], color=FAINT, linewidth=1.2, label="no change")
    axes.plot(yesterday, today, "o", color=INK, ms=5, mew=0, alpha=0.5, label="a query")
    axes.legend(loc="upper left")
    return plot


def hits_lost(case: Case) -> plots.Plot:
    """How many queries lost none of their hits, some of them, or all."""
    some, everything = signs.losses(case)
    counts = {"None": len(case.qrels) - some - everything, "Some": some, "All": everything}
    title = f"{case.name}: hits lost from the top 100"
    return plots.bars(pd.Series(counts), title, "Queries", digits=0)


def _in_days_colours(plot: plots.Plot) -> plots.Plot:
    """Bars that alternate between yesterday and today, coloured as their lines are."""
    for position, bar in enumerate(plot.axes[0].patches):
        bar.set_color(series_style(position % 2)["color"])
    return plot


def _by_day(case: Case, metric: signs.Metric) -> dict[str, float]:
    return dict(zip(signs.days(case), signs.scores(case, metric).mean(axis=1), strict=True))


def _precision_at(level: float, grades: list[int], judged: list[int]) -> float:
    return metrics.interpolated_precision(np.greater(grades, 0), len(judged), level)


def investigate(numbers: Iterable[int] = MENU_CASES) -> Explorer:
    """Choose one of these cases, and what to measure.

    >>> investigate([40]).figure.alt
    'Case 40: three means. ...'
    """
    numbers = list(numbers) if isinstance(numbers, Iterable) else [numbers]
    for number in numbers:
        fault_of(number)  # A bad number is refused now, and not when it is chosen.
    measurements: dict[str, Callable[[Case], plots.Plot]] = {
        _("MAP, NDCG and recall"): means,
        _("Recall by cut-off"): recall_by_depth,
        _("The PR curve"): pr_curve,
        _("ANN recall"): index_alone,
        _("AP of each query"): each_query,
        _("Hits lost by each query"): hits_lost,
    }
    opened = cache(open_case)
    return Explorer(
        lambda number, view: view(opened(number)),
        {
            "number": menu(_("Case"), numbers, 140),
            "view": menu(_("Measure"), measurements.items(), 290),
        },
    )
