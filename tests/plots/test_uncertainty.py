"""Each axis of the uncertainty plots is named after the data that runs along it."""

import pandas as pd
from pytest import approx

from lib.evaluation import compare_scores
from retrieval_eval import figures


def test_differences_run_up_and_queries_run_across():
    axes = figures.differences([-0.2, 0.5, 0, 0.1], "", y="B minus A").axes[0]
    wins, losses = (patch.get_data() for patch in axes.patches)
    assert axes.get_ylabel() == "B minus A"
    assert (wins.values + losses.values).tolist() == [0.5, 0.1, 0, -0.2]
    assert axes.get_xlabel() == "Queries, from the largest win to the largest loss"
    assert wins.edges.tolist() == [0, 1, 2, 3, 4]
    assert axes.get_xlim() == (0, 4)
    assert axes.get_ylim()[0] < -0.2 and axes.get_ylim()[1] > 0.5


def test_the_plot_and_the_table_count_the_same_wins():
    old, new = pd.Series([0.3, 0.5, 0.5, 0.5]), pd.Series([0.1 + 0.2, 0.9, 0.7, 0.1])
    table = compare_scores({"old": old.to_frame("AP"), "new": new.to_frame("AP")})
    assert table.loc[("AP", "new"), ["wins", "ties", "losses"]].tolist() == [2, 1, 1]
    assert "2 wins, 1 ties, 1 losses" in figures.differences(new - old, "", y="Gain").alt


def test_means_run_across_and_counts_run_up():
    axes = figures.resampled([0.2] * 30 + [0.7] * 5, "", x="Mean AP", outside=(0.3, 0.6)).axes[0]
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("Mean AP", "Count")
    assert [bar.get_center()[0] for bar in axes.patches] == approx([0.2, 0.7], abs=0.011)
    assert [bar.get_height() for bar in axes.patches] == [30, 5]
    assert [(text.get_position()[0], text.get_text().strip()) for text in axes.texts] == [
        (0.3, "0.300"),
        (0.6, "0.600"),
    ]


def test_each_interval_runs_across_beside_its_own_name():
    table = pd.DataFrame([[0.5, 0.4, 0.7], [0.2, 0.1, 0.25]], index=["Dense", "BM25"])
    axes = figures.intervals(table, "", x="Mean AP").axes[0]
    whiskers, dots = axes.collections
    names = {label.get_position()[1]: label.get_text() for label in axes.get_yticklabels()}
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("Mean AP", "")
    assert {names[y]: x for x, y in dots.get_offsets()} == {"Dense": 0.5, "BM25": 0.2}
    ends = {names[y]: (low, high) for (low, y), (high, _) in whiskers.get_segments()}
    assert ends == {"Dense": (0.4, 0.7), "BM25": (0.1, 0.25)}
