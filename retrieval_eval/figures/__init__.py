"""Figures of your own results, in the style of `lib.plots` and with alt text as there."""

from retrieval_eval.figures.agreement import judges
from retrieval_eval.figures.passages import context, spans
from retrieval_eval.figures.tuning import frontier, within_budgets
from retrieval_eval.figures.uncertainty import differences, intervals, resampled

__all__ = [
    "context",
    "differences",
    "frontier",
    "intervals",
    "judges",
    "resampled",
    "spans",
    "within_budgets",
]
