"""Everyday charts of a table: lines, bars and histograms."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator
from numpy.typing import ArrayLike

from lib.language import _
from lib.plots.figure import Plot, add_chart, add_key, is_narrow, number, shorten, text_width, wrap
from lib.plots.style import BACKING, FAINT, INK, MUTED, Style, series_style, styled

MAX_MARKERS = 25


@styled
def lines(
    table: pd.DataFrame,
    title: str,
    y: str,
    *,
    log_x: bool = False,
    y_range: tuple[float | None, float | None] = (0, 1.03),
    marks: Mapping[str, float] | None = None,
) -> Plot:
    """A line for each column against the index.

    `marks` adds named horizontal reference lines.

    >>> table = pd.DataFrame({"Mine": [0.2, 0.9]}, index=pd.Index([1, 5], name="K"))
    >>> lines(table, "It rises", y="Recall").alt
    'It rises. Recall against K. Mine goes from 0.20 at 1 to 0.90 at 5.'
    """
    x = str(table.index.name or "")
    series = [(name, column.dropna()) for name, column in table.items()]
    for name in (name for name, values in series if values.empty):
        raise ValueError(f"the column {name!r} has no numbers to draw")
    labels = [shorten(name, 24, tail=6) for name in table]
    words = [
        _("{name} goes from {first} at {start} to {last} at {end}.").format(
            name=name,
            first=number(s.iloc[0]),
            start=number(s.index[0]),
            last=number(s.iloc[-1]),
            end=number(s.index[-1]),
        )
        for name, s in series
    ]
    plot = Plot(3.9, title, " ".join([_("{y} against {x}.").format(y=y, x=x), *words]))
    named, room_for_names = len(series) > 1, 0.6 + max(map(text_width, labels))
    axes = add_chart(plot, x, y, left=0.95, key=named * room_for_names)
    drawn = []
    for position, (_name, values) in enumerate(series):
        style = series_style(position)
        if len(values) > MAX_MARKERS:
            style["marker"] = ""
        drawn += axes.plot(values.index, values, label=labels[position], **style)
    if log_x:
        use_log_x(axes)
        if len(table) <= 10:
            axes.set_xticks(table.index[:: 2 if is_narrow() and len(table) > 7 else 1])
    elif table.index.dtype.kind == "i":
        ticks = 5 if is_narrow() else 10
        axes.xaxis.set_major_locator(MaxNLocator(ticks, integer=True, steps=[1, 2, 5, 10]))
    for name, level in (marks or {}).items():
        axes.axhline(level, color=MUTED, linewidth=1, linestyle=":")
        place = axes.get_yaxis_transform()
        axes.annotate(name, (1, level), (0, 4), place, "offset points", ha="right", color=MUTED)
    axes.set_ylim(*y_range)
    axes.grid(axis="y")
    if named:
        _name_lines(axes, drawn)
    return plot


def use_log_x(axes: Axes) -> None:
    """A logarithmic x axis labelled 1, 10, 100 and not in powers."""
    axes.set_xscale("log")
    low, high = axes.get_xlim()
    fine, coarse = ((1, 3), (1,)) if is_narrow() else ((1, 2, 5), (1, 3))
    axes.xaxis.set_major_locator(LogLocator(subs=fine if high / low < 200 else coarse))
    axes.xaxis.set_major_formatter("{x:,.10g}")
    axes.xaxis.set_minor_locator(NullLocator())


def _name_lines(axes: Axes, drawn: list[Line2D]) -> None:
    """Name each line at its end; where ends crowd together, use a key that shows the dashes."""
    ends = np.array([line.get_xydata()[-1] for line in drawn])  # type: ignore[index]
    low, high = axes.get_ylim()
    crowded = np.diff(np.sort(ends[:, 1])).min() < 0.065 * (high - low)
    if crowded or np.ptp(ends[:, 0]) > 0 or is_narrow():
        by_height = [drawn[i] for i in np.argsort(-ends[:, 1].round(9), kind="stable")]
        add_key(axes, by_height, [line.get_label() for line in by_height])
        return
    beside: Style = {"va": "center", "transform": axes.get_yaxis_transform()}
    for line, height in zip(drawn, ends[:, 1], strict=True):
        axes.text(1.01, height, str(line.get_label()), color=line.get_color(), **beside)


@styled
def bars(values: "pd.Series[Any]", title: str, x: str, *, digits: int = 2) -> Plot:
    """A labelled horizontal bar for each value.

    >>> bars(pd.Series({"Mine": 0.5}), "One bar", x="AP").alt
    'One bar. AP: Mine 0.50.'
    """
    names = [wrap(shorten(name, 34, tail=6), 1.65) for name in values.index]
    labels = [f"{value:,.{digits}f}" for value in values]
    listed = ", ".join(f"{name} {label}" for name, label in zip(values.index, labels, strict=True))
    plot = Plot(1.25 + 0.4 * len(values), title, f"{x}: {listed}.")
    axes = add_chart(plot, x, left=0.4 + max(map(text_width, names)))
    drawn = axes.barh(range(len(values)), values.to_numpy(), height=0.62, color=MUTED)
    axes.bar_label(drawn, labels, padding=4)
    axes.set_yticks(range(len(values)), names)
    axes.tick_params(axis="y", length=0, pad=7)
    axes.invert_yaxis()
    axes.margins(x=(0.13 if values.min() >= 0 else 0.2) * (2.5 if is_narrow() else 1))
    return plot


@styled
def histogram(scores: ArrayLike, title: str, x: str) -> Plot:
    """How many queries have each score from 0 to 1, to the nearest tenth, with the mean marked.

    >>> histogram([0, 1, 1, 1], "Mostly perfect", x="Recall").alt
    'Mostly perfect. Queries by Recall: 1 at 0, 3 at 1. The mean is 0.75.'
    """
    values = np.asarray(scores, dtype=float)
    if not len(values) or not ((values >= 0) & (values <= 1 + 1e-9)).all():
        raise ValueError("a histogram needs one or more scores, each between 0 and 1")
    counts = np.bincount(np.floor(values * 10 + 0.5 + 1e-9).astype(int), minlength=11)
    tenths, mean = np.arange(11) / 10, float(values.mean())
    listed = ", ".join(
        _("{count} at {score:g}").format(count=count, score=score)
        for score, count in zip(tenths, counts, strict=True)
        if count
    )
    description = _("Queries by {x}: {listed}. The mean is {mean:.2f}.")
    plot = Plot(3.5, title, description.format(x=x, listed=listed, mean=mean))
    axes = add_chart(plot, x, "Queries")
    drawn = axes.bar(tenths, counts, width=0.085, color=FAINT)
    axes.bar_label(drawn, [str(n or "") for n in counts], padding=3, size=10, bbox=BACKING)
    axes.axvline(mean, color=INK, linestyle="--", linewidth=1.6, gid="mean")
    side = "right" if mean > 0.5 else "left"
    axes.text(mean, counts.max() * 1.16, f" mean {mean:.2f} ", ha=side, weight="bold")
    axes.set(xticks=tenths[:: 2 if is_narrow() else 1], ylim=(0, counts.max() * 1.26))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    return plot
