"""Controls bound to plots. They do no arithmetic of their own."""

from lib import _released
from lib.widgets.explorer import slide
from lib.widgets.indexes import probed_cells
from lib.widgets.progress import show_progress
from lib.widgets.rankings import (
    graded_ranking,
    interpolation,
    moving_hit,
    precision_and_recall,
    recall_at_k,
)
from lib.widgets.searches import first_search

__all__ = [
    "first_search",
    "graded_ranking",
    "interpolation",
    "moving_hit",
    "precision_and_recall",
    "probed_cells",
    "recall_at_k",
    "show_progress",
    "slide",
]
_released.forward(__name__)
