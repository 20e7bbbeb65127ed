"""nbval never looks at pictures, so each plot is tested by the data that it draws."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path
from pytest import approx

from lib import plots
from lib.ann import IVFIndex, beam_search
from retrieval_course.illustrations import figures as illustrations
from retrieval_eval import figures

RANKING_1 = [1, 0, 1, 0, 0, 1, 0, 0, 1, 1]


def named(plot, name):
    drawn = [artist for axes in plot.axes for artist in axes.get_children()]
    return [artist for artist in drawn if name in (artist.get_gid(), artist.get_label())]


def points(plot, name):
    (line,) = named(plot, name)
    return np.asarray(line.get_xydata())


def heights(bars):
    return [bar.get_height() for bar in bars]


def tiles(plot):
    """The first letter of each tile's kind, in drawing order: relevant, irrelevant or missed."""
    kinds = ("relevant", "irrelevant", "missed")
    return "".join(tile.get_gid()[0] for tile in plot.findobj(lambda a: a.get_gid() in kinds))


def test_tiles_run_left_to_right_and_the_cut_off_falls_after_rank_k():
    plot = plots.rankings({"A": [1, 0, 1]}, k=2, missed={"A": [1]})
    assert tiles(plot) == "rirm"
    first, third = named(plot, "relevant")
    (second,) = named(plot, "irrelevant")
    cut = points(plot, "cut-off")[0, 0]
    assert first.get_x() < second.get_x() + second.get_width() < cut < third.get_x()


def test_higher_grades_are_darker_so_they_read_in_greyscale():
    plot = plots.rankings({"A": [0, 1, 2, 3]}, graded=True)
    fills = [t.get_facecolor()[:3] for t in named(plot, "irrelevant") + named(plot, "relevant")]
    assert (np.diff(np.dot(fills, [0.3, 0.59, 0.11])) < -0.1).all()


def test_overlap_outcomes_and_results_mark_found_and_missed():
    assert tiles(plots.overlap(list("ABC"), list("CXA"), "")) == "rmr" + "rir"
    assert tiles(plots.outcomes(2, 1, 3, 4, "")) == "rr" + "i" + "mmm" + "iiii"
    judgements = {"a": 2, "b": 0, "c": 1}
    assert tiles(plots.results("q", {"S": ["b", "a", "c"]}, judgements, k=2)) == "irm"


def test_precision_and_recall_at_each_rank():
    plot = plots.at_each_rank([1, 0, 1], n_relevant=4, k=3)
    assert points(plot, "Recall") == approx(np.array([[1, 1 / 4], [2, 1 / 4], [3, 2 / 4]]))
    assert points(plot, "Precision")[:, 1] == approx([1, 1 / 2, 2 / 3])
    assert tiles(plot) == "rirmm"


def test_the_values_at_the_cut_off_are_ringed():
    lines = plots.at_each_rank([1, 0, 1], n_relevant=4, k=2).axes[1].lines
    rings = [line.get_xydata().tolist() for line in lines if line.get_mfc() == "none"]
    assert rings == [[[2, 1 / 4]], [[2, 1 / 2]]]


def test_ap_bars_stand_under_their_hits():
    plot = plots.ap_terms([0, 1, 0, 1], n_relevant=4)
    bars = plot.axes[1].containers[0]
    assert [bar.get_center()[0] for bar in bars] == approx([2, 4])
    assert heights(bars) == [1 / 2, 2 / 4]
    assert points(plot, "mean")[0, 1] == 1 / 4


def test_discounted_and_ideal_bars():
    plot = plots.discounted_gains([1, 0, 2], [2, 1, 3], gain="exponential", discount="reciprocal")
    kept, whole, ideal = map(heights, plot.axes[1].containers)
    assert (kept, whole, ideal) == ([1, 0, 1], [1, 0, 3], approx([7, 3 / 2, 1 / 3]))


def test_the_sawtooth_has_recall_across_and_precision_up():
    plot = plots.sawtooth([1, 0, 1], 4, "")
    assert points(plot, "hit") == approx(np.array([[1 / 4, 1], [2 / 4, 2 / 3]]))
    assert points(plot, "not relevant").tolist() == [[1 / 4, 1 / 2]]
    assert points(plots.pr_curves({"A": [0, 1]}, 4, ""), "A").tolist() == [[0, 0], [0.25, 0.5]]


def test_interpolation_rings_the_rank_that_its_value_comes_from():
    plot = plots.interpolation(RANKING_1, 5, level=0.8)
    assert points(plot, "this level").tolist() == [[0.8, 0.5]]
    assert points(plot, "its source").tolist() == [[1, 0.5]]
    assert points(plot, "interpolated")[:, 1] == approx([1, 1, 2 / 3, 0.5, 0.5, 0.5])
    assert named(plot, "interpolated")[0].get_drawstyle() == "steps-pre"
    eleven = points(plots.interpolation(RANKING_1, 5), "eleven points")[:, 1]
    assert eleven == approx([1] * 3 + [2 / 3] * 2 + [0.5] * 6)


def test_the_rectangles_add_up_to_ap():
    bars = plots.pr_area(RANKING_1, 5, "").axes[0].containers[0]
    assert sum(bar.get_width() * bar.get_height() for bar in bars) == approx(28 / 45)
    assert [bar.get_x() for bar in bars] == approx([0, 0.2, 0.4, 0.6, 0.8])


