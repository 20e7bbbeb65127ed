"""Step through a graph, deepen a shortlist, and probe cells under a filter."""

from collections.abc import Mapping, Sequence
from statistics import median_low

import numpy as np
from numpy.typing import ArrayLike

from lib import plots
from lib.ann import HNSWIndex, IVFIndex
from lib.widgets.explorer import Explorer, menu, slider, steps
from retrieval_course.illustrations import figures


def graph_search(index: HNSWIndex, queries: Mapping[str, Sequence[int]]) -> Explorer:
    """Step through one search of a two-dimensional HNSW index.

    >>> explorer = graph_search(HNSWIndex([[0, 0], [4, 3], [9, 9]]), {"corner": [9, 8]})
    >>> explorer.figure.alt
    'Step ... The true nearest point has been found.'
    """

    def draw(step: int, ef_search: int, query: Sequence[int]) -> plots.Plot:
        trace = index.trace(query, ef_search)
        so_far = trace[:step]
        title = f"Step {len(so_far)} of {len(trace)}, on layer {so_far[-1].layer}: "
        title += f"{so_far[-1].computations} distances so far"
        return figures.graph_search(index.vectors, index.layers, query, so_far, title)

    def go_to_last_step(_: object = None) -> None:
        step.max = len(index.trace(query.value, ef_search.value))
        step.value = step.max  # or a wider beam would seem to stop where the narrow one did

    step, query = slider("Step", 1, 1), menu("Query", queries.items())
    ef_search = steps("ef_search", [1, 2, 4, 8, 16], 1)
    for control in (query, ef_search):
        control.observe(go_to_last_step, names="value")
    go_to_last_step()
    return Explorer(draw, {"step": step, "ef_search": ef_search}, {"query": query})


def shortlist(true_ids: ArrayLike, orders: Mapping[int, ArrayLike]) -> Explorer:
    """Choose a code size and a shortlist depth. `orders` holds PQ's results by code size.

    >>> explorer = shortlist([[3, 15]], {8: [list(range(300))]})
    >>> explorer.figure.alt
    '8 bytes: a shortlist of 10 holds 50% of the true neighbours. ...'
    """
    deepest = min(np.shape(order)[1] for order in orders.values())
    depths = sorted({min(depth, deepest) for depth in (10, 20, 40, 100, 200)})
    return Explorer(
        lambda m, depth: figures.shortlist(true_ids, orders[m], depth, f"{m} bytes"),
        {
            "m": steps("Bytes per vector", orders, median_low(orders)),
            "depth": steps("Shortlist depth", depths, depths[0]),
        },
    )


def filtered_cells(
    index: IVFIndex, query: Sequence[int], filters: Mapping[str, ArrayLike]
) -> Explorer:
    """Choose one of some named filters, move a query across the map, and probe more cells.

    >>> index = IVFIndex([[x, x] for x in [*range(6), *range(95, 101)]], nlist=2)
    >>> filtered_cells(index, [0, 0], {"Far": index.vectors[:, 0] > 50}).figure.alt
    'nprobe = 1: found 0 of 6 neighbours with 2 distances. ...'
    """
    width = int(index.vectors[:, 0].max())
    return Explorer(
        lambda name, nprobe, x: plots.cells(index, [x, query[1]], nprobe, allowed=filters[name]),
        {"name": menu("Filter", filters, 280), "nprobe": slider("nprobe", 1, index.nlist)},
        {"x": slider("Query: across", 0, width, query[0], step=10)},
    )
