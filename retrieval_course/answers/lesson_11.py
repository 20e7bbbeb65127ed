"""Is the difference real?"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from lib.statistics import randomisation_test, sign_flip_means
from retrieval_course.answers.cases import draw, draw_figure
from retrieval_course.exercises.functions import Function, Mistake
from retrieval_course.exercises.givens import Givens
from retrieval_course.exercises.questions import Choice, Number, Question

if TYPE_CHECKING:
    from lib.plots import Plot

Scores = dict[str, float]
SIGNS = Givens(differences=[3, 2, -1])
PLAN = Givens(deviation=0.2, large_gain=0.1, small_gain=0.02)
CHANGES = Givens(
    k=10,
    needed=0.02,
    # The difference, its interval, the wins, ties and losses, and p.
    rows={
        1: [0.006, 0.002, 0.010, 1310, 2520, 1170, 0.003],
        2: [0.055, 0.024, 0.086, 71, 53, 76, 0.001],
        3: [0.045, -0.015, 0.105, 18, 11, 11, 0.150],
    },
    explained=3,
    p=0.15,
)


def _gaps(old: Scores, new: Scores) -> Any:
    return np.array([new[query] - old[query] for query in old])


def _summary(gaps: Any) -> tuple[float, int]:
    return gaps.mean(), (gaps > 0).sum()


def _score_pair(rng: np.random.Generator, size: int) -> tuple[Scores, Scores]:
    queries = [f"q{number}" for number in range(1, size + 2)]
    old, new = (rng.integers(5, size=(2, len(queries))) / 4).tolist()
    shuffled = rng.permutation(queries).tolist()
    return dict(zip(queries, old, strict=True)), dict(zip(shuffled, new, strict=True))


def _draw_pairs(old: Scores, new: Scores) -> Plot:
    import pandas as pd

    table = pd.DataFrame({"old": old, "new": new}).loc[list(old)]
    table.index = pd.RangeIndex(1, len(old) + 1, name="Query number")
    return draw("lines", table, "The scores, paired by query id", y="Score")


def _sums(differences: Sequence[int]) -> Any:
    return (sign_flip_means(differences) * len(differences)).round()


def _draw_flips(differences: Sequence[int]) -> Plot:
    far = abs(np.mean(differences)).item()
    title, x = "Every pattern of signs", "Mean difference"
    return draw_figure("resampled", sign_flip_means(differences), title, x, outside=(-far, far))


def _slips(d: float) -> dict[float, str]:
    s = PLAN.deviation
    return {
        8 * s / d: "It looks as if you forgot to square s / d.",
        (s / d) ** 2: "It looks as if you left out the 8.",
        s / d: "That is s / d. Square it, and multiply by 8.",
        (8 * s / d) ** 2: "Square only s / d, not the 8.",
        8 * (d / s) ** 2: "Use 8 × (s / d)², with the gain d below the line.",
        8 * s**2 / d: "It looks as if you squared only s. Square all of s / d.",
        8 * s / d**2: "It looks as if you squared only d. Square all of s / d.",
    }


def _plan() -> list[Number]:
    big, little = PLAN.large_gain, PLAN.small_gain
    large, small = (8 * (PLAN.deviation / d) ** 2 for d in (big, little))
    times = big / little
    square = "The number of queries grows with the square of s / d."
    fewer = "A smaller gain is harder to see, so it needs more queries, not fewer."
    scaled = {
        times * large: (
            f"That is {times:g} times the queries, for a gain {times:g} times smaller. {square}"
        ),
        4 * large: f"Four times the queries is enough only for half the gain. {square}",
        large / times: fewer,
        large / times**2: fewer,
        large: f"That is the number for a gain of {big}.",
    }
    swapped = {small: f"That is the number for a gain of {little}."}
    # Rounding up or down to a whole number of queries can move a right answer by 1.
    return [
        Number(f"Gain {big}", large, _slips(big) | swapped, tolerance=1.01),
        Number(
            f"Gain {little}",
            small,
            _slips(little) | scaled,
            1.01,
            follows=lambda first: times**2 * first,
        ),
    ]


def _decision(change: int) -> Choice:
    _, low, high, *_ = CHANGES.rows[change]
    needed = CHANGES.needed
    right = "drop" if high < needed else "release" if low >= needed else "test more"
    mistakes = {
        "drop": {
            "release": (
                f"A significant gain can still be too small. Compare the interval with {needed}."
            ),
            "test more": (
                f"This interval is already narrow. Does it leave room for a gain of {needed}?"
            ),
        },
        "release": {
            "drop": (
                f"Counting wins and losses ignores their size. Compare the interval with {needed}."
            ),
            "test more": "Is any value in this interval too small to release? Wins differ in size.",
        },
        "test more": {
            "release": (
                "The true gain could be anywhere in the interval, and part of it is below "
                f"{needed}."
            ),
            "drop": "Failing to show a gain does not show that there is none. Read the interval.",
        },
    }
    names = {"test more": ["more tests", "more testing", "test", "test more queries", "neither"]}
    return Choice(f"Change {change}", right, mistakes[right], names)


def _decisions() -> list[Choice]:
    meanings = {
        "A": "A p-value assumes that there is no difference. It is not the probability of that.",
        "C": "How often it would lose depends on the true gain, which a p-value does not give.",
    }
    return [*map(_decision, CHANGES.rows), Choice("Meaning", "B", meanings)]


def _read_table() -> list[Choice]:
    mistakes = {
        "A": "Failing to show a difference does not show that there is none. See the interval.",
        "B": "Wins and losses differ in size. Does the interval of the difference exclude 0?",
        "D": "A p-value assumes that the systems are the same. It is not the probability of that.",
    }
    return [Choice("Statement", "C", mistakes)]


EXERCISES = [
    Function(
        "pairing-bug",
        "Find the bug",
        reference=lambda old, new: _summary(_gaps(old, new)),
        chosen=[({"q1": 0.1, "q2": 0.7}, {"q2": 0.8, "q1": 0.2})],
        generate=_score_pair,
        bug=lambda old, new: _summary(np.subtract([*new.values()], [*old.values()])),
        mistakes=[
            Mistake(
                "It looks as if you sorted the scores. Pair them by query id.",
                lambda old, new: _summary(np.subtract(sorted(new.values()), sorted(old.values()))),
            ),
            Mistake(
                "It looks as if you subtracted the wrong way around. Take new minus old.",
                lambda old, new: _summary(_gaps(new, old)),
            ),
            Mistake(
                "It looks as if you count ties as wins.",
                lambda old, new: (_gaps(old, new).mean(), (_gaps(old, new) >= 0).sum()),
            ),
            Mistake(
                "It looks as if you count the queries that old wins. Count those that new wins.",
                lambda old, new: (_gaps(old, new).mean(), (_gaps(old, new) < 0).sum()),
            ),
            Mistake(
                "It looks as if you return the share of wins. Return their number.",
                lambda old, new: (_gaps(old, new).mean(), (_gaps(old, new) > 0).mean()),
            ),
            Mistake(
                "It looks as if you return the total of the differences. Return their mean.",
                lambda old, new: (_gaps(old, new).sum(), (_gaps(old, new) > 0).sum()),
            ),
            Mistake(
                "It looks as if you took abs of each difference. A loss must stay negative.",
                lambda old, new: _summary(abs(_gaps(old, new))),
            ),
            Mistake(
                "It looks as if you sorted only new by id. Look each id up in both.",
                lambda old, new: _summary(
                    np.subtract([new[query] for query in sorted(new)], [*old.values()])
                ),
            ),
            Mistake(
                "It looks as if you count every query that changed. "
                "Count only those that new wins.",
                lambda old, new: (_gaps(old, new).mean(), (_gaps(old, new) != 0).sum()),
            ),
        ],
        draw=_draw_pairs,
    ),
    Function(
        "write-randomisation",
        "Write the exact test",
        reference=lambda differences: randomisation_test(differences),
        chosen=[([3, 1],), ([-3, -1],)],
        generate=lambda rng, size: (rng.integers(-3, 7, size=min(size, 8)).tolist(),),
        mistakes=[
            Mistake(
                "It looks as if you counted one direction only. Compare distances from 0.",
                lambda d: (_sums(d) >= sum(d)).mean(),
            ),
            Mistake(
                "It looks as if you counted only the positive sums. Compare distances from 0.",
                lambda d: (_sums(d) >= abs(sum(d))).mean(),
            ),
            Mistake(
                "It looks as if the observed difference kept its sign. Take its abs too.",
                lambda d: (abs(_sums(d)) >= sum(d)).mean(),
            ),
            Mistake(
                "It looks as if you used >. A pattern exactly as far from 0 counts too.",
                lambda d: (abs(_sums(d)) > abs(sum(d))).mean(),
            ),
            Mistake(
                "That is the number of patterns. Divide by how many there are in all.",
                lambda d: (abs(_sums(d)) >= abs(sum(d))).sum(),
            ),
            Mistake(
                "It looks as if you compared sums with a mean. Use sums on both sides.",
                lambda d: (abs(_sums(d)) >= abs(np.mean(d))).mean(),
            ),
            Mistake(
                "It looks as if you compared means with a sum. Use sums on both sides.",
                lambda d: (abs(_sums(d)) / len(d) >= abs(sum(d))).mean(),
            ),
            Mistake(
                "It looks as if you counted the patterns nearer to 0. Count those at least as far.",
                lambda d: (abs(_sums(d)) <= abs(sum(d))).mean(),
            ),
            Mistake(
                "It looks as if you counted only the patterns exactly as far from 0. Use >=.",
                lambda d: (abs(_sums(d)) == abs(sum(d))).mean(),
            ),
            Mistake(
                "It looks as if you doubled the share. Using abs already counts both directions.",
                lambda d: 2 * (abs(_sums(d)) >= abs(sum(d))).mean(),
            ),
            Mistake(
                "It looks as if you divided by the number of queries. Divide by the patterns.",
                lambda d: (abs(_sums(d)) >= abs(sum(d))).sum() / len(d),
            ),
            Mistake(
                "It looks as if you added 1 above and below. That is only for random draws.",
                lambda d: ((abs(_sums(d)) >= abs(sum(d))).sum() + 1) / (2 ** len(d) + 1),
            ),
            Mistake(
                "It looks as if the observed sum ignores the signs. "
                "Add the differences first, and then take abs.",
                lambda d: (abs(_sums(d)) >= sum(map(abs, d))).mean(),
            ),
        ],
        draw=_draw_flips,
        givens=SIGNS,
        without_lib=True,
        decimals=6,
    ),
    Question("how-many-queries", "Plan an experiment", _plan, givens=PLAN),
    Question("release-or-drop", "Read the table", _decisions, givens=CHANGES),
]
RETIRED = {"release-or-drop": Question("read-the-comparison", "Read the table", _read_table)}
