import numpy as np
import pandas as pd
import pytest
import scipy.stats

from dscore import InputError, normality
from dscore.stats.distributions.shape import critical_distance, qq_distance
from dscore.stats.ranks import normal_scores

METHODS = ["lilliefors", "shapiro", "anderson"]


def check(values, **options):
    return normality(pd.DataFrame({"x": values}), value="x", **options)


@pytest.mark.parametrize("method", METHODS)
def test_agrees_with_r(r, method):
    for case in r["normality"]:
        result = check(case["x"], method=method)
        statistic, p = case["tests"][method]
        assert result.statistic == pytest.approx(statistic, rel=1e-7)
        # nortest rounds its floor for Anderson-Darling to two digits.
        assert result.p_value == pytest.approx(p, rel=0.02 if p == 3.7e-24 else 1e-5, abs=0)


@pytest.mark.parametrize("method", METHODS)
def test_with_groups_the_residuals_are_judged(r, method):
    data = pd.DataFrame({name: r["powers"][name] for name in ("y", "group")})
    result = normality(data, value="y", by="group", method=method)
    expected = r["powers"]["residual_tests"][method]
    assert [result.statistic, result.p_value] == pytest.approx(expected, rel=1e-5)


def test_fitted_parameters_are_not_taken_as_known():
    result = check([1, 1, 2, 2, 3, 3, 4, 5, 9, 20])
    assert result.statistic == pytest.approx(0.30)
    assert result.p_value == pytest.approx(0.011, abs=0.001)


def test_above_5000_rows_shapiro_has_no_p_value():
    values = np.random.RandomState(0).gamma(9, size=6_001)
    result = check(values, method="shapiro")
    with pytest.warns(UserWarning, match="5000"):
        assert result.statistic == pytest.approx(scipy.stats.shapiro(values).statistic, rel=1e-8)
    assert result.p_value is None


@pytest.mark.parametrize("method", METHODS)
def test_units_and_row_order_change_nothing(r, method):
    values = np.array(r["normality"][8]["x"])
    expected = check(values, method=method).p_value
    for changed in values[::-1] * 1e-40, 1e6 - values:
        assert check(changed, method=method).p_value == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("size", [10, 50, 400])
def test_one_normal_sample_in_twenty_passes_the_chance_distance(size):
    samples, scores = np.sort(np.random.RandomState(0).randn(2_000, size)), normal_scores(size)
    distances = np.array([qq_distance(scores, sample) for sample in samples])
    assert np.mean(distances > critical_distance(size)) == pytest.approx(0.05, abs=0.015)


def test_rounding_noise_has_no_shape():
    with pytest.raises(InputError, match="no variation"):
        check([0.1 + 0.2, 0.3] * 5)
    data = pd.DataFrame({"x": [0.1] * 300 + [0.7] * 700, "g": ["a"] * 300 + ["b"] * 700})
    with pytest.raises(InputError, match="no variation within"):
        normality(data, value="x", by="g")
