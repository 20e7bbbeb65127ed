import tracemalloc

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from lib.evaluation.statistics import (
    bootstrap_interval,
    bootstrap_means,
    holm,
    randomisation_test,
    sign_flip_means,
)


def scipy_p(differences, n_resamples):
    return stats.permutation_test(
        [differences], np.mean, permutation_type="samples", n_resamples=n_resamples, random_state=1
    ).pvalue


@pytest.mark.parametrize("confidence", [0.8, 0.95])
def test_the_interval_agrees_with_scipy(confidence):
    values = np.random.default_rng(0).beta(0.5, 2, size=60)
    expected = stats.bootstrap(
        [values], np.mean, confidence_level=confidence, method="percentile", random_state=1
    ).confidence_interval
    assert bootstrap_interval(values, confidence) == approx(tuple(expected), abs=0.003)


def test_bootstrap_means_spread_by_the_standard_error():
    values = np.random.default_rng(0).random(300)
    means = bootstrap_means(values, 5001)
    assert len(means) == 5001
    assert means.std() == approx(stats.sem(values, ddof=0), rel=0.04)


@pytest.mark.parametrize("n", [2, 5, 9, 13])
def test_few_differences_give_scipys_exact_p(n):
    tenths = np.random.default_rng(n).integers(-3, 6, size=n)
    # SciPy gets whole numbers, so that rounding cannot break its ties.
    assert randomisation_test(tenths / 10, 2**n) == approx(scipy_p(tenths, np.inf), abs=1e-12)


def test_many_differences_give_scipys_p_within_sampling_error():
    differences = np.random.default_rng(3).normal(0.03, 0.2, size=80)
    assert randomisation_test(differences) == approx(scipy_p(differences, 20_000), abs=0.02)


def test_the_ends_of_the_range_of_p():
    assert randomisation_test([1] * 50, 999) == 1 / 1000
    assert randomisation_test([0] * 50) == randomisation_test([0.3]) == 1


def test_equal_systems_differ_significantly_about_one_time_in_twenty():
    samples = np.random.default_rng(0).normal(size=(400, 20))
    p = np.array([randomisation_test(sample, 199, seed) for seed, sample in enumerate(samples)])
    assert (p <= 0.05).mean() == approx(0.05, abs=0.025)


@pytest.mark.parametrize("resample", [bootstrap_means, sign_flip_means])
def test_the_seed_decides(resample):
    values = np.arange(30)
    assert (resample(values, 50, seed=1) == resample(values, 50, seed=1)).all()
    assert (resample(values, 50, seed=1) != resample(values, 50, seed=2)).any()


@pytest.mark.parametrize("resample", [bootstrap_means, sign_flip_means])
def test_memory_does_not_grow_as_queries_times_resamples(resample):
    tracemalloc.start()
    try:
        resample(np.ones(20_000), 500)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 20_000 * 500 * 8 / 4


def test_holm_by_hand():
    assert holm([0.01, 0.04, 0.03, 0.005]) == approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.6, 0.7, 0.02, 0.02]) == approx([1, 1, 0.08, 0.08])
    assert len(holm([])) == 0


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: bootstrap_means([]), ValueError, "no values"),
        (lambda: bootstrap_means([np.nan]), ValueError, "NaN"),
        (lambda: bootstrap_means([1], 0), ValueError, "from 1 to"),
        (lambda: bootstrap_means([1], 10**12), ValueError, "from 1 to"),
        (lambda: randomisation_test([1], 1e4), TypeError, "whole number"),
        (lambda: bootstrap_interval([1], 95), ValueError, "such as 0.95"),
        (lambda: holm([5]), ValueError, "between 0 and 1"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()
