"""Browsing results, judging and tuning, in a notebook."""

from retrieval_eval.widgets.browsing import query_browser
from retrieval_eval.widgets.judging import judge
from retrieval_eval.widgets.tuning import budgets, show_tuning

__all__ = ["budgets", "judge", "query_browser", "show_tuning"]
