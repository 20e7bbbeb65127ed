"""How sure a difference between systems is."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lib.plots.figure import Plot, add_chart, is_narrow, shorten, text_width, wrap
from lib.plots.style import FAINT, INK, MISSED, MUTED, RELEVANT, styled
from lib.statistics import wins_ties_losses, without_rounding


@styled
def differences(values: ArrayLike, title: str, y: str) -> Plot:
    """One bar for each query's difference between two systems, sorted from win to loss.

    >>> differences([0.5, 0.4, 0, 0, -0.1, -0.2], "Mixed", y="B minus A").alt
    'Mixed. B minus A by query: 2 wins, 2 ties, 2 losses. The mean is +0.100.'
    """
    ordered = np.sort(without_rounding(values))[::-1]
    (wins, ties, losses), mean = wins_ties_losses(ordered), ordered.mean()
    counts = f"{wins} wins, {ties} ties, {losses} losses"
    plot = Plot(3.7, title, f"{y} by query: {counts}. The mean is {mean:+.3f}.")
    axes = add_chart(plot, "Queries, from the largest win to the largest loss", y, left=1.05)
    edges = np.arange(len(ordered) + 1)
    axes.stairs(ordered.clip(min=0), edges, fill=True, color=RELEVANT, gid="wins")
    axes.stairs(ordered.clip(max=0), edges, fill=True, color=MISSED, gid="losses")
    axes.axhline(0, color=MUTED, linewidth=1)
    summary = f"{counts}\nmean {mean:+.3f}"
    axes.text(0.98, 0.96, summary, ha="right", va="top", transform=axes.transAxes)
    reach = max(np.abs(ordered).max(), 0.01) * 1.05
    axes.set(xlim=(0, len(ordered)), ylim=(-reach, reach))
    return plot


@styled
def resampled(means: ArrayLike, title: str, x: str, *, outside: tuple[float, float]) -> Plot:
    """A histogram of resampled means, dark at and beyond the two bounds `outside`.

    >>> resampled([0, 1, 2, 3], "Tails", x="Mean", outside=(0, 3)).alt
    'Tails. 4 values of Mean, of which 50.0% lie at or beyond 0.000 and 3.000.'
    """
    values, (low, high) = np.asarray(means, dtype=float), outside
    beyond = (values <= low + 1e-12) | (values >= high - 1e-12)
    description = f"{len(values):,} values of {x}, of which {beyond.mean():.1%} lie at or beyond "
    plot = Plot(3.5, title, f"{description}{low:.3f} and {high:.3f}.")
    axes = add_chart(plot, x, "Count", left=0.95)
    # Bars end exactly at the bounds, and a value on a bound is drawn outside it.
    width = np.ptp(values) / 50 or 1
    if high - low >= width:
        width = (high - low) / round((high - low) / width)
    places = np.floor((values - low) / width + np.where(values <= low + 1e-12, -1e-6, 1e-6))
    for chosen, colour in ((beyond, INK), (~beyond, FAINT)):
        bars, counts = np.unique(places[chosen], return_counts=True)
        axes.bar(low + bars * width, counts, width, align="edge", color=colour)
    axes.margins(x=0.2 if is_narrow() else 0.1, y=0.15)
    for bound, side in ((low, "right"), (high, "left")):
        axes.axvline(bound, color=INK, linestyle="--", linewidth=1.4)
        place = axes.get_xaxis_transform()
        axes.text(bound, 0.93, f" {bound:.3f} ", ha=side, weight="bold", transform=place)
    return plot


@styled
def intervals(
    table: pd.DataFrame,
    title: str,
    x: str,
    *,
    zero: bool = False,
    x_range: tuple[float, float] | None = None,
    truth: float | None = None,
) -> Plot:
    """A dot with a whisker for each row of three columns: estimate, low and high.

    With `zero`, a line marks no difference, and an interval that includes it is hollow.
    `truth` marks the true value in a simulation.

    >>> intervals(pd.DataFrame([[0.5, 0.4, 0.6]], index=["Mine"]), "Wide", x="AP").alt
    'Wide. AP: Mine 0.500 (0.400 to 0.600).'
    """
    middle, low, high = table.to_numpy(dtype=float).T
    names = [shorten(name, 30) for name in table.index]
    rows = zip(names, middle, low, high, strict=True)
    listed = ", ".join(f"{name} {m:.3f} ({lo:.3f} to {hi:.3f})" for name, m, lo, hi in rows)
    crowded = len(table) > 10
    if crowded:
        listed = f"{len(table)} intervals, {(low > 0).sum()} above 0 and {(high < 0).sum()} below"
    plot = Plot(1.3 + min(0.42 * len(table), 2.9), title, f"{x}: {listed}.")
    names = [wrap(name, 1.65) for name in names]
    axes = add_chart(plot, x, left=0.4 if crowded else 0.4 + max(map(text_width, names)))
    at = np.arange(len(table))
    unsure = zero & (low <= 0) & (high >= 0)
    colours = np.where(zero & (high < 0), MISSED, RELEVANT if zero else INK)
    axes.hlines(at, low, high, colors=np.where(unsure, FAINT, colours).tolist(), linewidth=2)
    axes.scatter(middle, at, 45, np.where(unsure, "white", colours).tolist(), ec=INK, zorder=3)
    if truth is not None:
        axes.axvline(truth, color=INK, linewidth=1)
        axes.text(truth, -0.9, "true value", size=10)
    if zero:
        axes.axvline(0, color=INK, linestyle="--", linewidth=1.2)
    axes.set_yticks([] if crowded else at, [] if crowded else names)
    axes.set(xlim=x_range, ylim=(len(table) - 0.4, -0.6))
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.locator_params(axis="x", nbins=3 if is_narrow() else 7)
    axes.grid(axis="x")
    return plot
