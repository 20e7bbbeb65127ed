"""A Faiss sweep, shown in a notebook."""

import textwrap
from functools import partial
from typing import Any

import pandas as pd
from IPython.display import display

from lib.widgets.explorer import Explorer, steps
from lib.widgets.progress import show_progress
from retrieval_eval import figures
from retrieval_eval.tuning import tune
from retrieval_eval.tuning.budgets import Source


def show_tuning(vectors: Source, queries: Source | None = None, **options: Any) -> None:
    """Tune, then show the notes, the chart and the verdict. Nothing is kept that could go stale."""
    tuning = tune(vectors, queries, progress=show_progress, **options)
    print(*tuning.notes, sep="\n")
    display(figures.frontier(tuning.results, tuning.source))
    print(textwrap.fill(tuning.verdict, 90))


def budgets(sweep: pd.DataFrame) -> Explorer:
    """Set recall, latency and memory budgets, and see which settings of a Faiss sweep survive.

    >>> row = {"index": "Flat", "setting": "", "recall": 1, "p95_ms": 2, "megabytes": 77}
    >>> explorer = budgets(pd.DataFrame([row]))
    >>> explorer.set(megabytes=50)
    >>> explorer.figure.alt
    '0 of 1 settings survive. Budgets: recall 0.9, p95 10 ms, 50 MB.'
    """
    return Explorer(
        partial(figures.within_budgets, sweep),
        {
            "recall": steps("Recall at least", [0.5, 0.7, 0.8, 0.85, 0.9, 0.95, 0.99, 1], 0.9),
            "p95_ms": steps("p95 ms at most", [0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 50], 10),
            "megabytes": steps("MB at most", [5, 10, 20, 50, 80, 100, 200, 1000, 10_000], 200),
        },
    )
