"""A ranking's tiles above a chart that shares their ranks."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from lib import metrics
from lib.language import _
from lib.plots.figure import TITLE_HEIGHT, Plot, add_chart, add_key, add_page, is_narrow, page_width
from lib.plots.style import (
    BACKING,
    INK,
    MISSED,
    MUTED,
    RELEVANT,
    grade_colours,
    series_style,
    styled,
)
from lib.plots.tiles import MAX_STEP, describe, draw_ranking


def _under_tiles(
    plot: Plot,
    grades: Sequence[float],
    y: str,
    *,
    k: int | None = None,
    missed: Sequence[float] = (),
    graded: bool = False,
) -> Axes:
    """Draw the tiles, and return axes in which x = rank lies under that rank's tile."""
    if len(grades) == 0:
        raise ValueError("the ranking is empty, so there is nothing to draw")
    places = len(grades) + (len(missed) + 0.5 if missed else 0)
    left, key = (0.75, 0.1) if is_narrow() else (0.95, 2.05 if graded else 1.45)
    room = page_width.get() - left
    step = min(1 if graded else MAX_STEP, (room - key) / places)
    page = add_page(plot)
    page.text(0.15, TITLE_HEIGHT + 0.14, "rank", size=10, color=MUTED)
    page.text(0.15, TITLE_HEIGHT + 0.52, "grade" if graded else "", size=10, color=MUTED)
    draw_ranking(page, grades, left, TITLE_HEIGHT, step, k=k, missed=missed, graded=graded)
    top = TITLE_HEIGHT + min(step, MAX_STEP) + (0.62 if k else 0.4)
    axes = add_chart(plot, y=y, left=left, right=room - places * step, top=top, bottom=0.2)
    axes.set(xlim=(0.5, places + 0.5), xticks=[])
    return axes


@styled
def at_each_rank(
    hits: Sequence[int], n_relevant: int, *, k: int | None = None, precision: bool = True
) -> Plot:
    """Recall, and precision unless turned off, at every cut-off; the values at `k` are ringed.

    >>> at_each_rank([1, 0], n_relevant=4, k=2).alt
    'P@2 = 1/2 = 0.50        R@2 = 1/4 = 0.25. A list of 2, hits at rank 1; 3 missed. ...'
    """
    recalls, precisions = metrics.pr_points(hits, n_relevant)
    curves = {"Recall": recalls, "Precision": precisions} if precision else {"Recall": recalls}
    title = f"{' and '.join(curves).capitalize()} at each rank (R = {n_relevant})"
    if k is not None:
        recall, found = metrics.recall(hits, n_relevant, k), np.count_nonzero(hits[:k])
        share = f"{found}/{n_relevant} = {recall:.2f}"
        title = f"Recall@{k} = {share}"
        if precision:
            title = f"P@{k} = {found}/{k} = {metrics.precision(hits, k):.2f}        R@{k} = {share}"
    missed = [1] * (n_relevant - np.count_nonzero(hits))
    words = [
        _("{name} goes from {first:.2f} to {last:.2f}.").format(name=name, first=v[0], last=v[-1])
        for name, v in curves.items()
        if v.size
    ]
    plot = Plot(4.1, title, " ".join([f"{describe(hits, missed).capitalize()}.", *words]))
    axes = _under_tiles(plot, hits, "Value at K", k=k, missed=missed)
    ranks = np.arange(1, len(hits) + 1)
    for position, (name, values) in enumerate(curves.items()):
        style = series_style(position)
        axes.plot(ranks, values, label=name, clip_on=False, **style)
        if k is not None and k <= len(hits):
            axes.plot(k, values[k - 1], "o", ms=15, mfc="none", mec=style["color"], clip_on=False)
    axes.set(ylim=(0, 1.05), yticks=[0, 0.5, 1])
    axes.grid(axis="y")
    add_key(axes)
    return plot


