"""Several systems side by side, each against a baseline."""

import warnings
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from lib.evaluation.inputs import Qrels, Run, as_judgements
from lib.evaluation.names import parse_metrics
from lib.evaluation.scoring import score_run
from lib.evaluation.statistics import bootstrap_interval, holm, randomisation_test
from lib.metrics._inputs import Floats

# Two scores this close differ only by rounding, and count as a tie.
TIE = 1e-12


def compare(
    qrels: Qrels,
    runs: Mapping[str, Run],
    metrics: str | Iterable[str],
    *,
    baseline: str | None = None,
    confidence: float = 0.95,
    n_resamples: int = 10_000,
    seed: int = 0,
) -> pd.DataFrame:
    """Compare named runs on the same queries: a row for each metric and system.

    - `mean`, `low`, `high`: the mean over queries and its bootstrap interval.
    - `diff`, `diff_low`, `diff_high`: the same for the system minus the baseline, query by query.
    - `wins`, `ties`, `losses`: how many queries score above, level with and below the baseline.
    - `p`, `p_holm`: the paired randomisation test, alone and corrected for the table's other tests.

    The baseline is the first run unless named. It ties with itself on every query, and its rows
    do not count as tests.

    >>> runs = {"old": {"q": ["b", "a"]}, "new": {"q": ["a", "b"]}}
    >>> compare({"q": ["a"]}, runs, ["RR"]).loc["RR", "diff"].to_dict()
    {'old': 0.0, 'new': 0.5}
    """
    if not isinstance(runs, Mapping):
        raise TypeError("runs must be a dict of named runs, such as {'old': run_a, 'new': run_b}")
    if not runs:
        raise ValueError("there is no run to compare")
    baseline = next(iter(runs)) if baseline is None else baseline
    if baseline not in runs:
        raise ValueError(f"the baseline {baseline!r} is not one of the runs: {list(runs)}")

    judgements, scorers = as_judgements(qrels), parse_metrics(metrics)
    scores = {}
    for system, run in runs.items():
        try:
            scores[system], notes = score_run(judgements, run, scorers)
        except (TypeError, ValueError) as error:
            raise type(error)(f"system {system!r}: {error}") from None
        for note in notes:
            warnings.warn(f"{system}: {note}", stacklevel=2)

    def summarise(values: Floats, reference: Floats) -> dict[str, float]:
        differences = np.where(np.abs(values - reference) > TIE, values - reference, 0)
        low, high = bootstrap_interval(values, confidence, n_resamples, seed)
        diff_low, diff_high, p = 0.0, 0.0, 1.0
        if differences.any():
            diff_low, diff_high = bootstrap_interval(differences, confidence, n_resamples, seed)
            p = randomisation_test(differences, n_resamples, seed)
        return {
            "mean": values.mean(),
            "low": low,
            "high": high,
            "diff": differences.mean(),
            "diff_low": diff_low,
            "diff_high": diff_high,
            "wins": (differences > 0).sum(),
            "ties": (differences == 0).sum(),
            "losses": (differences < 0).sum(),
            "p": p,
        }

    pairs = [(metric, system) for metric in scorers for system in runs]
    rows = [
        summarise(scores[system][metric].to_numpy(), scores[baseline][metric].to_numpy())
        for metric, system in pairs
    ]
    # Levels in the order given keep the index sorted in pandas' eyes, so `.loc` never warns.
    index = pd.MultiIndex(
        levels=[list(scorers), list(runs)],
        codes=[code.tolist() for code in np.divmod(np.arange(len(pairs)), len(runs))],
        names=["metric", "system"],
    )
    table = pd.DataFrame(rows, index).assign(p_holm=1.0)
    is_test = np.array([system != baseline for _, system in pairs])
    table.loc[is_test, "p_holm"] = holm(table.loc[is_test, "p"])
    return table
