import numpy as np
import pandas as pd
import pytest

from dscore import bootstrap

SKEWED = pd.DataFrame({"v": np.random.default_rng(0).exponential(size=40)})


@pytest.mark.parametrize("method", ["percentile", "bca"])
@pytest.mark.parametrize("alternative", ["two_sided", "greater", "less"])
def test_the_test_rejects_exactly_what_the_interval_leaves_out(method, alternative):
    options = {"value": "v", "method": method, "alternative": alternative, "resamples": 2_000}
    for end, outward in zip(bootstrap(SKEWED, **options).interval, (-1e-7, 1e-7), strict=True):
        if np.isfinite(end):
            assert bootstrap(SKEWED, null_value=end, **options).p_value > 0.05
            assert bootstrap(SKEWED, null_value=end + outward, **options).p_value <= 0.05


@pytest.mark.parametrize("method", ["percentile", "bca"])
@pytest.mark.parametrize("null_value", [-1e9, 1e9])
def test_p_is_never_zero(method, null_value):
    result = bootstrap(SKEWED, value="v", method=method, null_value=null_value, resamples=999)
    assert 2 / 1_000 <= result.p_value < 0.02


@pytest.mark.parametrize("method", ["percentile", "bca"])
def test_endpoint_errors_match_the_spread_over_seeds(method):
    results = [
        bootstrap(SKEWED, value="v", method=method, resamples=2_000, seed=seed)
        for seed in range(1_000)
    ]
    claimed = np.mean([result.endpoint_errors for result in results], axis=0)
    assert claimed == pytest.approx(np.std([r.interval for r in results], axis=0), rel=0.15)


def test_a_denominator_that_is_seldom_zero_counts_as_an_infinite_ratio():
    table = pd.DataFrame({"top": np.arange(1.0, 41), "bottom": [0.1] * 5 + [0] * 35})
    result = bootstrap(table, value="top", other="bottom", statistic="ratio", method="percentile")
    assert np.isinf(result.replicates).mean() == pytest.approx((35 / 40) ** 40, abs=0.002)
    assert result.interval[1] == np.sort(result.replicates)[-250] < 1e4