@styled
def ap_terms(hits: Sequence[int], n_relevant: int) -> Plot:
    """A bar for the precision at each hit, a zero for each miss, and AP as their mean.

    >>> ap_terms([1, 0, 0, 1], n_relevant=3).alt
    'AP = (1.00 + 0.50 + 0) / 3 = 0.500. A list of 4, hits at rank 1, 4; 1 missed. ...'
    """
    terms, ap = metrics.precision_at_hits(hits), metrics.average_precision(hits, n_relevant)
    missed = [1] * (n_relevant - len(terms))
    labels = [f"{term:.2f}" for term in terms]
    title = f"AP = ({' + '.join(labels + ['0'] * len(missed))}) / {n_relevant} = {ap:.3f}"
    description = _("{ranking}. A bar shows the precision at each hit.")
    plot = Plot(3.9, title, description.format(ranking=describe(hits, missed).capitalize()))
    axes = _under_tiles(plot, hits, "Precision at the hit", missed=missed)
    drawn = axes.bar(np.flatnonzero(hits) + 1, terms, width=0.7, color=RELEVANT)
    axes.bar_label(drawn, labels, padding=3, size=10.5, bbox=BACKING, rotation=90 * is_narrow())
    for place in range(len(missed)):
        axes.text(len(hits) + 1.5 + place, 0.03, "0", color=MISSED, weight="bold", ha="center")
    name = f"AP {ap:.3f}"
    axes.axhline(ap, color=INK, linestyle="--", linewidth=1.5, gid="mean", label=name)
    if is_narrow():
        add_key(axes)
    else:
        axes.text(1.01, ap, name, va="center", transform=axes.get_yaxis_transform())
    axes.set(ylim=(0, 1.24 if is_narrow() else 1.12), yticks=[0, 0.5, 1])
    return plot


@styled
def discounted_gains(
    grades: Sequence[float],
    judged: Sequence[float] | None = None,
    *,
    gain: str = "linear",
    discount: str = "log2",
) -> Plot:
    """Each result's gain as an outline, filled to what the discount leaves.

    Given `judged`, the ideal ranking's bars stand beside them and the title shows NDCG.

    >>> discounted_gains([0, 0, 2], judged=[2]).alt
    'NDCG = DCG / ideal DCG = 1.000 / 2.000 = 0.500. Grades 0 0 2. Discounted: 0, 0, 1.'
    """
    n = len(grades)
    worth, kept = metrics.gains(grades, gain), metrics.discounts(n, discount)
    discounted = worth * kept
    total = metrics.dcg(grades, gain=gain, discount=discount)
    labels = [f"{round(value, 3):g}" for value in discounted]
    title = f"DCG = {' + '.join(labels)} = {total:.3f}"
    if judged is not None:
        ideal = metrics.ideal_ranking(judged)[:n]
        best = metrics.dcg(ideal, gain=gain, discount=discount)
        score = metrics.ndcg(grades, judged, n, gain=gain, discount=discount)
        title = f"NDCG = DCG / ideal DCG = {total:.3f} / {best:.3f} = {score:.3f}"
    description = _("{ranking}. Discounted: {gains}.").format(
        ranking=describe(grades, graded=True).capitalize(), gains=", ".join(labels)
    )
    plot = Plot(4.0, title, description)
    axes = _under_tiles(plot, grades, "Gain", graded=True)
    ranks = np.arange(1, n + 1)
    width, shift = (0.6, 0.0) if judged is None else (0.52, -0.13)
    fills = [grade_colours(grade, graded=True)[0] for grade in grades]
    filled = axes.bar(ranks + shift, discounted, width, color=fills, gid="discounted")
    whole = axes.bar(ranks + shift, worth, width, fill=False, edgecolor=MUTED, linestyle=":")
    for rank, value, label in zip(ranks, discounted, labels, strict=True):
        axes.annotate(
            label, (rank + shift, value), (0, 3), textcoords="offset points", ha="center", size=10
        )
    key = {"full gain": whole[0], "after discount": filled[int(worth.argmax())]}
    if judged is not None and len(ideal):
        ideal_bars = metrics.gains(ideal, gain) * kept[: len(ideal)]
        at = ranks[: len(ideal)] + 0.28
        name = "ideal ranking:\n" + " ".join(f"{grade:g}" for grade in ideal)
        key[name] = axes.bar(at, ideal_bars, 0.22, fill=False, hatch="////")[0]
    add_key(axes, key.values(), key.keys())
    axes.set_ylim(0, max(axes.get_ylim()[1], 1) * 1.08)
    axes.locator_params(axis="y", integer=True, nbins=4)
    return plot
