"""Play with one small ranking."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import ipywidgets

from lib import plots
from lib.language import _
from lib.metrics.graded import DISCOUNTS, GAINS
from lib.widgets.explorer import Explorer, menu, slider, steps


def recall_at_k(hits: Sequence[int], n_relevant: int) -> Explorer:
    """Slide the cut-off along a ranking and watch recall.

    >>> explorer = recall_at_k([1, 0, 1], n_relevant=4)
    >>> explorer.set(k=2)
    >>> explorer.figure.alt
    'Recall@2 = 1/4 = 0.25. ...'
    """
    return Explorer(
        lambda k: plots.at_each_rank(hits, n_relevant, k=k, precision=False),
        {"k": slider(_("Cut-off K"), 1, len(hits), min(5, len(hits)))},
    )


def precision_and_recall(hits: Sequence[int]) -> Explorer:
    """Click results relevant or not, move the cut-off, and change how many were missed.

    >>> explorer = precision_and_recall([1, 0, 0])
    >>> explorer.set(rank_2=True, missed=2)
    >>> explorer.figure.alt
    'P@3 = 2/3 = 0.67        R@3 = 2/4 = 0.50. ...'
    """

    def draw(k: int, missed: int, **is_hit: bool) -> plots.Plot:
        chosen = [int(hit) for hit in is_hit.values()]
        return plots.at_each_rank(chosen, sum(chosen) + missed, k=k)

    buttons = {f"rank_{rank}": _hit_button(rank, hit) for rank, hit in enumerate(hits, start=1)}
    sliders = {
        "k": slider(_("Cut-off K"), 1, len(hits), min(3, len(hits))),
        "missed": slider(_("Relevant but missed"), 0, 5),
    }
    return Explorer(draw, sliders, buttons)


def _hit_button(rank: int, hit: int) -> Any:
    button = ipywidgets.ToggleButton(bool(hit), description=str(rank), layout={"width": "58px"})
    button.tooltip = _("Is the result at rank {rank} relevant?").format(rank=rank)
    ipywidgets.dlink((button, "value"), (button, "icon"), lambda on: "check" if on else "")
    return button


def interpolation(hits: Sequence[int], n_relevant: int, level: float = 0.5) -> Explorer:
    """Slide the recall level and see which rank its precision comes from.

    >>> explorer = interpolation([1, 0, 0, 1], n_relevant=2)
    >>> explorer.set(level=0.8)
    >>> explorer.figure.alt
    'At recall 0.80 or more, the best precision is 0.50 (rank 4). ...'
    """
    levels = [(f"{step / 20:.2f}", step / 20) for step in range(21)]
    return Explorer(
        partial(plots.interpolation, hits, n_relevant),
        {"level": steps(_("Recall level"), levels, round(level * 20) / 20)},
    )


def moving_hit(others: Sequence[int], rank: int) -> Explorer:
    """Slide one more hit through the ranking `others`, and watch AP.

    >>> moving_hit([1, 0, 0], rank=4).figure.alt
    'AP = (1.00 + 0.50) / 2 = 0.750. ...'
    """

    def draw(rank: int, missed: int) -> plots.Plot:
        hits = [*others[: rank - 1], 1, *others[rank - 1 :]]
        return plots.ap_terms(hits, sum(hits) + missed)

    controls = {
        "rank": slider(_("Rank of the moving hit"), 1, len(others) + 1, rank),
        "missed": slider(_("Relevant but missed"), 0, 3),
    }
    return Explorer(draw, controls)


def graded_ranking(grades: Sequence[int]) -> Explorer:
    """Regrade and swap results, add one that was missed, and switch gain and discount.

    >>> explorer = graded_ranking([0, 0, 2])
    >>> explorer.set(gain="exponential")
    >>> explorer.figure.alt
    'NDCG = DCG / ideal DCG = 1.500 / 3.000 = 0.500. ...'
    """

    def draw(gain: str, discount: str, missed: int, **by_rank: int) -> plots.Plot:
        chosen = list(by_rank.values())
        return plots.discounted_gains(chosen, [*chosen, missed], gain=gain, discount=discount)

    def swap(rank: int, _: object) -> None:
        upper, lower = f"rank_{rank}", f"rank_{rank + 1}"
        explorer.set(**{upper: row[lower].value, lower: row[upper].value})

    row: dict[str, Any] = {}
    for rank, grade in enumerate(grades, start=1):
        row[f"rank_{rank}"] = menu(_("Rank {rank}").format(rank=rank), range(4), width=102)
        row[f"rank_{rank}"].value = grade
        if rank < len(grades):
            tooltip = _("Swap ranks {rank} and {next}").format(rank=rank, next=rank + 1)
            row[f"swap_{rank}"] = ipywidgets.Button(
                icon="exchange", tooltip=tooltip, layout={"width": "38px"}
            )
            row[f"swap_{rank}"].on_click(partial(swap, rank))
    missed = [(_("grade {grade}").format(grade=grade), grade) for grade in (1, 2, 3)]
    options = {
        "gain": menu(_("Gain"), GAINS, width=170),
        "discount": menu(_("Discount"), DISCOUNTS, width=190),
        "missed": menu(_("Missed document"), [(_("none"), 0), *missed]),
    }
    explorer = Explorer(draw, row, options)
    return explorer
