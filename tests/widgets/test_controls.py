"""Every control, driven to its extremes: a callback that never fires is never tested."""

import ipywidgets
import numpy as np
import pandas as pd
import pytest

import retrieval_eval.widgets
from lib import datasets, plots, widgets
from lib.ann import HNSWIndex, IVFIndex
from lib.widgets.explorer import WIDGET_VIEW
from retrieval_course.illustrations import controls
from retrieval_eval.widgets import query_browser

RANKING_1 = [1, 0, 1, 0, 0, 1, 0, 0, 1, 1]
POINTS = np.random.default_rng(0).integers(0, 1000, (100, 2))
SWEEP = pd.DataFrame(
    {"index": "IVF4,Flat", "setting": ["a", "b"], "recall": [0.6, 0.95]}
    | {"p95_ms": [0.1, 1], "megabytes": [8, 80]}
)
QRELS = {"q1": {"a": 1}, "q2": {"a": 1}, "q3": {"a": 1}}
RUNS = {
    "old": {"q1": ["a"], "q2": ["b"], "q3": ["a"]},
    "new": {"q1": ["a"], "q2": ["a"], "q3": ["b"]},
}
ARGUMENTS = {
    "budgets": [SWEEP],
    "filtered_cells": [
        IVFIndex(POINTS, nlist=5),
        [500, 500],
        {"Left": POINTS[:, 0] < 500, "Nothing": POINTS[:, 0] < 0},
    ],
    "first_search": [datasets.help_collection(), ["borders for tables", "adding points"]],
    "graded_ranking": [[3, 2, 3, 0, 1]],
    "graph_search": [HNSWIndex(POINTS, m=4), {"here": [0, 0], "there": [900, 900]}],
    "interpolation": [RANKING_1, 6],
    "moving_hit": [[0] * 9, 10],
    "precision_and_recall": [RANKING_1],
    "probed_cells": [IVFIndex(POINTS, nlist=5), [500, 500]],
    "query_browser": [QRELS, RUNS],
    "recall_at_k": [RANKING_1, 8],
    "shortlist": [[[1, 2]], {8: [list(range(300))[::-1]], 16: [list(range(300))]}],
    "slide": ["n", [1, 2], lambda n: plots.rankings({"": [1] * n})],
}


WITHOUT_A_FIGURE = {"judge", "predict", "show_progress"}
HOMES = (controls, retrieval_eval.widgets, widgets)


def make(name):
    home = next(home for home in HOMES if name in vars(home))
    return getattr(home, name)(*ARGUMENTS[name])


def extremes(control):
    if isinstance(control, ipywidgets.ToggleButton):
        return "value", False, True
    if hasattr(control, "options"):
        return "index", 0, len(control.options) - 1
    return "value", control.min, control.max


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", sorted(set(widgets.__all__) - WITHOUT_A_FIGURE))
def test_every_control_changes_the_picture(name):
    explorer = make(name)
    for label, control in explorer.controls.items():
        trait, *ends = extremes(control)
        start, pictures = getattr(control, trait), set()
        for value in [*ends, start]:
            setattr(control, trait, value)
            pictures.add(bytes(explorer.image.value))
        assert len(pictures) > 1, label
    for end in (1, 2):  # and all of them at once
        for control in explorer.controls.values():
            setattr(control, extremes(control)[0], extremes(control)[end])
        assert explorer.image.tooltip == explorer.figure.alt


@pytest.mark.parametrize(
    ("name", "values", "words"),
    [
        ("recall_at_k", {"k": 9}, "Recall@9 = 4/8 = 0.50"),
        ("precision_and_recall", {"rank_2": True, "missed": 2}, "3/3 = 1.00        R@3 = 3/8"),
        ("interpolation", {"level": 1}, "No rank reaches recall 1.00"),
        ("moving_hit", {"rank": 4, "missed": 1}, "(0.25 + 0) / 2 = 0.125"),
        ("graded_ranking", {"gain": "exponential"}, "12.780 / 13.347 = 0.957"),
        ("probed_cells", {"nprobe": 5}, "found 10 of 10 neighbours with 105 distances"),
        ("query_browser", {"place": 1}, "“q3”. old: nDCG@10 1.00"),
        ("query_browser", {"place": 3}, "“q2”. old: nDCG@10 0.00"),
        ("budgets", {"recall": 0.5, "megabytes": 10}, "1 of 2 settings survive"),
    ],
)
def test_the_picture_shows_the_right_value(name, values, words):
    explorer = make(name)
    explorer.set(**values)
    assert words in explorer.figure.alt


def test_the_query_moves_across_and_up_as_its_sliders_say():
    explorer = widgets.probed_cells(ARGUMENTS["probed_cells"][0], [200, 700])
    assert [explorer.controls[name].value for name in "xy"] == [200, 700]
    explorer.set(x=300)
    (query,) = [line for line in explorer.figure.axes[0].lines if line.get_label() == "query"]
    assert query.get_xydata().tolist() == [[300, 700]]


@pytest.mark.parametrize("keyed", [dict, pd.Series])
def test_the_browser_shows_the_text_of_whole_number_ids(keyed):
    runs = {"old": {1: [7]}}
    explorer = query_browser({1: [7]}, runs, keyed({1: "tea"}), keyed({7: "Oolong"}))
    assert "Search: “tea”" in explorer.figure.alt and "“Oolong”" in explorer.figure.alt


def test_the_browser_keeps_two_columns_for_one_system():
    explorer = make("query_browser")
    explorer.set(right="old")
    assert explorer.figure.alt.count("old: nDCG@10") == 2


def test_a_swap_button_exchanges_neighbours():
    explorer = make("graded_ranking")
    explorer.box.children[0].children[1].click()
    assert "Grades 2 3 3 0 1" in explorer.figure.alt


def test_two_widgets_keep_their_own_state():
    one, other = make("recall_at_k"), make("recall_at_k")
    one.set(k=1)
    assert other.figure.alt.startswith("Recall@5")


def test_a_picture_stands_in_for_the_widget():
    data, _ = make("recall_at_k")._repr_mimebundle_()
    assert set(data) == {WIDGET_VIEW, "image/png", "text/html", "text/plain"}


def test_progress_shows_a_bar_and_then_empties_it(monkeypatch):
    shown = []

    class Handle:
        def update(self, bundle, raw):
            shown.append(bundle)

    monkeypatch.setattr("lib.widgets.progress.display", lambda *_, **__: Handle())
    assert list(widgets.show_progress("ab", "<Work>")) == ["a", "b"]
    assert shown[0]["text/html"] == '<progress value="0" max="2"></progress> &lt;Work&gt;'
    assert shown[-1] == {}
