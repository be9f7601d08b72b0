import json

import numpy as np
import pandas as pd
import pytest

from dscore import InputError, bootstrap_regression
from tests.conftest import ROOT


def fit(x, y, **options):
    return bootstrap_regression(pd.DataFrame({"x": x, "y": y}), x="x", y="y", **options)


def test_nist_norris(public_data):
    y, x = np.loadtxt(public_data / "nist" / "Norris.dat", skiprows=60).T
    result = fit(x, y)
    assert result.estimate == pytest.approx(1.00211681802045, rel=1e-14)
    assert result.intercept == pytest.approx(-0.262323073774029, rel=1e-11)
    assert result.share_at_or_below_zero == 0 < result.p_value


def test_intercept_and_band_agree_with_r():
    r = json.loads((ROOT / "tests" / "reference" / "bootstrap.json").read_text())
    x, y, expected = r["table"]["x"], r["table"]["y"], r["cases"]["intercept"]
    result = fit(x, y, resamples=40_000, method="bca")
    assert result.intercept == pytest.approx(expected["estimate"])
    assert result.intercept_interval == pytest.approx(
        expected["bca"], abs=0.1 * expected["standard_error"]
    )


def test_band_and_share_match_refitted_lines():
    random = np.random.default_rng(0)
    x = random.uniform(5, 9, 60)
    y = 0.1 * x + random.normal(size=60)
    rows = random.integers(0, 60, (3_000, 60))
    slopes, intercepts = np.array([np.polyfit(x[i], y[i], 1) for i in rows]).T
    result = fit(x, y, method="percentile")
    low, high = np.quantile(
        intercepts + np.outer(result.resampled_lines.x, slopes), [0.025, 0.975], axis=1
    )
    assert result.resampled_lines.fitted == pytest.approx(
        np.polyval(np.polyfit(x, y, 1), result.resampled_lines.x)
    )
    assert result.resampled_lines.low == pytest.approx(low, abs=0.05)
    assert result.resampled_lines.high == pytest.approx(high, abs=0.05)
    assert result.share_at_or_below_zero == pytest.approx(np.mean(slopes <= 0), abs=0.03)


def test_resamples_with_a_single_x_are_left_out():
    result = fit([0.1, 0.1, 0.1, 0.7], [1, 2, 3, 7])
    assert np.isnan(result.replicates).mean() == pytest.approx(0.75**4 + 0.25**4, abs=0.02)
    assert result.interval == pytest.approx((4 / 0.6, 6 / 0.6))
    assert "no value on 3" in result.cautions[-1]


def test_a_perfect_line_has_no_spread_from_rounding():
    x = np.arange(50) / 10
    result = fit(x, 0.3 * x + 0.7)
    assert (result.standard_error, result.method) == (0, "percentile")
    assert result.interval == pytest.approx((0.3, 0.3))


@pytest.mark.parametrize(
    ("x", "y", "words"),
    [([1, 2], [1, 3], "at least 3"), ([0.1] * 9, range(9), "no variation in 'x'")],
)
def test_bad_input(x, y, words):
    with pytest.raises(InputError, match=words):
        fit(x, y)
