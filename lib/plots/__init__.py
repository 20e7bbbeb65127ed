"""Data in, matplotlib Figure out. Every figure has alt text, made from the data it draws."""

from lib import _released
from lib.plots.by_rank import ap_terms, at_each_rank, discounted_gains
from lib.plots.charts import bars, histogram, lines
from lib.plots.figure import Plot, narrow
from lib.plots.maps import cells, nearest_points
from lib.plots.pr_plane import interpolation, pr_area, pr_curves, pr_sketch, sawtooth
from lib.plots.result_lists import results
from lib.plots.tiles import outcomes, overlap, rankings
from lib.plots.tradeoffs import recall_and_work

__all__ = [
    "Plot",
    "ap_terms",
    "at_each_rank",
    "bars",
    "cells",
    "discounted_gains",
    "histogram",
    "interpolation",
    "lines",
    "narrow",
    "nearest_points",
    "outcomes",
    "overlap",
    "pr_area",
    "pr_curves",
    "pr_sketch",
    "rankings",
    "recall_and_work",
    "results",
    "sawtooth",
]
_released.forward(__name__)
