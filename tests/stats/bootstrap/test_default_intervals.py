import numpy as np
import pandas as pd
import pytest
from scipy import signal, stats

from benchmarks.interval_coverage import CASES, coverage
from dscore import bootstrap, bootstrap_regression
from dscore.stats.bootstrap.blocks import time_blocks
from dscore.stats.serial_correlation import SerialCorrelation, find_timeline

RANDOM = np.random.RandomState(0)
SKEWED = pd.DataFrame(
    {
        "x": RANDOM.lognormal(size=40),
        "y": RANDOM.lognormal(size=40),
        "won": RANDOM.random(40) < 0.3,
        "arm": np.arange(40) % 2,
    }
)
DAILY = pd.DataFrame(
    signal.lfilter([1], [1, -0.8], RANDOM.normal(size=(300, 2)), axis=0), columns=["x", "y"]
).assign(date=pd.date_range("2020", periods=300), after=np.arange(300) >= 150, shop=[*"ab"] * 150)


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("Mean: log-normal", 30),
        ("Mean: exponential", 10),
        ("Difference of means, n against 4n: ceiling Likert", 30),
        ("SD: normal", 10),
        ("SD: exponential", 30),
        ("Correlation, spread growing with x: exponential", 30),
        ("90% quantile: exponential", 10),
        ("AUC of 0.98, n against 2n", 100),
        ("AUC of 0.95, n against 20n", 30),
        ("Before against after: AR(0.6), 2n days", 30),
        ("Slope: random walks, 2n days", 30),
    ],
)
def test_a_slice_of_the_coverage_grid(name, size):
    assert CASES[name].target <= coverage(name, size, 400) < 0.995


def test_a_mean_gets_the_bootstrap_t_but_never_less_than_students():
    x = SKEWED.x.to_numpy()
    drawn = np.random.RandomState(1).choice(x, (200_000, 40))
    t = (drawn.mean(axis=1) - x.mean()) / stats.sem(drawn, axis=1)
    high = x.mean() - np.quantile(t, 0.025) * stats.sem(x)
    low = stats.ttest_1samp(x, 0).confidence_interval().low
    result = bootstrap(SKEWED, value="x", resamples=200_000)
    assert result.method == "studentized"
    assert result.interval == pytest.approx((low, high), rel=0.005)


def test_many_rows_get_bca():
    table = pd.DataFrame({"x": np.random.RandomState(0).normal(size=1_000)})
    assert (
        bootstrap(table, value="x").interval == bootstrap(table, value="x", method="bca").interval
    )


@pytest.mark.parametrize("alternative", ["two_sided", "greater", "less"])
@pytest.mark.parametrize("level", [0.25, 0.5, 0.8])
def test_a_quantile_agrees_with_scipys_binomial_interval(level, alternative):
    expected = stats.quantile_test(
        SKEWED.x, q=1, p=level, alternative=alternative.replace("_", "-")
    )
    options = {"quantile": level, "null_value": 1, "alternative": alternative}
    result = bootstrap(SKEWED, value="x", statistic="quantile", **options)
    assert result.interval == tuple(expected.confidence_interval())
    # Above a half, a one-sided p is 1 less the other side's, which differs by one outcome.
    slack = 2e-4 if expected.pvalue < 0.5 or alternative == "two_sided" else 0.13
    assert result.p_value == pytest.approx(expected.pvalue, abs=slack)


@pytest.mark.parametrize("design", [{}, {"by": "arm"}, {"strata": "arm"}])
def test_a_far_quantile_of_few_rows_has_no_upper_bound(design):
    result = bootstrap(SKEWED, value="x", statistic="quantile", quantile=0.95, **design)
    assert result.interval[1] == np.inf
    assert "above, so the interval is open there. That takes at least 72" in result.cautions[0]


def test_shares_get_wilsons_and_newcombes_intervals():
    expected = stats.binomtest(SKEWED.won.sum(), 40).proportion_ci(method="wilson")
    assert bootstrap(SKEWED, value="won", statistic="proportion").interval == pytest.approx(
        expected
    )
    # The first example in Newcombe (1998): 56 of 70 against 48 of 80.
    table = pd.DataFrame(
        {"won": np.repeat([1, 0, 1, 0], [56, 14, 48, 32]), "arm": np.repeat([0, 1], [70, 80])}
    )
    result = bootstrap(table, value="won", by="arm", statistic="proportion")
    assert result.interval == pytest.approx((0.0524, 0.3339), abs=1e-4)


@pytest.mark.parametrize("alternative", ["two_sided", "greater", "less"])
@pytest.mark.parametrize("table", [SKEWED, DAILY.assign(won=DAILY.x > 0, arm=DAILY.after)])
@pytest.mark.parametrize(
    "options",
    [
        {"value": "x"},
        {"value": "x", "statistic": "sd"},
        {"value": "x", "statistic": "median", "by": "arm"},
        {"value": "x", "statistic": "correlation", "other": "y"},
        {"value": "won", "statistic": "proportion", "by": "arm"},
    ],
)
def test_the_test_rejects_just_what_the_interval_excludes(table, options, alternative):
    options = {**options, "alternative": alternative, "resamples": 999}
    for end, outwards in zip(bootstrap(table, **options).interval, (-1e-6, 1e-6), strict=True):
        if np.isfinite(end):
            assert bootstrap(table, **options, null_value=end + outwards).p_value <= 0.05
            assert bootstrap(table, **options, null_value=end - outwards).p_value > 0.05


@pytest.mark.parametrize(
    ("function", "options"),
    [
        (bootstrap, {"value": "x"}),
        (bootstrap, {"value": "x", "method": "percentile"}),
        (bootstrap, {"value": "x", "statistic": "median"}),
        (bootstrap, {"value": "x", "by": "after"}),
        (bootstrap, {"value": "x", "strata": "shop"}),
        (bootstrap, {"columns": ["x", "y"]}),
        (bootstrap, {"value": "x", "other": "y", "statistic": "correlation"}),
        (bootstrap_regression, {"x": "x", "y": "y"}),
    ],
)
def test_serial_correlation_widens_the_interval_and_the_result_says_so(function, options):
    shuffled = DAILY.sample(frac=1, random_state=0)
    result, naive = function(shuffled, **options), function(shuffled, **options, serial=False)
    assert result.estimate == pytest.approx(naive.estimate)
    assert np.ptp(result.interval) > 1.5 * np.ptp(naive.interval)
    assert "close in 'date' are alike" in result.cautions[0]
    assert naive.interval == function(shuffled.drop(columns="date"), **options).interval


def test_drifting_residuals_widen_the_intercept_alone():
    table = DAILY.assign(x=np.random.RandomState(1).normal(size=300))
    result, naive = (bootstrap_regression(table, x="x", y="y", serial=on) for on in (True, False))
    assert result.interval == naive.interval
    assert np.ptp(result.intercept_interval) > 2 * np.ptp(naive.intercept_interval)


def test_groups_share_blocks_only_where_they_run_side_by_side():
    timeline, found = find_timeline(DAILY), SerialCorrelation("date", 40, 8, 38)
    for codes, shared in (np.arange(300) % 2, 20), (DAILY.after.to_numpy(int), 0):
        blocks = time_blocks(timeline, codes, found)
        assert len(set(blocks[codes == 0]) & set(blocks[codes == 1])) == shared
        assert len(set(blocks)) == 20
