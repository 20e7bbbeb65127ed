import numpy as np
import pandas as pd
import pytest

from lib import ann_recall
from lib.metrics import cohens_kappa, kendalls_tau
from retrieval_eval import figures

LABELS = pd.Series([1, 1, 0, 2, 0], index=list("abcde"))


@pytest.mark.parametrize("measure", [cohens_kappa, kendalls_tau])
@pytest.mark.parametrize("second_form", [pd.Series, dict])
@pytest.mark.parametrize("first_form", [pd.Series, dict])
def test_a_judge_agrees_with_itself_in_any_order(measure, first_form, second_form):
    for seed in range(5):
        shuffled = LABELS.sample(frac=1, random_state=seed)
        assert measure(first_form(LABELS), second_form(shuffled)) == 1


def test_a_list_is_paired_by_position():
    assert cohens_kappa(LABELS[::-1], [0, 2, 0, 1, 1]) == 1


def test_columns_of_one_resampled_table_may_repeat_a_label():
    drawn = LABELS[list("aacd")]
    assert cohens_kappa(drawn, drawn) == 1


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (LABELS[:4], "only one side has 'e'"),
        (LABELS.rename({"a": "z"}), "only one side has 'z'"),
        (LABELS[list("abcdee")], "'e' is repeated"),
    ],
)
def test_labels_that_cannot_be_paired_are_named(other, message):
    with pytest.raises(ValueError, match=message):
        cohens_kappa(LABELS, other)


@pytest.mark.parametrize("form", [dict, pd.Series, lambda rows: pd.DataFrame(rows).T])
def test_ann_recall_pairs_ids_and_distances_by_query(form):
    true, found = form({"x": [1, 2], "y": [3, 4]}), form({"y": [3, 9], "x": [2, 1]})
    assert ann_recall(true, found, k=2).tolist() == [1, 0.5]
    distances = {
        "true_distances": form({"y": [5, 6], "x": [1, 2]}),
        "found_distances": form({"x": [2, 1], "y": [5, 6]}),
    }
    assert np.all(ann_recall(true, found, k=2, **distances) == 1)


def test_the_picture_of_two_judges_pairs_by_label():
    assert figures.judges({"Me": LABELS, "You": LABELS[::-1]}).alt.endswith("differ on 0 of 5.")
