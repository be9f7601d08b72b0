from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from pytest import approx

import dscore
from dscore.stats.hypothesis import ks_statistic
from tests.stats.hypothesis.conftest import grouped


def test_large_samples_with_few_values_still_allow_for_ties(monkeypatch):
    random = np.random.default_rng(3)
    table = grouped(a=random.poisson(1, 900), b=random.poisson(1.05, 1_000))
    simulated = dscore.ks_two_sample(table, value="y", by="g")
    monkeypatch.setattr(ks_statistic, "_MOST_EXACT_CELLS", 10**6)
    exact = dscore.ks_two_sample(table, value="y", by="g")
    assert (simulated.exact, exact.exact) == (False, True)
    assert simulated.p_value == approx(exact.p_value, abs=0.03)
    assert scipy.stats.ks_2samp(table.y[:900], table.y[900:]).pvalue > exact.p_value + 0.1


def test_large_samples_without_ties():
    first, second = np.random.default_rng(0).normal(0, 1, (2, 3_000))
    result = dscore.ks_two_sample(grouped(a=first, b=second + 0.05), value="y", by="g")
    expected = scipy.stats.ks_2samp(first, second + 0.05)
    assert (result.statistic, result.p_value) == approx(
        (expected.statistic, expected.pvalue), rel=0.01
    )


def test_rounding_alone_is_not_a_misfit():
    values = np.random.default_rng(0).normal(10, 2, 2_000).round()
    assert scipy.stats.kstest(values, scipy.stats.norm(10, 2).cdf).pvalue < 1e-10
    table = pd.DataFrame({"y": values})
    result = dscore.ks_one_sample(table, value="y", parameters=[10, 2])
    assert result.p_value > 0.2
    assert result.picture.size == approx(result.statistic)
    assert dscore.ks_one_sample(table, value="y", parameters=[10.3, 2]).p_value < 0.001


@pytest.mark.parametrize("alternative", ["two_sided", "greater", "less"])
@pytest.mark.parametrize("seed", range(6))
def test_the_gap_and_its_chance_are_those_of_every_arrangement(alternative, seed):
    values = np.random.default_rng(seed).integers(0, 3 + 4 * seed, 11)
    below = values <= values[:, None]

    def gap(chosen):
        leads = below[:, ~chosen].mean(axis=1) - below[:, chosen].mean(axis=1)
        return {"two_sided": abs(leads), "greater": leads, "less": -leads}[alternative].max()

    every = np.array([gap(np.isin(range(11), rows)) for rows in combinations(range(11), 4)])
    table = grouped(a=values[:4], b=values[4:])
    result = dscore.ks_two_sample(table, value="y", by="g", alternative=alternative)
    assert (result.statistic, result.picture.size) == approx((every[0], every[0]))
    assert result.p_value == approx(np.mean(every >= every[0] - 1e-9))
