from functools import partial

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

import dscore
from benchmarks.hypothesis_grid import CELLS, QUICK, rate
from dscore.stats.correlation_inference import robust_z_variance
from tests.stats.hypothesis.conftest import grouped

Y = {"value": "y", "by": "g"}


@pytest.mark.parametrize("name", QUICK)
def test_a_slice_of_the_grid(name):
    """Cells where the textbook test errs 10% or more. 300 runs have an error of 1.3 points."""
    cell = CELLS[name]
    assert rate(cell, partial(cell.default, resamples=999), runs=300) <= 0.08


def test_normal_data_nearly_always_gets_welchs_answer():
    random, same = np.random.default_rng(0), []
    for _ in range(100):
        a, b, c = random.normal(0, 3, 12), random.normal(1, 1, 40), random.normal(0, 2, 25)
        two, three = (
            dscore.compare_groups(grouped(**x), **Y)
            for x in ({"a": a, "b": b}, {"a": a, "b": b, "c": c})
        )
        welch = stats.ttest_ind(a, b, equal_var=False), stats.f_oneway(a, b, c, equal_var=False)
        same += [
            ours.p_value == approx(its.pvalue)
            for ours, its in zip((two, three), welch, strict=True)
        ]
    assert np.mean(same) > 0.94


@pytest.mark.parametrize("compare", ["means", "ranks"])
@pytest.mark.parametrize("alternative", ["two_sided", "greater", "less"])
def test_the_interval_excludes_zero_just_when_the_test_is_significant(compare, alternative):
    random = np.random.default_rng(1)
    for shift in np.linspace(-1.5, 1.5, 12):
        table = grouped(
            a=random.lognormal(size=12).round() + round(shift), b=random.lognormal(size=90).round()
        )
        options = Y | {"compare": compare, "alternative": alternative, "resamples": 999}
        p_value = dscore.compare_groups(table, **options).p_value
        for alpha in p_value * 0.99, p_value * 1.01:
            if 1e-9 < alpha < 0.99:
                low, high = dscore.compare_groups(table, **options, confidence=1 - alpha).interval
                assert (low > 0 or high < 0) == (p_value < alpha)


@pytest.mark.parametrize("compare", ["means", "ranks"])
@pytest.mark.parametrize("control", [None, "b"])
def test_follow_ups_agree_with_their_intervals(compare, control):
    random = np.random.default_rng(2)
    for _ in range(15):
        sizes = zip("abcd", (12, 30, 60, 15), strict=True)
        table = grouped(**{g: random.poisson(random.uniform(0.3, 1.5), n) for g, n in sizes})
        pairs = dscore.compare_groups(table, **Y, compare=compare, control=control).follow_ups
        assert list((pairs["low"] > 0) | (pairs["high"] < 0)) == list(pairs["p_adjusted"] < 0.05)


def test_calibration_ignores_order_and_units_and_has_no_floor():
    random = np.random.default_rng(3)
    table = grouped(a=random.exponential(size=15) + 6, b=random.exponential(size=80))
    result = dscore.compare_groups(table, **Y)
    other = dscore.compare_groups(table.assign(y=table["y"] * 1e3)[::-1], **Y, groups=["b", "a"])
    assert result.calibrated
    assert result.classic_p_value <= result.p_value < 1e-8
    assert other.p_value == approx(result.p_value)
    assert other.interval == approx(tuple(-1e3 * end for end in result.interval[::-1]))


def test_large_groups_are_not_resampled():
    values = np.random.default_rng(4).exponential(size=20_000)
    result = dscore.compare_groups(pd.DataFrame({"y": values, "g": np.arange(20_000) % 2}), **Y)
    assert result.resamples is None


def test_an_ordered_category_is_compared_by_ranks():
    scale = pd.CategoricalDtype(["none", "mild", "moderate", "severe"], ordered=True)
    codes = np.random.default_rng(5).integers(0, 4, 60)
    table = pd.DataFrame(
        {"y": pd.Categorical.from_codes(codes, dtype=scale), "g": list("abc") * 20}
    )
    numbered = table.assign(y=codes)
    assert dscore.compare_groups(table, **Y).p_value == approx(
        dscore.compare_groups(numbered, **Y, compare="ranks").p_value
    )
    assert dscore.kruskal_wallis(table, **Y).p_value == dscore.kruskal_wallis(numbered, **Y).p_value


def test_pairs_allow_for_time_whether_long_or_wide():
    days = pd.date_range("2024-01-01", periods=200)
    wide = pd.DataFrame({"date": days, "unit": range(200), "b": 0.0})
    wide["a"] = np.random.default_rng(6).normal(size=200).cumsum()
    long = wide.melt(["date", "unit"], var_name="g", value_name="y")
    from_wide = dscore.compare_pairs(wide, columns=["a", "b"])
    assert "serial correlation" in from_wide.cautions[-1]
    assert dscore.compare_pairs(long, **Y, subject="unit").p_value == approx(from_wide.p_value)


def test_a_correlation_gives_the_textbook_p_value_beside_its_own():
    random = np.random.default_rng(0)
    x = random.gamma(4, size=200)
    table = pd.DataFrame({"x": x, "y": x * random.normal(size=200)})
    robust, textbook = (
        dscore.correlation_test(table, x="x", y="y", equal_var=e) for e in (False, True)
    )
    assert (
        robust.classic_p_value == textbook.p_value == approx(stats.pearsonr(x, table["y"]).pvalue)
    )
    assert robust.p_value > textbook.p_value


@pytest.mark.parametrize("method", ["pearson", "spearman"])
def test_the_robust_variance_is_near_the_jackknifes(method):
    random = np.random.default_rng(7)
    x = random.uniform(size=600)
    y = x * (1 + 2 * random.normal(size=600))
    scored = stats.rankdata if method == "spearman" else np.asarray
    left_out = [
        np.corrcoef(scored(np.delete(x, i)), scored(np.delete(y, i)))[0, 1] for i in range(600)
    ]
    jackknife = 600 * 599 * np.arctanh(left_out).var()
    assert robust_z_variance(scored(x), scored(y), method) == approx(jackknife, rel=0.025)
