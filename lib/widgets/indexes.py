"""Play with an IVF index."""

from collections.abc import Sequence

from lib import plots
from lib.ann import IVFIndex
from lib.language import _
from lib.widgets.explorer import Explorer, slider


def probed_cells(index: IVFIndex, query: Sequence[int]) -> Explorer:
    """Move a query over a two-dimensional IVF index, and probe more cells or fewer.

    >>> index = IVFIndex([[x, x] for x in [*range(6), *range(95, 101)]], nlist=2)
    >>> explorer = probed_cells(index, [0, 0])
    >>> explorer.figure.alt
    'nprobe = 1: found 6 of 10 neighbours with 8 distances. ...'
    """
    width, height = (int(size) for size in index.vectors.max(axis=0))
    return Explorer(
        lambda nprobe, x, y: plots.cells(index, [x, y], nprobe),
        {"nprobe": slider("nprobe", 1, index.nlist)},
        {
            "x": slider(_("Query: across"), 0, width, query[0], step=10),
            "y": slider(_("Query: up"), 0, height, query[1], step=10),
        },
    )
