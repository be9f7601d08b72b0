import numpy as np
import pandas as pd
import pytest
import scipy
from hypothesis import given
from hypothesis import strategies as st

import dscore
from dscore import InputError

VISITS = pd.DataFrame(
    {
        "who": ["a", "b", "a", "b", "a", None],
        "visit": ["week 10", "week 1", "week 1", "week 2", "week 2", "week 1"],
        "x": [30.0, 1.0, 10.0, 1.0, np.nan, 7.0],
        "when": pd.to_datetime(
            [
                "2021-01-03 23:59",
                "2024-02-29 08:05",
                "2020-12-24 00:00",
                None,
                "2024-12-30 12:00",
                None,
            ]
        ),
        "name": ["Doe, Jane", "Roe,", "Poe", None, "a, b, c", ", x"],
    },
    index=[5, 5, 4, 3, 2, 1],
)


def computed(expression, data=VISITS, *first, **options):
    table = dscore.compute_column(data, *first, name="new", expression=expression, **options)
    return [None if pd.isna(value) else value for value in table["new"]]


@pytest.mark.parametrize(
    ("expression", "values"),
    [
        ("mean(x)", [20, 1, 20, 1, 20, 7]),
        ("count(x)", [2, 2, 2, 2, 2, 1]),
        ("sd(x) ^ 2", [200, 0, 200, 0, 200, None]),
        ("quantile(x, 0.25)", [15, 1, 15, 1, 15, 7]),
        ("rank(x)", [2, 1.5, 1, 1.5, None, 1]),
        ("row()", [3, 1, 1, 2, 2, 1]),
        ("lag(x)", [None, None, None, 1, 10, None]),
        ("lead(x, 2)", [None, None, 30, None, None, None]),
        ("x - first(x)", [20, 0, 0, 0, None, 0]),
        ("last(x)", [30, 1, 30, 1, 30, 7]),
        ("running_sum(x)", [40, 1, 10, 2, None, 7]),
        ("floor(when - min(when))", [10, 0, 0, None, 1467, None]),
    ],
)
def test_within_groups_in_natural_order(expression, values):
    assert computed(expression, by=["who"], order_by="visit") == pytest.approx(values)


def test_a_row_with_no_time_has_no_place_in_the_order():
    assert computed("row()", order_by="when") == [2, 3, 1, None, 4, None]


@pytest.mark.parametrize(
    ("expression", "values"),
    [
        ("hour(when) * 100 + minute(when)", [2359, 805, 0, None, 1200, None]),
        ("week(when)", [53, 9, 52, None, 1, None]),
        ("quarter(when)", [1, 1, 4, None, 4, None]),
        ("weekday_name(when)", ["Sunday", "Thursday", "Thursday", None, "Monday", None]),
        ('month_name(when) = "December"', [False, False, True, None, True, None]),
        (
            'join(start_of(when, "week"), "")',
            ["2020-12-28", "2024-02-26", "2020-12-21", None, "2024-12-30", None],
        ),
        (
            'join(start_of(when, "quarter"), "")',
            ["2021-01-01", "2024-01-01", "2020-10-01", None, "2024-10-01", None],
        ),
        ('split(name, ",", 2)', ["Jane", None, None, None, "b", "x"]),
        ('split(name, ",", -1)', ["Jane", None, "Poe", None, "c", "x"]),
        ('replace(name, "oe", ".")', ["D., Jane", "R.,", "P.", None, "a, b, c", ", x"]),
        (
            "cut(x, 7, 10.5)",
            ["10.5 or more", "under 7", "7 to under 10.5", "under 7", None, "7 to under 10.5"],
        ),
    ],
)
def test_dates_text_and_bins(expression, values):
    assert computed(expression) == values


def test_weekdays_and_bins_come_in_their_own_order():
    days = dscore.compute_column(VISITS, name="day", expression="weekday_name(when)")
    assert list(days["day"].cat.categories[[0, -1]]) == ["Monday", "Sunday"]
    data = pd.DataFrame({"x": np.arange(100) * 1.2345})
    bins = dscore.compute_column(data, name="bin", expression="bins(x, 4)")["bin"]
    assert bins.cat.ordered
    assert list(bins.value_counts(sort=False).items()) == [
        ("under 30", 25),
        ("30 to under 61", 25),
        ("61 to under 92", 25),
        ("92 or more", 25),
    ]


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(-3, 3)), min_size=1))
def test_ranks_agree_with_scipy(rows):
    data = pd.DataFrame(rows, columns=["group", "x"])
    expected = data.groupby("group")["x"].transform(scipy.stats.rankdata)
    assert computed("rank(x)", data, by=["group"]) == expected.tolist()


def test_a_second_table_is_ranked_and_centred_among_the_first():
    second = pd.DataFrame({"who": ["a", "a", "new", "b"], "x": [20.0, 99.0, 5.0, 1.0]})
    assert computed("rank(x)", second, VISITS, by=["who"]) == [1.5, 2.5, None, 1.5]
    assert computed("x - mean(x)", second, VISITS, by=["who"]) == [0, 79, None, 0]


def test_a_rating_scale_serves_as_text_and_as_numbers_even_after_a_filter():
    answers = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
    lines = [
        f"{one},{other}" for one, other in zip(answers, ["Agree", *answers[:0:-1]], strict=True)
    ]
    survey = dscore.read_table("\n".join(["q1,q2", *lines * 3]).encode()).head(5)
    assert computed("mean(q1, q2)", survey) == [2.5, 3.5, 3.5, 3.5, 3.5]
    assert computed('q1 >= "agree"', survey) == [False, False, False, True, True]
    few = dscore.filter_rows(survey, condition='q1 in ("Disagree", "Strongly agree")')
    assert computed("6 - q1", few) == [4, 1]
    assert computed('q1 > "Neutral"', few) == [False, True]


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("cut(x, 5, 2)", "rising order"),
        ("cut(x, x)", "plain number"),
        ("bins(x, 1.5)", "whole number"),
        ("quantile(x, 90)", "from 0 to 1"),
        ('start_of(when, "decade")', "one of"),
        ('split(name, "", 1)', "needs a separator"),
        ('cut(x, 5) > "huge"', "no level"),
    ],
)
def test_a_fault_is_explained(expression, message):
    with pytest.raises(InputError, match=message):
        computed(expression)


def test_text_cannot_double_until_memory_is_full(monkeypatch):
    monkeypatch.setenv("DSCORE_MAX_TABLE_MB", "1")
    data = pd.DataFrame({"t": ["a" * 600] * 1_000})
    for expression in ("join(t, t)", 'replace(t, "a", "bb")'):
        with pytest.raises(InputError, match="TABLE_MB"):
            computed(expression, data)
