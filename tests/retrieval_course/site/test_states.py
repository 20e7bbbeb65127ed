"""The record of a control says what the notebook's own widget does."""

from types import SimpleNamespace

import ipywidgets
import pytest

import retrieval_eval.widgets
from lib import widgets
from lib.plots import Plot
from lib.widgets.explorer import Explorer, menu, slider
from retrieval_course.illustrations import controls
from retrieval_course.site.states import record
from retrieval_course.site.subsets import SUBSETS, every, only


def describe(**values):
    return SimpleNamespace(alt=" ".join(map(str, values.values())), png=lambda quick: b"")


def follow(control, *moves):
    """The alt text reached by choosing, for each (input, option) in turn, that option."""
    state = control["states"][0]
    for place, option in moves:
        state = control["states"][state["moves"][place][option]]
    return state["alt"]


def test_a_small_control_is_recorded_whole():
    explorer = Explorer(describe, {"k": slider("K", 1, 3, 2), "q": menu("Q", ["a", "b"])})
    control = record(explorer, None, 100)
    assert control["whole"] and len(control["states"]) == 6
    assert [follow(control), follow(control, (0, 2), (1, 1))] == ["2 a", "3 b"]


def test_one_input_may_reset_another_and_change_its_range():
    step, length = slider("Step", 1, 2, 2), menu("Length", [2, 4])

    def to_the_end(_):
        step.max = length.value
        step.value = step.max

    length.observe(to_the_end, names="value")
    control = record(Explorer(describe, {"step": step, "length": length}), None, 100)
    assert sorted(s["alt"] for s in control["states"]) == ["1 2", "1 4", "2 2", "2 4", "3 4", "4 4"]
    assert follow(control, (0, 0), (1, 1)) == "4 4"
    assert follow(control, (1, 1), (0, 2)) == "3 4"


def test_a_subset_keeps_the_first_setting_and_fixes_what_it_leaves_out():
    explorer = Explorer(describe, {"k": slider("K", 1, 9, 5), "q": menu("Q", ["a", "b"])})
    control = record(explorer, {"k": only(1, 9)}, 100)
    assert not control["whole"]
    assert sorted(state["alt"] for state in control["states"]) == ["1 a", "5 a", "9 a"]
    with pytest.raises(ValueError, match="cutoff"):
        record(explorer, {"cutoff": every}, 100)


def test_a_large_control_with_no_subset_is_thinned_evenly():
    control = record(
        Explorer(describe, {"x": slider("X", 0, 100), "y": slider("Y", 0, 100)}), None, 25
    )
    assert {state["labels"][0] for state in control["states"]} == {"0", "25", "50", "75", "100"}
    assert len(control["states"]) == 25 and not control["whole"]


def test_an_input_that_a_page_cannot_show_is_named():
    with pytest.raises(ValueError, match="cannot show a Text"):
        record(Explorer(describe, {"words": ipywidgets.Text()}), None, 100)


def test_a_swap_button_leads_to_the_swapped_ranking(monkeypatch):
    monkeypatch.setattr(Plot, "png", lambda *_, **__: b"")
    control = record(widgets.graded_ranking([0, 2]), {"swap_1": every}, 100)
    # A grade of 2 earns 2 / log2(3) = 1.262 at rank 2, and 2 at rank 1.
    assert "1.262 / 2.000" in follow(control)
    assert "2.000 / 2.000" in follow(control, (1, 0))


def test_each_subset_is_named_after_a_widget():
    assert set(SUBSETS) <= {*vars(widgets), *vars(controls), *retrieval_eval.widgets.__all__}
