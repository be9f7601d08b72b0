import numpy as np
import pandas as pd
import pytest

import dscore

CHURN = dscore.load_sample("churn")


@pytest.mark.parametrize(
    ("x", "y", "mark", "statistic"),
    [
        ("total_charged", None, "histogram", "median"),
        ("region", None, "bars", "count"),
        ("joined", None, "line", "count"),
        ("joined", "age", "line", "mean"),
        ("region", "age", "points", "mean"),
        ("region", "churned", "points", "share"),
        ("region", "contract", "stacked", "share"),
        ("total_charged", "churned", "line", "share"),
        ("total_charged", "region", "box", "median"),
        ("total_charged", "age", "scatter", None),
    ],
)
def test_the_kinds_choose_the_chart(x, y, mark, statistic):
    found = dscore.chart(CHURN, x=x, y=y)
    assert (found.mark, found.statistic) == (mark, statistic)


def test_demand_by_hour_is_a_line_with_a_place_for_an_hour_without_rows():
    hours = np.repeat([h for h in range(24) if h != 3], 10)
    found = dscore.chart(pd.DataFrame({"hour": hours, "demand": hours * 2.5}), x="hour", y="demand")
    assert (found.mark, len(found.table)) == ("line", 23)
    assert found.summary.cells["estimate"].isna().tolist() == [h == 3 for h in range(24)]


def test_a_month_without_rows_is_a_gap_and_a_part_month_is_marked():
    days = pd.date_range("2024-01-01", "2024-04-10")
    data = pd.DataFrame({"day": days, "sales": 5.0})[days.month != 2]
    table = dscore.chart(data, x="day", y="sales", period="month").table
    assert table["count"].tolist() == [31, 0, 31, 10]
    assert table["estimate"].isna().tolist() == [False, True, False, False]
    assert table["partial"].tolist() == [False, False, False, True]


@pytest.mark.parametrize(("step", "period"), [("D", "day"), ("MS", "month"), ("h", "hour")])
def test_a_regular_series_keeps_its_own_period(step, period):
    data = pd.DataFrame(
        {"at": pd.date_range("1990", periods=300, freq=step), "y": np.sin(range(300))}
    )
    assert dscore.chart(data, x="at", y="y").groups["across"].period == period


def test_blank_levels_are_a_group_and_blank_values_are_counted():
    data = pd.DataFrame({"g": ["a", "a", None, None, "b"], "y": [1, None, 3, 5, 2.5]})
    found = dscore.chart(data, x="g", y="y")
    assert found.table[["g", "estimate"]].values.tolist() == [["a", 1], ["b", 2.5], ["(blank)", 4]]
    assert (found.n_used, found.n_excluded, found.missing) == (4, 1, {"y": 1})


def test_the_top_of_a_total_goes_by_the_total_and_the_rest_comes_from_its_rows():
    data = pd.DataFrame({"item": list("aaaabbbcd"), "sales": [1, 1, 1, 1, 2, 2, 2, 50, 30.5]})
    totals = dscore.chart(data, x="item", y="sales", statistic="sum", top=2).table
    assert totals[["item", "estimate"]].values.tolist() == [
        ["c", 50],
        ["d", 30.5],
        ["(2 others)", 10],
    ]
    means = dscore.chart(data, x="item", y="sales", top=2, sort="smallest").table
    assert means[["item", "estimate"]].values.tolist() == [
        ["a", 1],
        ["b", 2],
        ["(2 others)", 40.25],
    ]


def test_many_levels_are_pooled_in_every_part_and_no_row_is_lost():
    random = np.random.RandomState(0)
    data = pd.DataFrame({name: random.randint(0, 300, 5_000).astype(str) for name in "abc"})
    found = dscore.chart(data, x="a", colour="b", facet="c")
    assert [len(each.labels) for each in found.groups.values()] == [21, 8, 12]
    assert found.table["count"].sum() == 5_000


def test_a_filter_applies_to_the_chart_alone():
    found = dscore.chart(CHURN, x="region", y="age", where="age > 50")
    wanted = CHURN[CHURN["age"] > 50].groupby("region")["age"].mean()
    assert found.table["estimate"].tolist()[: len(wanted)] == pytest.approx(wanted.tolist())


def test_a_marked_weight_applies_unasked():
    data = pd.DataFrame({"g": list("aabb"), "y": [0, 10, 1, 3.0], "w": [3, 1, 1, 1.0]})
    marked = dscore.set_role(data, columns=["w"], role="weight")
    assert dscore.chart(marked, x="g", y="y").table["estimate"].tolist() == [2.5, 2]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"x": "region", "mark": "scatter"}, "These do: bars"),
        ({"x": "region", "y": "region"}, "chosen twice"),
        ({"x": "age", "y": "joined"}, "Choose it as x"),
        ({"x": "region", "y": "age", "mark": "stacked", "statistic": "mean"}, "add up"),
        ({"x": "joined", "period": "hour", "mark": "bars"}, "longer period"),
        ({"x": "region", "where": "age > 900"}, "No row would be left"),
        ({"x": "region", "statistic": "mean"}, "needs a column of numbers"),
    ],
)
def test_a_chart_that_cannot_be_drawn_says_why(options, words):
    with pytest.raises(dscore.InputError, match=words):
        dscore.chart(CHURN, **options)
