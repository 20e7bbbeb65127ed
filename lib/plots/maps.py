"""Nearest-neighbour search among points in a plane, where it can be seen."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from numpy.typing import ArrayLike, NDArray

from lib.ann import IVFIndex, exact_search
from lib.ann.exact import as_filter
from lib.language import N_, _
from lib.plots.figure import Plot, add_chart, add_key, is_narrow
from lib.plots.style import FAINT, FOUND, INK, LOST, MUTED, SHADE, styled

Points = NDArray[Any]

QUERY = {"marker": "*", "ms": 15, "mfc": "white", "mec": INK, "mew": 1.4, "zorder": 5.5}
RING = {"marker": "o", "ms": 17, "mfc": "none", "mec": INK, "mew": 1.5, "zorder": 7}


def add_map(plot: Plot, points: Points, **margins: float) -> Axes:
    """Add invisible axes that just hold the points, at one scale across and up."""
    margins = {"left": 0.15, "right": 0.15, "bottom": 0.15, "key": 1.8} | margins
    axes = add_chart(plot, "", "", **margins)
    margin = 0.04 * max(np.ptp(points, axis=0).max(), 1)
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    axes.set_axis_off()
    return axes


def mark(axes: Axes, points: ArrayLike, label: str, style: Mapping[str, Any]) -> None:
    """Draw one point or several, under one name in the key."""
    axes.plot(*np.reshape(points, (-1, 2)).T, linestyle="", label=label, **style)


def map_page(title: str, description: str) -> Plot:
    """A blank figure of the right height for a map."""
    return Plot(3.3 if is_narrow() else 4.3, title, description)


def add_map_key(plot: Plot) -> None:
    """Add the key of all that has been marked."""
    beside = {"bbox_to_anchor": (0.75, 0.47), "bbox_transform": plot.transFigure}
    add_key(plot.axes[0], handletextpad=0.3, **beside)


def _cell(centroids: Points, number: int, axes: Axes) -> Points:
    """The polygon nearer to one centroid than to any other: the map, cut once per rival."""
    (x0, x1), (y0, y1) = axes.get_xlim(), axes.get_ylim()
    corners, own = np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]]), centroids[number]
    for rival in centroids:
        beyond = (corners - (own + rival) / 2) @ (rival - own)
        if (beyond <= 0).all():
            continue
        kept = []
        for a, b in zip(np.roll(range(len(corners)), 1), range(len(corners)), strict=True):
            if (beyond[a] > 0) != (beyond[b] > 0):
                share = beyond[a] / (beyond[a] - beyond[b])
                kept.append(corners[a] + share * (corners[b] - corners[a]))
            if beyond[b] <= 0:
                kept.append(corners[b])
        corners = np.array(kept).reshape(-1, 2)
    return corners


@styled
def nearest_points(points: ArrayLike, query: ArrayLike, k: int = 10) -> Plot:
    """A query and its `k` true neighbours, inside the circle that just holds them.

    >>> nearest_points([[0, 0], [5, 5], [9, 9]], [1, 1], k=2).alt
    'Exact search: measure all 3 points, keep the nearest 2. ...'
    """
    points = np.asarray(points)
    k = min(k, len(points))
    truth = exact_search(points, query, k)
    title = N_(
        "Exact search: measure all {count} points, keep the nearest {k}", count=len(points), k=k
    )
    plot = map_page(title, _("A circle round the query holds its true neighbours."))
    axes = add_map(plot, points)
    angles = np.linspace(0, 2 * np.pi, 100)
    ring = np.c_[np.cos(angles), np.sin(angles)] * np.sqrt(truth.distances.max())
    axes.fill(*(ring + np.asarray(query)).T, color=SHADE)
    mark(axes, query, "query", QUERY)
    mark(axes, points[truth.ids[0]], "true neighbour", FOUND)
    mark(axes, points, "other point", {"marker": "o", "ms": 4, "color": MUTED})
    add_map_key(plot)
    return plot


@styled
def cells(
    index: IVFIndex,
    query: ArrayLike | None = None,
    nprobe: int = 1,
    k: int = 10,
    *,
    allowed: ArrayLike | None = None,
) -> Plot:
    """An IVF index's cells and, for a query, those probed and the neighbours found and missed.

    With the filter `allowed`, only the points that pass can be neighbours.

    >>> index = IVFIndex([[0, 0], [1, 1], [10, 9], [11, 9]], nlist=2)
    >>> cells(index, [1, 0], nprobe=1, k=3).alt
    'nprobe = 1: found 2 of 3 neighbours with 4 distances. ...'
    """
    points = index.vectors
    title = N_("{count} points sorted into {nlist} cells", count=len(points), nlist=index.nlist)
    description = _("Each cell holds the points nearest to its centroid.")
    probed: Sequence[int] = []
    passes = as_filter(allowed, len(points))
    if query is not None:
        truth = exact_search(points, query, k, allowed=passes).ids[0, : passes.sum()]
        result = index.search(query, k, nprobe, allowed=passes)
        is_found, probed = np.isin(truth, result.ids), index.nearest_lists(query, nprobe)[0]
        title = N_(
            "nprobe = {nprobe}: found {found} of {wanted} neighbours with {distances} distances",
            nprobe=nprobe,
            found=is_found.sum(),
            wanted=len(truth),
            distances=result.computations[0],
        )
        description = _("The probed cells are shaded; any missed neighbours lie outside them.")
    plot = map_page(title, description)
    axes = add_map(plot, points)
    fills = [SHADE if number in probed else "white" for number in range(index.nlist)]
    shapes = [_cell(index.centroids, number, axes) for number in range(index.nlist)]
    axes.add_collection(PolyCollection(shapes, facecolors=fills, edgecolors=MUTED, linewidths=0.8))
    if query is not None:
        mark(axes, query, "query", QUERY)
        mark(axes, points[truth[is_found]], "neighbour found", FOUND)
        mark(axes, points[truth[~is_found]], "missed", LOST)
        mark(axes, points[truth[:1]], "the nearest", RING)
        mark(axes, [], "probed cell", {"marker": "s", "ms": 13, "color": SHADE, "mec": MUTED})
    mark(axes, index.centroids, "centroid", {"marker": "+", "ms": 11, "mew": 2, "color": INK})
    dot = {"marker": "o", "ms": 3, "color": MUTED, "zorder": 1.5}
    if allowed is None:
        mark(axes, points, "point", dot)
    else:
        mark(axes, points[passes], "passes the filter", dot | {"ms": 5, "color": INK})
        mark(axes, points[~passes], "fails it", dot | {"mfc": "none", "mec": FAINT})
    add_map_key(plot)
    return plot
