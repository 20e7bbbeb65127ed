"""Precision against recall."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from lib import metrics
from lib.language import N_, _
from lib.plots.figure import Plot, add_chart, add_key, is_narrow, shorten
from lib.plots.style import FAINT, INK, MISSED, MUTED, RELEVANT, SHADE, Style, series_style, styled


def _unit_square(plot: Plot, key: float = 1.8) -> Axes:
    axes = add_chart(plot, "Recall", "Precision", key=key)
    axes.set(xlim=(0, 1.02), ylim=(0, 1.12))
    axes.tick_params(axis="y", pad=6)
    return axes


def _draw_sawtooth(axes: Axes, hits: Sequence[int], n_relevant: int, numbered: bool) -> None:
    recalls, precisions = metrics.pr_points(hits, n_relevant)
    is_hit = np.array(hits, dtype=bool)
    axes.plot(recalls, precisions, color=MUTED, linewidth=1.2, gid="sawtooth")
    filled: Style = {"mfc": RELEVANT, "mec": RELEVANT, "ms": 8, "zorder": 4}
    hollow: Style = {"mfc": "white", "mec": MUTED, "ms": 8, "zorder": 3}
    for chosen, name, dots in ((is_hit, "hit", filled), (~is_hit, "not relevant", hollow)):
        axes.plot(recalls[chosen], precisions[chosen], "o", label=name, clip_on=False, **dots)
    for rank in range(len(hits)) if numbered else np.flatnonzero(is_hit):
        offset = (0, 13) if is_hit[rank] else (-12, -6)
        if not numbered and precisions[rank] < precisions[rank:].max():
            offset = (0, -17)  # the staircase passes above this hit
        point = (recalls[rank], precisions[rank])
        axes.annotate(str(rank + 1), point, offset, textcoords="offset points", ha="center")


def _in_words(points: Iterable[Sequence[float]]) -> str:
    listed = ", ".join(f"({r:.2f}, {p:.2f})" for r, p in points)
    listed = listed or _("no points yet")
    return _("Recall and precision by rank: {listed}.").format(listed=listed)


@styled
def pr_sketch(points: Sequence[Sequence[float]], title: str) -> Plot:
    """Squared paper, with any (recall, precision) points joined and numbered in order.

    >>> pr_sketch([], "Blank").alt
    'Blank. Recall and precision by rank: no points yet.'
    """
    plot = Plot(4.0, title, _in_words(points))
    axes = _unit_square(plot)
    axes.set(xticks=metrics.RECALL_LEVELS, yticks=metrics.RECALL_LEVELS)
    axes.grid(color=FAINT)
    axes.tick_params(axis="x", labelrotation=90 * is_narrow())
    axes.plot(*np.reshape(points, (-1, 2)).T, "o-", color=INK, clip_on=False, gid="sketch")
    for rank, (recall, precision) in enumerate(points, start=1):
        axes.annotate(str(rank), (recall, precision), (5, 7), textcoords="offset points")
    return plot


@styled
def sawtooth(hits: Sequence[int], n_relevant: int, title: str) -> Plot:
    """One ranking's recall and precision after each result, numbered by rank.

    >>> sawtooth([1, 0], 2, "Tiny").alt
    'Tiny. Recall and precision by rank: (0.50, 1.00), (0.50, 0.50).'
    """
    plot = Plot(4.0, title, _in_words(zip(*metrics.pr_points(hits, n_relevant), strict=True)))
    axes = _unit_square(plot)
    _draw_sawtooth(axes, hits, n_relevant, numbered=True)
    add_key(axes)
    return plot


@styled
def interpolation(
    hits: Sequence[int], n_relevant: int, level: float | None = None, title: str = ""
) -> Plot:
    """The interpolated staircase over the sawtooth, with each hit numbered by its rank.

    It shows the eleven points under your `title`, or where one `level` gets its value.

    >>> interpolation([1, 0, 0, 1, 1], 3, level=0.5).alt
    'At recall 0.50 or more, the best precision is 0.60 (rank 5). ...'
    """
    recalls, precisions = metrics.pr_points(hits, n_relevant)
    edges = np.arange(n_relevant + 1) / n_relevant
    steps = [metrics.interpolated_precision(hits, n_relevant, edge) for edge in edges]
    if level is not None:
        best = metrics.interpolated_precision(hits, n_relevant, level)
        sources = np.flatnonzero((recalls >= level - 1e-9) & (precisions == best))
        title = N_("No rank reaches recall {level:.2f}, so its precision is 0", level=level)
        if len(sources):
            title = N_(
                "At recall {level:.2f} or more, the best precision is {best:.2f} (rank {rank})",
                level=level,
                best=best,
                rank=sources[0] + 1,
            )
    listed = ", ".join(
        _("{precision:.2f} up to {recall:.2f}").format(precision=precision, recall=recall)
        for recall, precision in zip(edges[1:], steps[1:], strict=True)
    )
    plot = Plot(4.0, title, _("Interpolated precision by recall: {listed}.").format(listed=listed))
    axes = _unit_square(plot)
    _draw_sawtooth(axes, hits, n_relevant, numbered=False)
    axes.step(edges, steps, where="pre", color=INK, linewidth=2.4, label="interpolated")
    diamond: Style = {"marker": "D", "color": INK, "linestyle": "", "clip_on": False}
    if level is None:
        points = metrics.eleven_points(hits, n_relevant)
        axes.plot(
            metrics.RECALL_LEVELS, points, label="eleven points", ms=11, mfc="white", **diamond
        )
    else:
        axes.axvspan(level, 1.02, color=SHADE, label="where to look", zorder=0)
        axes.plot(level, best, label="this level", ms=9, zorder=5, **diamond)
        ring: Style = {"ms": 18, "mfc": "none", "mec": INK, "clip_on": False, "label": "its source"}
        axes.plot(recalls[sources[:1]], precisions[sources[:1]], "o", **ring)
    add_key(axes)
    return plot


@styled
def pr_curves(rankings: Mapping[str, Sequence[int]], n_relevant: int, title: str) -> Plot:
    """The raw curves of several long rankings for one query, marked at half recall.

    >>> pr_curves({"Mine": [1, 0, 1]}, 2, "Tiny").alt
    'Tiny. Precision at half recall and at the last hit: Mine 1.00 and 0.67.'
    """
    terms = {name: metrics.precision_at_hits(hits) for name, hits in rankings.items()}
    half = (n_relevant - 1) // 2
    at_half = {name: t[half] if half < len(t) else 0 for name, t in terms.items()}
    listed = ", ".join(
        _("{name} {half:.2f} and {last:.2f}").format(
            name=name, half=at_half[name], last=t[-1] if len(t) else 0
        )
        for name, t in terms.items()
    )
    description = _("Precision at half recall and at the last hit: {listed}.")
    plot = Plot(4.0, title, description.format(listed=listed))
    axes, key = _unit_square(plot, key=0.1), {}
    for position, (name, hits) in enumerate(rankings.items()):
        colour = series_style(position)["color"]
        axes.plot(*metrics.pr_points(hits, n_relevant), label=name, color=colour, linewidth=1.7)
        height = at_half[name]
        label = f"{shorten(name, 22, tail=6)}: P = {height:.2f}"
        key[label] = axes.plot(0.5, height, "o", color=colour)[0]
        if not is_narrow():
            axes.text(0.52, height + 0.03, label, color=colour, weight="bold")
    if is_narrow():
        add_key(axes, key.values(), key.keys())
    axes.axvline(0.5, color=MUTED, linestyle=":", linewidth=1)
    return plot


@styled
def pr_area(hits: Sequence[int], n_relevant: int, title: str, *, trapezoids: bool = False) -> Plot:
    """A rectangle 1/R wide under each hit, whose areas add up to AP.

    `trapezoids` adds the straight lines that a general-purpose area routine would draw between
    the hits, starting from precision 1 at recall 0.

    >>> pr_area([0, 1], 2, "Tiny").alt
    'Tiny. Rectangles 1/2 wide with heights 0.50 cover an area of 0.250.'
    """
    terms, width = metrics.precision_at_hits(hits), 1 / n_relevant
    heights = ", ".join(f"{term:.2f}" for term in terms)
    area = metrics.average_precision(hits, n_relevant)
    description = _(
        "Rectangles 1/{n_relevant} wide with heights {heights} cover an area of {area:.3f}."
    ).format(n_relevant=n_relevant, heights=heights, area=area)
    plot = Plot(4.0, title, description)
    axes = _unit_square(plot)
    edges = np.arange(len(terms) + 1) * width
    axes.bar(edges[:-1], terms, width, align="edge", fc=SHADE, ec=RELEVANT, label="rectangles")
    axes.plot(edges[1:], terms, "o", color=RELEVANT, ms=8, label="hit", zorder=4)
    if trapezoids:
        line = np.r_[1, terms]
        axes.plot(edges, line, color=INK, linestyle="--", label="straight lines")
        for i in np.flatnonzero(line[:-1] > terms):
            corners = ([edges[i], edges[i], edges[i + 1]], [terms[i], line[i], terms[i]])
            axes.fill(*corners, fill=False, hatch="///", color=MUTED, lw=0, gid="unearned")
        plot.alt += " " + _("Straight lines from precision 1 enclose extra, hatched triangles.")
    if len(terms) < n_relevant:
        axes.plot([edges[-1], 1], [0, 0], color=MISSED, lw=5, ls=":", label="missed", clip_on=False)
    add_key(axes)
    return plot
