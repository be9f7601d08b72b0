import json
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from dscore import InputError, bootstrap, bootstrap_regression
from dscore.stats.bootstrap import chunks
from dscore.table.inference.marks import with_column
from tests.conftest import ROOT

R = json.loads((ROOT / "tests" / "reference" / "bootstrap.json").read_text())
TABLE = pd.DataFrame(R["table"])
ARMS = {"value": "x", "by": "arm"}
CASES = {
    "mean": {"value": "x"},
    "median": {"value": "x", "statistic": "median"},
    "quantile": {"value": "x", "statistic": "quantile", "quantile": 0.8},
    "trimmed_mean": {"value": "x", "statistic": "trimmed_mean", "trim": 0.1},
    "sd": {"value": "x", "statistic": "sd"},
    "variance": {"value": "x", "statistic": "variance"},
    "proportion": {"value": "won", "statistic": "proportion"},
    "correlation": {"value": "x", "other": "y", "statistic": "correlation"},
    "ratio": {"value": "x", "other": "y", "statistic": "ratio"},
    "difference_of_means": ARMS,
    "difference_of_medians": {**ARMS, "statistic": "median"},
    "difference_with_free_sizes": {**ARMS, "keep_sizes": False},
    "ratio_of_means": {**ARMS, "comparison": "ratio"},
    "paired_difference": {"columns": ["y", "x"]},
    "paired_ratio": {"columns": ["y", "x"], "comparison": "ratio"},
    "stratified_mean": {"value": "x", "strata": "band"},
    "clustered_mean": {"value": "x", "cluster": "site"},
    "clustered_median": {"value": "x", "cluster": "site", "statistic": "median"},
    "clustered_trimmed_mean": {"value": "x", "cluster": "site", "statistic": "trimmed_mean"},
    "clustered_difference": {**ARMS, "cluster": "site"},
    "slope": {"x": "x", "y": "y"},
    "clustered_slope": {"x": "x", "y": "y", "cluster": "site"},
}


def run(case, table=TABLE, **options):
    function = bootstrap_regression if "slope" in case else bootstrap
    return function(table, **CASES[case], **options)


def one_column(values, **options):
    return bootstrap(pd.DataFrame({"v": values}), value="v", **options)


@pytest.mark.parametrize("method", ["percentile", "bca"])
@pytest.mark.parametrize("case", CASES)
def test_agrees_with_r_within_monte_carlo_error(case, method):
    expected, result = R["cases"][case], run(case, method=method, resamples=40_000)
    assert result.method == method
    assert result.estimate == pytest.approx(expected["estimate"], rel=1e-12)
    assert result.standard_error == pytest.approx(expected["standard_error"], rel=0.025)
    allowed = 4 * np.sqrt(2) * np.array(result.endpoint_errors) + 1e-9
    assert (np.abs(np.subtract(result.interval, expected[method])) <= allowed).all()


@pytest.mark.parametrize("alternative", ["two_sided", "greater", "less"])
def test_agrees_with_scipy(alternative):
    expected = stats.bootstrap(
        [TABLE.x[TABLE.arm == arm].to_numpy() for arm in "ab"],
        lambda a, b, axis: a.std(axis, ddof=1) - b.std(axis, ddof=1),
        alternative=alternative.replace("_", "-"),
        rng=0,
    ).confidence_interval
    result = bootstrap(TABLE, **ARMS, statistic="sd", alternative=alternative, method="bca")
    assert result.interval == pytest.approx(expected, abs=6 * max(result.endpoint_errors))


def test_bias_and_error_match_theory():
    x = TABLE.x.to_numpy()
    assert run("mean", resamples=10**5).standard_error == pytest.approx(x.std() / 120**0.5, 0.01)
    assert run("variance", resamples=10**5).bias == pytest.approx(-x.var(ddof=1) / 120, rel=0.3)


@pytest.mark.parametrize("case", CASES)
def test_same_numbers_however_the_work_is_split(case, monkeypatch):
    table = pd.concat([TABLE] * 3, ignore_index=True)
    monkeypatch.setenv("DSCORE_THREADS", "1")
    alone = run(case, table, resamples=300)
    monkeypatch.setenv("DSCORE_THREADS", "5")
    monkeypatch.setattr(chunks, "_SMALLEST_CHUNK", 1)
    assert np.array_equal(run(case, table, resamples=300).replicates, alone.replicates)
    assert not np.array_equal(run(case, table, resamples=300, seed=1).replicates, alone.replicates)


