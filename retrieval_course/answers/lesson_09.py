"""Tuning an index."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from retrieval_course.answers.cases import draw_figure
from retrieval_course.exercises.functions import Function, Mistake
from retrieval_course.exercises.givens import Givens
from retrieval_course.exercises.questions import Choice, Number, Question

if TYPE_CHECKING:
    from lib.plots import Plot

Setting = tuple[float, int]
TIMES = Givens(searches=100, n_fast=90, fast=2, n_slow=10, slow=52)
PROMISE = Givens(
    recall=0.90,
    p95=10,
    megabytes=500,
    luck=0.02,
    # Recall, median, p95 and megabytes.
    settings={
        "A": [0.901, 2, 3, 420],
        "B": [0.96, 3, 14, 420],
        "C": [0.97, 2, 3, 610],
        "D": [0.93, 4, 5, 420],
        "E": [0.99, 8, 9, 420],
    },
)
CASES = Givens(
    code_bytes=48,
    vector_bytes=1536,
    gigabytes=32,
    exact_ms=1,
    per_vectors=10_000,
    # The vectors, the time allowed, and the recall if one is asked for. The last is in seconds.
    photographs=[200_000_000, 100],
    articles=[80_000, 50, 0.95],
    products=[5_000_000, 5, 0.95],
    contracts=2_000_000,
    contracts_seconds=0.5,
    contracts_recall=0.99,
)
MEMORY = Givens(
    m=32,
    vectors=2_000_000,
    dimensions=768,
    number_bytes=4,
    links_per_m=2,
    link_bytes=4,
    gigabyte=10**9,
)


def _latency() -> list[Number]:
    fast, slow, n_fast, n_slow = TIMES.fast, TIMES.slow, TIMES.n_fast, TIMES.n_slow
    times, halfway = [fast] * n_fast + [slow] * n_slow, (fast + slow) / 2
    mean, median, p95 = map(float, [np.mean(times), *np.percentile(times, [50, 95])])
    unweighted = f"That is halfway between {fast} and {slow}, but most searches are fast."
    wrong_means = {
        halfway: unweighted,
        sum(times): "That is the total. Divide it by the number of searches.",
        median: "That is the usual time. The mean counts the slow searches too.",
        (n_fast * slow + n_slow * fast) / TIMES.searches: (
            f"It is the {n_fast} that take {fast} ms, and the {n_slow} that take {slow}."
        ),
    }
    wrong_medians = {
        mean: "That is the mean. The median is the middle time.",
        halfway: unweighted,
        TIMES.searches / 2: "That is the place. Give the time of the search in that place.",
        p95: "More than half of the searches are faster than that.",
    }
    a_place = "The p95 is the time in 95th place, when the times are sorted."
    wrong_p95s = {median: f"Only {n_fast} searches finish within {fast} ms, and p95 needs 95%."}
    wrong_p95s |= {
        0.95 * slow: f"That is 95% of the slowest time. {a_place}",
        0.95 * mean: f"That is 95% of the mean. {a_place}",
        fast + 0.95 * (slow - fast): f"That is 95% of the way from {fast} to {slow}. {a_place}",
        halfway: f"That is halfway between {fast} and {slow}. {a_place}",
        mean: f"That is the mean. {a_place}",
        95: "That is the place. Give the time of the search in that place.",
    }
    return [
        Number("Mean", mean, wrong_means),
        Number("Median", median, wrong_medians),
        Number("p95", p95, wrong_p95s),
    ]


def _unbeaten(settings: list[Setting], beats: Callable[[Setting, Setting], bool]) -> list[Setting]:
    return [this for this in settings if not any(beats(other, this) for other in settings)]


def _dominates(a: Setting, b: Setting) -> bool:
    return a != b and a[0] >= b[0] and a[1] <= b[1]


def _settings_case(rng: np.random.Generator, size: int) -> tuple[list[Setting]]:
    cells = rng.permutation(25)[:size].tolist()
    return ([((5 + cell // 5) / 10, 1 + cell % 5) for cell in cells],)


def _draw_settings(settings: list[Setting]) -> Plot:
    import pandas as pd

    table = pd.DataFrame(settings, columns=["recall", "p95_ms"])
    table["setting"] = ""
    table["index"] = [
        "frontier" if s in _unbeaten(settings, _dominates) else "dominated" for s in settings
    ]
    return draw_figure(
        "frontier", table, "A mark is dominated if another is at least as high and as far left"
    )


def _settings() -> list[Choice]:
    mistakes, kept = {}, {}
    for name, (recall, _, p95, megabytes) in PROMISE.settings.items():
        if megabytes > PROMISE.megabytes:
            mistakes[name] = "It needs more memory than you have."
        elif p95 >= PROMISE.p95:
            mistakes[name] = "The budget is on the p95, and its p95 is too high."
        elif round(recall - PROMISE.luck, 9) < PROMISE.recall:
            mistakes[name] = f"On other queries, its recall may fall below {PROMISE.recall:.2f}."
        else:
            kept[name] = p95
    best, *slower = sorted(kept, key=kept.__getitem__)
    mistakes |= dict.fromkeys(
        slower, "It meets every budget, but another setting does too, and is faster."
    )
    reports = {
        "tuning": "Those queries chose the setting, so its recall on them may be too high.",
        "mean": "Half of that mean comes from the queries that chose the setting.",
    }
    names = {
        key: [f"{key} recall", f"{key} queries", f"{key} set"] for key in ("tuning", "held out")
    }
    names["held out"] += ["hold out"]
    names["mean"] = ["the mean of the two", "average"]
    return [Choice("Setting", best, mistakes), Choice("Report", "held out", reports, names)]


def _simplest(label: str, vectors: int, budget_ms: float) -> Choice:
    gigabytes = vectors * CASES.vector_bytes / 1e9
    ms = vectors / CASES.per_vectors * CASES.exact_ms
    names = {"Flat": ["exact", "exact search"], "IVF-PQ": ["PQ"]}
    if gigabytes > CASES.gigabytes:
        too_large = f"The whole vectors would take {gigabytes:.0f} GB."
        return Choice(label, "IVF-PQ", dict.fromkeys(["Flat", "HNSW"], too_large), names)
    if ms <= budget_ms:
        needless = f"Exact search is simpler, and takes {ms:g} ms, which is within this budget."
        return Choice(label, "Flat", dict.fromkeys(["HNSW", "IVF-PQ"], needless), names)
    mistakes = {
        "Flat": f"Exact search takes {ms:g} ms, and the budget is {budget_ms:g} ms.",
        "IVF-PQ": "The whole vectors fit in memory, and codes alone would lose too much recall.",
    }
    return Choice(label, "HNSW", mistakes, names)


def _four_indexes() -> list[Choice]:
    return [
        _simplest("Photographs", *CASES.photographs[:2]),
        _simplest("Articles", *CASES.articles[:2]),
        _simplest("Products", *CASES.products[:2]),
        _simplest("Contracts", CASES.contracts, CASES.contracts_seconds * 1000),
    ]


def _indexes() -> list[Choice]:
    return [
        _simplest("Articles", 80_000, 50),
        _simplest("Products", 5_000_000, 5),
        _simplest("Photographs", 200_000_000, 100),
    ]


def _memory() -> list[Number]:
    per_byte, number, link = (
        MEMORY.vectors / MEMORY.gigabyte,
        MEMORY.number_bytes,
        MEMORY.link_bytes,
    )
    vectors = per_byte * MEMORY.dimensions * number
    links = per_byte * MEMORY.links_per_m * MEMORY.m * link
    mistakes = {
        vectors: "That is the vectors alone. Add the links.",
        links: "That is the links alone. HNSW keeps the whole vectors too.",
        vectors + links / link: f"Each link takes {link} bytes.",
        vectors + links / MEMORY.links_per_m: (
            f"Layer 0 has room for {MEMORY.links_per_m} × M links."
        ),
        vectors + links * 2: f"Count the {MEMORY.links_per_m} × M links of each vector only once.",
        vectors / number + links: (
            f"Each of the {MEMORY.dimensions} numbers takes {number} bytes too."
        ),
        vectors / number + links / link: "That counts the numbers and links. Count their bytes.",
        (vectors + links) * MEMORY.gigabyte / 2**30: "A gigabyte here is 10⁹ bytes, not 2³⁰.",
        (vectors + links) * 1000000.0 / MEMORY.vectors: (
            f"That is for one million vectors. There are {MEMORY.vectors:,}."
        ),
    }
    return [Number("Gigabytes", vectors + links, mistakes, tolerance=0.05, has_unit=True)]


EXERCISES = [
    Question("summarise-latency", "Summarise the times", _latency, givens=TIMES),
    Function(
        "write-frontier",
        "Write the frontier",
        reference=lambda settings: _unbeaten(settings, _dominates),
        chosen=[([(0.9, 1), (0.9, 2)],), ([(0.9, 2), (0.8, 1)],)],
        generate=_settings_case,
        mistakes=[
            Mistake(
                "It looks as if a setting must be beaten on both counts. Equal on one and worse on"
                " the other is dominated too.",
                lambda s: _unbeaten(s, lambda a, b: a[0] > b[0] and a[1] < b[1]),
            ),
            Mistake("Your function keeps every setting. Leave out the dominated ones.", list),
            Mistake(
                "Of two settings with the same recall, the slower is dominated.",
                lambda s: _unbeaten(s, lambda a, b: a[0] > b[0] and a[1] <= b[1]),
            ),
            Mistake(
                "Of two settings with the same time, the one with less recall is dominated.",
                lambda s: _unbeaten(s, lambda a, b: a[0] >= b[0] and a[1] < b[1]),
            ),
            Mistake(
                "It looks as if each setting meets only those before it. Compare it with all.",
                lambda s: [b for i, b in enumerate(s) if b in _unbeaten(s[: i + 1], _dominates)],
            ),
            Mistake(
                "It looks as if each setting meets only those after it. Compare it with all.",
                lambda s: [b for i, b in enumerate(s) if b in _unbeaten(s[i:], _dominates)],
            ),
            Mistake(
                "It looks as if the comparison is the wrong way around. Drop a setting when another"
                " beats it, not when it beats another.",
                lambda s: _unbeaten(s, lambda a, b: _dominates(b, a)),
            ),
            Mistake(
                "It looks as if you treated a longer time as better.",
                lambda s: _unbeaten(s, lambda a, b: a != b and a[0] >= b[0] and (a[1] >= b[1])),
            ),
            Mistake(
                "Those are the right settings. Keep them in their original order.",
                lambda s: sorted(_unbeaten(s, _dominates)),
            ),
            Mistake(
                "Those are the right settings, sorted from the best recall. Keep their order.",
                lambda s: sorted(_unbeaten(s, _dominates), reverse=True),
            ),
            Mistake(
                "Those are the dominated settings. Return the others.",
                lambda s: [this for this in s if this not in _unbeaten(s, _dominates)],
            ),
            Mistake(
                "It looks as if better in one way is enough. It must be as good in both.",
                lambda s: _unbeaten(s, lambda a, b: a != b and (a[0] >= b[0] or a[1] <= b[1])),
            ),
            Mistake(
                "It looks as if you drop a setting when another is better in either way. The other"
                " must be at least as good in both.",
                lambda s: _unbeaten(s, lambda a, b: a[0] > b[0] or a[1] < b[1]),
            ),
            Mistake(
                "You return only the setting with the best recall. A faster one can survive too.",
                lambda s: [max(s, key=lambda setting: (setting[0], -setting[1]))],
            ),
            Mistake(
                "Those are the positions. Return the settings themselves.",
                lambda s: [s.index(this) for this in _unbeaten(s, _dominates)],
            ),
            Mistake(
                "It looks as if you drop a setting only when all the others beat it. "
                "One is enough.",
                lambda s: [b for b in s if not all(_dominates(a, b) for a in s if a != b)],
            ),
        ],
        draw=_draw_settings,
        if_empty="Your function keeps no setting. "
        "What happens when a setting is compared with itself?",
    ),
    Question("choose-a-setting", "Keep the promise", _settings, givens=PROMISE),
    Question("simplest-index", "Choose an index", _four_indexes, givens=CASES),
    Question("hnsw-memory", "Does it fit?", _memory, givens=MEMORY),
]
RETIRED = {"simplest-index": Question("choose-an-index", "Choose an index", _indexes)}
