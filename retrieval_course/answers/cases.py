"""Generated rankings and their pictures, shared by several lessons' exercises.

Marking needs numpy alone, so that it can run in a browser. The answers therefore draw through
`draw`, and import `lib.datasets` or `lib.evaluation` only inside a function that needs data.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np

from lib.language import N_
from retrieval_course.exercises.feedback import joined

if TYPE_CHECKING:
    from lib.plots import Plot

LETTERS = list("ABCDEFGHIJKLMN")
UPSIDE_DOWN = N_("It looks as if the fraction is upside down. A share is never more than 1.")


def some_hits(rng: np.random.Generator, size: int) -> list[int]:
    """A ranking of `size` ones and zeros."""
    return [int(hit) for hit in rng.random(size) < 0.45]


def hits_and_total(rng: np.random.Generator, size: int) -> tuple[list[int], int]:
    """A ranking and its R, which is at least 1 and often includes missed documents."""
    hits = some_hits(rng, size)
    return hits, max(sum(hits) + int(rng.integers(3)), 1)


def ids_and_relevant(rng: np.random.Generator, size: int) -> tuple[list[str], set[str]]:
    """A ranking of letters, and a relevant set that overlaps it by chance."""
    letters = LETTERS[: size + 3]
    relevant = rng.permutation(letters)[: rng.integers(1, size + 2)]
    return rng.permutation(letters)[:size].tolist(), set(relevant.tolist())


def some_cutoff(rng: np.random.Generator, size: int) -> int:
    """A cut-off, sometimes beyond the end of a ranking of `size`."""
    return int(rng.integers(1, size + 3))


def hits_of(ranking: Sequence[str], relevant: set[str]) -> list[int]:
    """1 for each id in a ranking that is relevant, and 0 for the others."""
    return [int(doc in relevant) for doc in ranking]


def lead(score: float, other: float) -> float:
    """How far `score` is ahead. Sums that are equal but for rounding error are a tie: exactly 0."""
    return round(score - other, 9)


def with_tie(found: str, margin: float) -> str:
    """What an answer scores, with one more sentence if the two scores are level."""
    return found if margin else joined(found, N_("A tie is not enough."))


def draw(plot: str, *arguments: Any, **options: Any) -> Plot:
    """Call the function of `lib.plots` with this name."""
    from lib import plots

    figure: Plot = getattr(plots, plot)(*arguments, **options)
    return figure


def draw_figure(name: str, *arguments: Any, **options: Any) -> Plot:
    """The same, for `retrieval_eval.figures`."""
    figure: Plot = getattr(import_module("retrieval_eval.figures"), name)(*arguments, **options)
    return figure


def draw_bars(values: Mapping[str, Any], title: str, x: str, **options: Any) -> Plot:
    """A bar for each named value."""
    import pandas as pd

    return draw("bars", pd.Series(values), title, x=x, **options)


def draw_rows(
    rows: Mapping[str, Sequence[int]],
    missed: Mapping[str, Sequence[int]] | None = None,
    k: int | None = None,
    graded: bool = False,
) -> Plot:
    """Named rankings, one above another."""
    return draw("rankings", rows, k=k, missed=missed, graded=graded)


def draw_hits(hits: Sequence[int], n_relevant: int, k: int | None = None) -> Plot:
    """One ranking with its missed documents and its cut-off."""
    name = f"R = {n_relevant}"
    return draw_rows({name: hits}, {name: [1] * min(n_relevant - sum(hits), 20)}, k)


def draw_ids(ranking: Sequence[str], relevant: set[str], k: int | None = None) -> Plot:
    """The same, for a ranking of ids."""
    return draw_hits(hits_of(ranking, relevant), len(relevant), k)


def draw_grades(grades: Sequence[int], judged: Sequence[int], k: int | None = None) -> Plot:
    """A graded ranking, followed by the relevant judged documents that it lacks."""
    lacking = sorted((grade for grade in judged if grade > 0), reverse=True)
    for grade in filter(None, grades):
        lacking.remove(grade)
    return draw_rows({"Ranking": grades}, {"Ranking": lacking}, k, graded=True)