@pytest.mark.parametrize("case", CASES)
def test_shuffling_rows_changes_only_the_draws(case):
    result, shuffled = run(case), run(case, TABLE.sample(frac=1, random_state=0))
    assert shuffled.estimate == pytest.approx(result.estimate)
    assert shuffled.interval == pytest.approx(result.interval, abs=0.35 * result.standard_error)


@pytest.mark.parametrize("scale", [1e-50, 1e50])
@pytest.mark.parametrize("case", CASES)
def test_units_leave_the_conclusion_alone(case, scale):
    result = run(case, resamples=999)
    scaled = run(case, TABLE.assign(x=TABLE.x * scale, y=TABLE.y * scale), resamples=999)
    factor = scaled.estimate / result.estimate
    assert np.divide(scaled.interval, factor) == pytest.approx(result.interval)
    assert (scaled.p_value, scaled.cautions) == (pytest.approx(result.p_value), result.cautions)


def test_a_large_offset_costs_no_digits():
    whole = (TABLE.x * 1e4).round()
    assert one_column(whole + 1e15, statistic="sd").interval == pytest.approx(
        one_column(whole, statistic="sd").interval, rel=1e-12
    )


def test_swapping_groups_flips_the_sign():
    forward, back = bootstrap(TABLE, **ARMS), bootstrap(TABLE, **ARMS, groups=["b", "a"])
    assert back.estimate == -forward.estimate
    assert back.interval == pytest.approx(
        [-end for end in forward.interval[::-1]], abs=6 * max(forward.endpoint_errors)
    )


def test_pairs_are_kept_and_matched_by_subject():
    long = pd.DataFrame(
        {
            "who": [1, 2, 3, 4, 4, 3, 2, 1, 5],
            "when": ["before"] * 4 + ["after"] * 5,
            "score": [10, 20, 30, 40, 42, 33, 22, 11, 99],
        }
    )
    wide = pd.DataFrame({"before": [10, 20, 30, 40], "after": [11, 22, 33, 42]})
    matched = bootstrap(
        long,
        value="score",
        by="when",
        groups=["after", "before"],
        subject="who",
        method="percentile",
    )
    assert (matched.estimate, matched.interval) == (2, (1.25, 2.75))
    assert (matched.n_used, matched.n_excluded) == (8, 1)
    assert bootstrap(wide, columns=["after", "before"], method="percentile").interval == (
        1.25,
        2.75,
    )


def test_undefined_bca_gives_the_percentile_interval_and_says_so():
    result = one_column([1, 2, 3, 3, 3, 4, 9], statistic="median")
    assert (result.estimate, result.interval, result.method) == (3, (2, 4), "percentile")


def test_rounding_does_not_pass_for_a_jackknife():
    before = np.array([0.1, 0.2, 0.1, 1.2, 2.4, 3.1, 4.0])
    after = np.array([0.1, 0.3, 0.3, 1.4, 2.6, 3.4, 4.8])
    result = bootstrap(
        pd.DataFrame({"a": after, "b": before}), columns=["a", "b"], statistic="median"
    )
    assert result.method == "percentile"
    assert result.interval == pytest.approx((0.1, 0.3))


def test_repeating_each_row_within_its_cluster_adds_no_certainty():
    once = TABLE.assign(who=range(120))
    repeated = bootstrap(pd.concat([once] * 4), **ARMS, cluster="who")
    assert repeated.interval == pytest.approx(bootstrap(once, **ARMS).interval)


def test_paired_proportions_count_the_same_level():
    table = pd.DataFrame({"now": ["pass"] * 30 + ["fail"] * 10, "then": ["fail", "pass"] * 20})
    result = bootstrap(table, columns=["now", "then"], statistic="proportion", positive="pass")
    changes = (table.now == "pass") * 1.0 - (table.then == "pass")
    assert result.estimate == 0.25
    assert result.standard_error == pytest.approx(changes.std(ddof=0) / 40**0.5, rel=0.03)


def test_blanks_are_left_out_and_counted():
    table = TABLE.astype({"x": "Float64", "site": "Int64", "arm": object})
    table.loc[0, "x"] = table.loc[1, "site"] = table.loc[2, "arm"] = None
    result = bootstrap(table, **ARMS, cluster="site")
    assert (result.n_used, result.n_excluded) == (117, 3)
    assert result.interval == bootstrap(TABLE[3:], **ARMS, cluster="site").interval


