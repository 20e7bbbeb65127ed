"""A graph being searched, and vectors replaced by codes."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from lib.ann import Step, ann_recall, exact_search
from lib.ann.beam import Graph
from lib.plots.charts import use_log_x
from lib.plots.figure import Plot, add_chart, add_key, is_narrow, page_width
from lib.plots.maps import QUERY, RING, Points, add_map, add_map_key, map_page, mark
from lib.plots.style import FAINT, FOUND, INK, LOST, MUTED, SHADE, styled

SHOWN_QUERIES = 12


def _links(graph: Graph) -> list[tuple[int, int]]:
    return sorted({(min(node, other), max(node, other)) for node in graph for other in graph[node]})


def _draw_graph(
    axes: Axes, points: Points, graph: Graph, dot: float = 4, colour: str = FAINT
) -> None:
    segments = [points[list(link)] for link in _links(graph)]
    axes.add_collection(LineCollection(segments, colors=colour, linewidths=0.9, gid="links"))
    mark(axes, points[list(graph)], "", {"marker": "o", "ms": dot, "color": MUTED})


@styled
def graphs(
    points: ArrayLike, named: Mapping[str, Graph], title: str, labels: Sequence[str] = ()
) -> Plot:
    """Several graphs over the same points, side by side, with any `labels` on the first points.

    >>> graphs([[0, 0], [1, 1], [2, 0]], {"Chain": {0: [1], 1: [0, 2], 2: [1]}}, "Tiny").alt
    'Tiny. Chain: 2 links.'
    """
    rows, columns = (len(named), 1) if is_narrow() else (1, len(named))
    points, page = np.asarray(points), page_width.get()
    width = (page - 0.2) / columns
    height = 0.4 + width * 0.62
    description = " ".join(f"{name}: {len(_links(graph))} links." for name, graph in named.items())
    plot = Plot(0.55 + rows * height, title, description)
    for position, (name, graph) in enumerate(named.items()):
        row, column = divmod(position, columns)
        left, top, bottom = 0.15 + column * width, 0.55 + row * height, (rows - row - 1) * height
        right = page - left - width + 0.15
        axes = add_map(plot, points, left=left, right=right, top=top, bottom=bottom + 0.15, key=0)
        if column:
            plot.add_artist(Line2D([(left - 0.08) / page] * 2, [0.05, 0.8], color=FAINT, lw=0.8))
        axes.set_anchor("S")
        axes.set_title(name, size=11, pad=12 if labels else 2)
        _draw_graph(axes, points, graph, dot=3, colour=INK if labels else FAINT)
        circle = {"boxstyle": "circle", "facecolor": "white"}
        for (x, y), label in zip(points, labels, strict=False):
            axes.text(x, y, label, ha="center", va="center", bbox=circle)
    return plot


@styled
def graph_search(
    points: ArrayLike, layers: Sequence[Graph], query: ArrayLike, steps: Sequence[Step], title: str
) -> Plot:
    """A search as it stands after `steps`, on the layer that the last of them reached.

    >>> from lib.ann import beam_search
    >>> points, graph = [[0, 0], [4, 3]], {0: [1], 1: [0]}
    >>> steps = beam_search(points, graph, [4, 4], start=0, ef=1)
    >>> graph_search(points, [graph], [4, 4], steps, "Tiny").alt
    'Tiny. 2 points expanded and 2 distances computed. The true nearest point has been found.'
    """
    points, now = np.asarray(points), steps[-1]
    nearest = int(exact_search(points, query, 1).ids[0, 0])
    reached = nearest in now.beam
    description = f"{len(steps)} points expanded and {now.computations} distances computed. "
    description += f"The true nearest point {'has' if reached else 'has not'} been found."
    plot = map_page(title, description)
    axes = add_map(plot, points)
    graph = layers[now.layer]
    mark(axes, points, "", {"marker": "o", "ms": 2, "color": FAINT})
    _draw_graph(axes, points, graph)
    for i, step in enumerate(steps[1:], start=1):
        # A point joins the search through the first expanded point on its layer that links to it.
        earlier = [s.current for s in steps[:i] if s.layer == step.layer]
        sources = [node for node in earlier if step.current in layers[step.layer][node]]
        if sources:
            dashes = "-" if step.layer == now.layer else "--"
            axes.plot(*points[[sources[0], step.current]].T, dashes, color=INK, gid="route")
    axes.plot([], [], color=INK, label="link followed")
    if steps[0].layer > now.layer:
        axes.plot([], [], "--", color=INK, label="on a layer\nabove")
    mark(axes, query, "query", QUERY)
    start = {"marker": "s", "ms": 9, "color": INK, "zorder": 5}
    mark(axes, points[steps[0].current], "start", start)
    mark(
        axes,
        points[[node for step in steps for node in step.seen]],
        "measured",
        {"marker": "o", "mfc": "white", "mec": INK},
    )
    kept = "the beam" if len(now.beam) > 1 else "best so far"
    mark(axes, points[list(now.beam)], kept, FOUND | {"ms": 10})
    mark(axes, points[nearest], "the nearest", RING)
    if not reached:
        mark(axes, points[nearest], "not reached", LOST)
    add_map_key(plot)
    return plot


@styled
def quantised(
    points: ArrayLike, decoded: ArrayLike, title: str, *, query: ArrayLike | None = None
) -> Plot:
    """Each point joined to the point that its code stands for.

    A `query` is joined to the first point, and to what that point's code stands for.

    >>> quantised([[0, 0], [2, 2], [9, 9]], [[1, 1], [1, 1], [9, 9]], "Tiny").alt
    'Tiny. 3 points are replaced by the 2 that codes stand for.'
    """
    points, decoded = np.asarray(points), np.asarray(decoded)
    positions = np.unique(decoded, axis=0)
    description = f"{len(points)} points are replaced by the {len(positions)} that codes stand for."
    plot = map_page(title, description)
    axes = add_chart(plot, "Part 0: across", "Part 1: up", key=1.65)
    segments = list(np.stack([points, decoded], axis=1))
    axes.add_collection(LineCollection(segments, colors=FAINT, linewidths=0.8))
    mark(axes, points, "original", {"marker": "o", "ms": 3.5, "color": MUTED})
    mark(axes, positions, "what its code\nstands for", {"marker": "s", "ms": 9, "color": INK})
    if query is not None:
        for end, dashes, name in ((points[0], "-", "true"), (decoded[0], "--", "estimated")):
            axes.plot(*np.array([query, end]).T, dashes, color=INK, label=f"{name}\ndistance")
        mark(axes, query, "query", QUERY)
        axes.set_aspect("equal", adjustable="datalim")
        plot.alt += " Lines join the query to the first point and to its replacement."
    add_map_key(plot)
    return plot


@styled
def shortlist(true_ids: ArrayLike, order: ArrayLike, depth: int, name: str) -> Plot:
    """Where each query's true neighbours fall in a rough `order`, against the shortlist's end.

    >>> shortlist([[7, 8]], [[7, 3, 8]], depth=2, name="Tiny").alt
    'Tiny: a shortlist of 2 holds 50% of the true neighbours. ...'
    """
    true, deepest = np.asarray(true_ids), np.shape(order)[1]
    if depth > deepest:
        raise ValueError(f"depth is {depth}, but order holds only {deepest} results for each query")
    # The shortlist is longer than the truth, so -1 says that no more neighbours are wanted.
    wanted = [[*ids, -1] for ids in true]
    held = ann_recall(wanted, np.asarray(order)[:, :depth], k=max(depth, true.shape[1])).mean()
    title = f"{name}: a shortlist of {depth} holds {held:.0%} "
    true = true[:SHOWN_QUERIES]
    matches = true[:, :, None] == np.asarray(order)[:SHOWN_QUERIES, None, :]
    shown = np.where(matches.any(axis=2), matches.argmax(axis=2) + 1, deepest)
    kept = matches[:, :, :depth].any(axis=2)
    description = f"A row for each of {len(shown)} queries marks the ranks of its true neighbours."
    plot = Plot(4.0, title + "of the true neighbours", description)
    x = f"Rank by compressed distance (log scale; {deepest} means {deepest} or more)"
    axes = add_chart(plot, x, f"The first {len(shown)} queries", left=0.5, key=1.35)
    rows = np.indices(shown.shape)[0]
    axes.axvspan(0.85, depth + 0.5, color=SHADE, label="shortlist")
    for chosen, label, style in ((kept, "kept", FOUND), (~kept, "missed", LOST)):
        drawn = chosen & (true != -1)
        axes.plot(shown[drawn], rows[drawn], linestyle="", label=label, **style)
    use_log_x(axes)
    axes.set_xticks([tick for tick in (1, 3, 10, 30, 100) if 2 * tick < deepest] + [deepest])
    axes.set(xlim=(0.85, deepest * 1.2), ylim=(len(shown) - 0.3, -0.7), yticks=[])
    add_key(axes)
    return plot
