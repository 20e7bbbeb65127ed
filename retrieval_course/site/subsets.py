"""Which settings of a control the site holds, where there are too many to draw them all.

Each entry is named after the function that makes a control. It says which values of each input
to keep, by the input's key in its `Explorer`. An input that it leaves out cannot be moved. Choose
the values that the lesson's text asks the reader to try.
"""

from collections.abc import Callable, Sequence
from typing import Any

Keep = Callable[[Sequence[Any]], Sequence[Any]]


def every(values: Sequence[Any]) -> Sequence[Any]:
    """Keep all the values."""
    return values


def only(*wanted: Any) -> Keep:
    """Keep these values."""
    return lambda values: [value for value in values if value in wanted]


def spread(count: int) -> Keep:
    """Keep at most so many values, evenly spaced from the first to the last.

    >>> spread(3)(range(11)), spread(3)("ab")
    ([0, 5, 10], ['a', 'b'])
    """
    return lambda values: [
        values[place]
        for place in sorted({round(i * (len(values) - 1) / (count - 1)) for i in range(count)})
    ]


def ends(count: int) -> Keep:
    """Keep so many values at each end, and the middle one.

    >>> ends(2)(range(11))
    [0, 1, 5, 9, 10]
    """
    return lambda values: [*values[:count], values[len(values) // 2], *values[-count:]]


SUBSETS: dict[str, dict[str, Keep]] = {
    "precision_and_recall": {
        "k": every,
        "missed": only(0, 3),
        **dict.fromkeys(["rank_1", "rank_2", "rank_3"], every),
    },
    "graded_ranking": dict.fromkeys(["gain", "discount", "missed", "swap_1", "swap_4"], every),
    "probed_cells": {
        "nprobe": lambda values: [*values[:4], values[-1]],
        "x": only(200, 500, 800, 1100, 1400),
        "y": only(200, 500, 800),
    },
    "filtered_cells": {"name": every, "nprobe": every, "x": only(900, 1200, 1400)},
    "budgets": {
        "recall": only(0.5, 0.7, 0.8, 0.85, 0.9, 0.95),
        "p95_ms": only(0.1, 0.5, 2, 10, 50),
        "megabytes": only(5, 10, 20, 80, 200),
    },
    "query_browser": {"left": every, "right": every, "place": ends(3)},
}