def test_logged_means_give_the_ratio_of_geometric_means():
    result = bootstrap(with_column(TABLE, "x", np.log(TABLE.x), logged=True), **ARMS)
    means = TABLE.groupby("arm").x.agg(stats.gmean)
    assert result.geometric_ratio == pytest.approx(means["a"] / means["b"])
    assert result.geometric_interval == pytest.approx(np.exp(result.interval))
    assert bootstrap(TABLE, **ARMS).geometric_ratio is None


def test_memory_does_not_grow_with_rows_times_resamples():
    values = np.random.default_rng(0).random(50_000)
    one_column(values[:200])
    tracemalloc.start()
    one_column(values, resamples=5_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * 8 * (50_000 + 5_000)


NORMAL = stats.norm.ppf(np.linspace(0.002, 0.998, 300))


@pytest.mark.parametrize(
    ("values", "options", "words"),
    [
        (NORMAL[::40], {}, "only 8 rows"),
        (NORMAL, {"statistic": "quantile", "quantile": 0.99}, "beyond this quantile"),
        (NORMAL, {"statistic": "quantile", "quantile": 1}, "beyond this quantile"),
        ([*NORMAL, 500], {}, "few extreme rows"),
        (NORMAL > 2.2, {"statistic": "proportion", "method": "bca"}, "fewer than 10 times"),
        (NORMAL.round(), {"statistic": "median"}, "no width"),
        (NORMAL, {"resamples": 50}, "more resamples"),
    ],
)
def test_cautions(values, options, words):
    assert words in " ".join(one_column(values, **options).cautions)


def test_a_repeated_id_draws_a_caution_until_it_is_the_cluster():
    table = TABLE.rename(columns={"site": "subject"})
    for function, options in [(bootstrap, ARMS), (bootstrap_regression, CASES["slope"])]:
        assert "'subject' is repeated" in function(table, **options).cautions[0]
        assert "repeated" not in " ".join(function(table, **options, cluster="subject").cautions)


def test_cautions_about_the_design():
    table = TABLE.assign(ward=TABLE.site % 6)
    assert "only 6 clusters" in bootstrap(table, value="x", cluster="ward").cautions[0]
    assert "broader strata" in bootstrap(table, value="x", strata="site", method="bca").cautions[0]


@pytest.mark.parametrize("statistic", ["mean", "median", "trimmed_mean", "sd"])
def test_ordinary_data_draw_no_caution(statistic):
    assert one_column(NORMAL, statistic=statistic).cautions == ()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "Name a column"),
        ({"value": "arm"}, "not a column of numbers"),
        ({"value": "x", "statistic": "proportion"}, "which to count"),
        ({"value": "flat"}, "no variation"),
        ({"columns": ["shifted", "x"]}, "no variation"),
        ({"value": "x", "other": "flat", "statistic": "correlation"}, "variation in both"),
        ({"value": "x", "statistic": "ratio"}, "second column"),
        ({"value": "x", "statistic": "mode"}, "statistic must be"),
        ({"value": "x", "quantile": 95}, "quantile must be"),
        ({"value": "x", "trim": 0.5}, "trim must be"),
        ({"value": "x", "null_value": np.nan}, "null_value must be"),
        ({"value": "x", "resamples": 10**9}, "limit"),
        ({"value": "x", "groups": ["a", "b"]}, "`by`"),
        ({"value": "x", "by": "site"}, "two groups"),
        ({**ARMS, "cluster": "arm"}, "single cluster"),
        ({"value": "x", "strata": "row"}, "single row"),
        ({"value": "x", "cluster": "site", "strata": "arm"}, "more than one stratum"),
        ({"columns": ["x", "y"], "cluster": "site"}, "resampled whole"),
        ({"value": "y", "other": "centred", "statistic": "ratio"}, "could be zero"),
        ({"value": "y", "other": "zero", "statistic": "ratio"}, "denominator is zero"),
    ],
)
def test_bad_input(options, words):
    table = TABLE.assign(
        row=range(120),
        flat=0.1,
        zero=0,
        shifted=TABLE.x + 0.1,
        centred=TABLE.x - TABLE.x.mean() + 0.01,
    )
    with pytest.raises(InputError, match=words):
        bootstrap(table, **options)
