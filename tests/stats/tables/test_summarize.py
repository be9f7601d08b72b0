"""`summarize` and `pivot`."""

import numpy as np
import pandas as pd
import pytest
import scipy
from numpy.testing import assert_allclose

import dscore
from dscore.recipe.catalog import ANALYSES

ENDS = ["estimate", "low", "high"]


def by_g(survey, **options):
    return dscore.summarize(survey, by=["g"], **options).table


def test_means_and_shares_match_r(survey, r):
    assert_allclose(by_g(survey, value="y")[ENDS], r["t"])
    assert_allclose(by_g(survey, value="hit", statistic="share")[ENDS], r["wilson"])


def test_weighted_estimates_match_the_survey_package(survey, r):
    def weighted(statistic, value="y"):
        return by_g(survey, value=value, statistic=statistic, weights="w")

    errors = ["estimate", "standard_error"]
    assert_allclose(weighted("mean")[[*ENDS, "standard_error"]], r["means"])
    assert_allclose(weighted("sum")[[*ENDS, "standard_error"]], r["totals"])
    assert_allclose(weighted("sd")["estimate"], r["sds"])
    assert_allclose(weighted("share", "hit")[errors], r["shares"])
    assert_allclose(weighted("count", None)[errors], r["counts"])
    assert_allclose(weighted("median")[ENDS], r["medians"])


def test_a_median_has_the_binomial_interval(survey):
    found = by_g(survey, value="y", statistic="median")
    for (_, own), row in zip(survey.groupby("g")["y"], found.itertuples(), strict=True):
        interval = scipy.stats.quantile_test(own.dropna()).confidence_interval()
        assert (row.estimate, row.low, row.high) == pytest.approx((own.median(), *interval))
    few = dscore.summarize(survey.head(3), value="y", statistic="median").table
    assert few[["low", "high"]].isna().all(axis=None)


def test_large_values_keep_their_spread(survey):
    moved = by_g(survey.assign(y=survey["y"] + 1e9), value="y")
    assert_allclose(moved["standard_error"], by_g(survey, value="y")["standard_error"], rtol=1e-6)


def test_blanks_are_counted_and_can_be_a_group(survey):
    survey.loc[:1, "g"] = None
    found = dscore.summarize(survey, value="y", by=["arm", "g"])
    assert (found.missing, found.n_excluded, found.table["missing"].sum()) == (
        {"g": 2, "y": 3},
        5,
        3,
    )
    shown = by_g(survey, value="y", blanks=True).iloc[-1]
    assert (shown["g"], shown["estimate"]) == ("(blank)", pytest.approx(survey["y"][:2].mean()))


def test_many_combinations_match_pandas():
    random = np.random.default_rng(0)
    data = pd.DataFrame(random.integers(0, 400, (3_000, 5)), columns=list("abcdy"), dtype=float)
    data = data.mask(random.random(data.shape) < 0.05).dropna(subset="y")
    found = dscore.summarize(data, value="y", by=list("abcd"), statistic="max").table
    assert_allclose(found[[*"abcd", "estimate"]], data.groupby(list("abcd")).max().reset_index())


def test_the_top_levels_stay_and_the_rest_is_pooled_from_its_rows():
    data = pd.DataFrame({"g": list("aaabbbbcdd"), "y": [1, 1, 1, 2, 2, 2, 2, 3, 6, 6]})
    found = by_g(data, value="y", top=2)
    assert found[["g", "estimate"]].to_numpy().tolist() == [["a", 1], ["b", 2], ["(2 others)", 5]]


def test_a_number_is_cut_into_ranges():
    found = by_g(pd.DataFrame({"g": np.arange(100) / 2}), bins=2)
    assert found[["g", "count"]].to_numpy().tolist() == [["0 to 24.5", 50], ["25 to 49.5", 50]]


def test_a_group_may_be_named_like_a_column_of_the_result():
    found = dscore.summarize(
        pd.DataFrame({"low": [0, 0, 1], "y": [1, 3, 5]}), value="y", by=["low"]
    )
    assert found.table[[*found.keys, "estimate"]].to_numpy().tolist() == [[0, 2], [1, 5]]


def test_an_empty_period_is_a_gap_and_a_part_period_is_marked():
    days = pd.date_range("2024-01-20", "2024-04-30")
    data = pd.DataFrame({"day": days[days.month != 3], "y": 1.0})
    found = dscore.summarize(data, value="y", by=["day"], period="month", statistic="sum")
    assert found.table["day"].tolist() == list(pd.date_range("2024-01", periods=4, freq="MS"))
    assert_allclose(found.table["estimate"], [12, 29, np.nan, 30])
    assert found.table["partial"].tolist() == [True, False, False, False]
    assert "from 29 (2024-02)" in ANALYSES["summarize"].view(found).headline


@pytest.mark.parametrize(
    ("times", "period", "partial"),
    [
        (pd.date_range("2023-01", periods=24, freq="MS"), "month", []),
        (pd.date_range("2023-01", periods=24, freq="ME"), "quarter", []),
        (pd.date_range("2023-01", periods=23, freq="MS"), "year", ["2024-01-01"]),
        (pd.date_range("2020", periods=5, freq="YE"), "year", []),
        (pd.bdate_range("2024-06-01", "2024-08-31"), "month", []),
        (pd.date_range("2024-01-03", "2024-01-21"), "week", ["2024-01-01"]),
        (pd.date_range("2024-01-01 09:00", periods=40, freq="bh"), "day", []),
        (
            pd.date_range("2024-03-30", periods=60, freq="h", tz="Europe/Paris"),
            "day",
            ["2024-04-01"],
        ),
    ],
)
def test_only_periods_that_are_cut_short_are_marked(times, period, partial):
    found = dscore.summarize(pd.DataFrame({"t": times}), by=["t"], period=period)
    assert found.part_periods == list(map(pd.Timestamp, partial))


@pytest.mark.parametrize("statistic", ["mean", "median", "sum", "count", "min"])
def test_a_pivots_totals_come_from_the_rows(survey, statistic):
    survey.loc[:5, "g"] = None
    layout = {"rows": ["g", "hit"], "columns": ["arm"], "value": "y"}
    found = dscore.pivot(survey, statistic=statistic, **layout).table
    theirs = survey.pivot_table("y", ["g", "hit"], "arm", statistic, margins=True)
    assert_allclose(found, theirs)
    assert found.index.tolist() == [*theirs.index[:-1], ("Total", "")]


def test_repeated_subjects_are_pointed_out():
    times = dscore.load_sample("reaction_times")
    assert "'subject' repeat" in dscore.pivot(times, rows=["group"], value="errors").cautions[0]
    assert dscore.crosstab(times, rows="group", columns="passed").p_value is None
    assert not dscore.summarize(times, value="errors", by=["subject"]).cautions


def test_a_level_named_total_is_not_the_total():
    data = pd.DataFrame({"a": ["Total", "x", "x"], "b": ["u", "u", "v"]})
    found = dscore.pivot(data, rows=["a"], columns=["b"]).table
    assert found["Total"].to_dict() == {"Total": 1, "x": 2, "Total*": 3}
    assert found.loc["Total", "v"] == 0