def test_lines_bars_and_histogram():
    table = pd.DataFrame({"a": [0.1, 0.9], "b": [0.5, 0.2]}, index=[1, 10])
    assert points(plots.lines(table, "", "y"), "b").tolist() == [[1, 0.5], [10, 0.2]]
    axes = plots.bars(pd.Series({"a": 3, "b": 1}), "", "x").axes[0]
    assert [bar.get_width() for bar in axes.containers[0]] == [3, 1]
    assert [label.get_text() for label in axes.get_yticklabels()] == ["a", "b"]
    plot = plots.histogram([0, 0.29, 0.3, 1], "", "x")
    assert heights(plot.axes[0].containers[0]) == [1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 1]
    assert points(plot, "mean")[0, 0] == approx(1.59 / 4)


@pytest.mark.parametrize("scores", [[], [1.5], [float("nan")]])
def test_a_histogram_refuses_what_it_cannot_show(scores):
    with pytest.raises(ValueError, match="between 0 and 1"):
        plots.histogram(scores, "", "x")


def test_differences_tails_and_intervals():
    plot = figures.differences([-0.2, 0.5, 0], "", "y")
    assert named(plot, "wins")[0].get_data().values.tolist() == [0.5, 0, 0]
    assert named(plot, "losses")[0].get_data().values.tolist() == [0, 0, -0.2]
    dark, light = figures.resampled(range(10), "", "x", outside=(1, 9)).axes[0].containers
    assert (sum(heights(dark)), sum(heights(light))) == (3, 7)
    assert all(bar.get_x() + bar.get_width() < 1.001 or bar.get_x() > 8.999 for bar in dark)
    assert all(0.999 < bar.get_x() < 9.001 - bar.get_width() for bar in light)
    table = pd.DataFrame([[2, 1, 4], [1, -1, 2]])
    whiskers, dots = figures.intervals(table, "", "x", zero=True).axes[0].collections
    assert [segment[:, 0].tolist() for segment in whiskers.get_segments()] == [[1, 4], [-1, 2]]
    assert dots.get_offsets()[:, 0].tolist() == [2, 1]
    assert [colour[0] == 1 for colour in dots.get_facecolors()] == [False, True]


def test_cells_hold_their_own_points_and_misses_lie_outside_the_probed_one():
    cloud = np.random.default_rng(0).uniform(0, 100, (80, 2))
    index = IVFIndex(cloud, nlist=6)
    plot = plots.cells(index, [50, 50], nprobe=1)
    (shapes,) = plot.axes[0].collections
    for shape, ids in zip(shapes.get_paths(), index.lists, strict=True):
        assert np.flatnonzero(Path(shape.vertices).contains_points(cloud)).tolist() == ids.tolist()
    (probed,) = np.flatnonzero(shapes.get_facecolors()[:, 0] < 1)
    inside = shapes.get_paths()[probed].contains_points
    found, missed = points(plot, "neighbour found"), points(plot, "missed")
    assert len(missed) and len(found) + len(missed) == 10
    assert inside([[50, 50], *found]).all() and not inside(missed).any()


def test_the_maps_ring_the_nearest_point():
    line, chain = [[9, 1], [5, 0], [1, 0]], {0: [1], 1: [0, 2], 2: [1]}
    for plot in (
        plots.cells(IVFIndex(line, nlist=2), [0, 0], k=3),
        illustrations.graph_search(
            line, [chain], [0, 0], beam_search(line, chain, [0, 0], 0, 1), ""
        ),
    ):
        assert points(plot, "the nearest").tolist() == [[1, 0]]


def test_maps_of_neighbours_graphs_and_codes():
    line, chain = [[9, 1], [5, 0], [7, 1], [1, 0]], {0: [1], 1: [0, 2], 2: [1, 3], 3: [2]}
    nearest = points(plots.nearest_points(line, [0, 0], k=2), "true neighbour")
    assert nearest.tolist() == [[1, 0], [5, 0]]
    assert len(named(illustrations.graphs(line, {"": chain}, ""), "links")[0].get_segments()) == 3
    plot = illustrations.graph_search(
        line, [chain], [0, 0], beam_search(line, chain, [0, 0], 0, 1), ""
    )
    assert points(plot, "route").tolist() == [[9, 1], [5, 0]]
    assert points(plot, "not reached").tolist() == [[1, 0]]
    (errors,) = illustrations.quantised([[0, 0], [4, 4]], [[1, 1], [3, 3]], "").axes[0].collections
    assert errors.get_segments()[1].tolist() == [[4, 4], [3, 3]]
    plot = illustrations.quantised([[0, 0], [4, 4]], [[1, 1], [3, 3]], "", query=[0, 2])
    assert points(plot, "true\ndistance").tolist() == [[0, 2], [0, 0]]
    assert points(plot, "estimated\ndistance").tolist() == [[0, 2], [1, 1]]


def test_trade_offs():
    sweep = pd.DataFrame({"recall": [0.5, 0.9], "distances": [10, 40]})
    assert points(plots.recall_and_work({"IVF": sweep}, "", 99), "IVF")[1].tolist() == [40, 0.9]
    plot = illustrations.shortlist([[7, 8]], [[3, 7, 8]], depth=2, name="")
    assert (points(plot, "kept")[0, 0], points(plot, "missed")[0, 0]) == (2, 3)


def test_the_frontier_and_each_budget():
    rows = [(0.95, 1, 5), (0.8, 2, 5), (0.99, 30, 5), (0.96, 3, 90), (0.9, 10, 20)]
    sweep = pd.DataFrame(rows, columns=["recall", "p95_ms", "megabytes"])
    sweep = sweep.assign(index="IVF4,Flat", setting=list("abcde"))
    best = points(figures.frontier(sweep, ""), "frontier")[:, 1]
    assert best.tolist() == [0.95, 0.96, 0.99]
    plot = figures.within_budgets(sweep, recall=0.9, p95_ms=10, megabytes=20)
    assert points(plot, "IVF4,Flat").tolist() == [[1, 0.95], [10, 0.9]]
    assert "fastest: IVF4,Flat a" in plot.alt
