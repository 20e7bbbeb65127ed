"""Which columns of the scores that you computed are compared, and which one decides."""

import warnings
from collections.abc import Mapping
from contextlib import suppress

import pandas as pd

from lib.evaluation.names import parse_metrics
from retrieval_eval.formats.columns import plain
from retrieval_eval.formats.scores import Scores
from retrieval_eval.formats.sources import QUERY_TEXT, Texts
from retrieval_eval.reports.findings import Report

BARE = "score"  # The column of scores that came with no name.
HIGHEST_RATING = 10  # A higher mean is more like a percentage.


def main_metric(read: Mapping[str, Scores], group: str | Texts, is_gate: bool) -> str:
    """The column to use when none is named. A gate takes one only if no other could be meant."""
    numbers = _columns([one.numbers for one in read.values()], group)
    words = _columns([one.labels[one.unknown_labels] for one in read.values()], group)
    if not numbers:
        raise ValueError("no column holds scores; add one, with a number for each query")
    # A column of words, such as pass and fail, could be the metric too.
    if is_gate and (len(numbers) > 1 or (words and not _names_a_metric(numbers[0]))):
        raise ValueError(
            f"the limit could be for any of the columns {list(dict.fromkeys(numbers + words))}. "
            "Name the one to test with --metric (in Python, metric=)"
        )
    return numbers[0]


def comparable(
    read: Mapping[str, Scores], metrics: list[str], group: str | Texts
) -> dict[str, pd.DataFrame]:
    """Each system's `metrics`, which must be whole, and any other column that is whole in all."""
    tables, left_out = {}, []
    for system, one in read.items():
        table = one.numbers[_columns([one.numbers], group)]
        for metric in metrics:
            column = metric
            if list(table) == [BARE] and len(metrics) == 1 and metric not in one.labels:
                column, table = BARE, table.set_axis(metrics, axis="columns")
            if column in one.problems:
                raise ValueError(one.problems[column])
            if metric not in table:
                raise ValueError(
                    f"“{system}” has no column {metric!r} that holds numbers; "
                    f"choose from {list(table)}"
                )
        tables[system] = table.drop(columns=list(one.problems), errors="ignore")
        left_out += _columns([table, one.labels[one.unknown_labels]], group)
    whole = [name for name in _columns(list(tables.values()), group) if name not in metrics]
    shown = metrics + [name for name in whole if all(name in table for table in tables.values())]
    if left_out := [name for name in dict.fromkeys(left_out) if name not in shown]:
        doubt = f"These columns lack a number for some query, and are left out: {left_out}."
        warnings.warn(doubt, stacklevel=2)
    return {system: table[shown] for system, table in tables.items()}


def whole_table(one: Scores) -> pd.DataFrame:
    """Every column, for the queries' texts and groups."""
    table = pd.concat([one.labels, one.numbers.map("{:g}".format, "ignore")], axis="columns")
    return table.reset_index(names="query_id", allow_duplicates=True)


def refuse_mixed_scales(found: Report) -> None:
    """Raise ValueError if a system seems to pass because 30, meaning 30%, is more than 0.9.

    The 0.9 may be the baseline's score, or the limit.
    """
    for check in found.checks:
        metric = check.limit.metric
        highest = found.scores[found.baseline][metric].max()
        if 0 < highest <= 1 < check.mean:
            raise ValueError(
                f"{metric} is never above {highest:g} for “{found.baseline}”, but its mean is "
                f"{check.mean:g} for “{check.system}”. Write both on one scale"
            )
        lowest = min(table[metric].min() for table in found.scores.values())
        if 0 < check.floor < 1 < check.mean and (lowest >= 1 or check.mean > HIGHEST_RATING):
            raise ValueError(
                f"the limit lets {metric} fall to {check.floor:g}, but its scale does not seem to "
                f"be 0 to 1: its lowest score is {lowest:g}, and its mean is {check.mean:g} for "
                f"“{check.system}”. Give a tighter limit, in the metric’s own units"
            )


def _columns(tables: list[pd.DataFrame], group: str | Texts) -> list[str]:
    """The tables' columns, without the queries' texts and groups."""
    labels = {plain(name) for name in [*QUERY_TEXT, group] if isinstance(name, str)}
    names = dict.fromkeys(name for table in tables for name in table.columns)
    return [name for name in names if plain(name) not in labels]


def _names_a_metric(column: str) -> bool:
    with suppress(ValueError):
        return plain(column) == BARE or bool(parse_metrics(column))
    return False
