import numpy as np
import pandas as pd
import pytest
from scipy import signal, stats

from dscore import load_sample
from dscore.stats.serial_correlation import (
    find_timeline,
    serial_in_correlation,
    serial_in_groups,
    serial_in_line,
    serial_in_mean,
)


def series(random, size, rho):
    return signal.lfilter([1], [1, -rho], random.normal(size=size))


def days(size, repeats=1):
    dates = pd.date_range("2020-01-01", periods=size).repeat(repeats)
    return find_timeline(pd.DataFrame({"date": dates}))


@pytest.fixture
def random():
    return np.random.RandomState(0)


@pytest.mark.parametrize("rho", [0.3, 0.6, 0.9])
def test_a_long_ar1_series_has_its_theoretical_effective_size(random, rho):
    timeline = days(20_000)
    found = [serial_in_mean(timeline, series(random, 20_000, rho)) for _ in range(9)]
    size = np.median([each.effective_size for each in found])
    # The largest of several estimates is kept, so the error leans to the safe side.
    assert 0.7 < size / (20_000 * (1 - rho) / (1 + rho)) < 1.1


def test_a_slope_follows_bartletts_formula(random):
    found = serial_in_line(days(20_000), series(random, 20_000, 0.8), series(random, 20_000, 0.5))
    assert found.variance_factor == pytest.approx(1.4 / 0.6, rel=0.2)


@pytest.mark.parametrize("groups", [1, 2, 6])
@pytest.mark.parametrize("size", [24, 120])
def test_independent_rows_are_seldom_adjusted(random, size, groups):
    timeline, codes = days(size), np.arange(size) * groups // size
    found = [serial_in_groups(timeline, random.normal(size=size), codes) for _ in range(400)]
    assert np.mean([each is not None for each in found]) < 0.065


@pytest.mark.parametrize("noise", [0, 1])
def test_unrelated_random_walks_are_seldom_called_related(random, noise):
    timeline, rejected = days(200), 0
    for _ in range(400):
        x, y = (series(random, 200, 1) + random.normal(0, noise, 200) for _ in "xy")
        line, found = stats.linregress(x, y), serial_in_correlation(timeline, x, y)
        t = abs(line.slope / line.stderr) / found.variance_factor**0.5
        rejected += t > stats.t.ppf(0.975, found.dof)
    assert rejected / 400 <= 0.1


def test_groups_that_take_turns_lose_nothing(random):
    assert serial_in_groups(days(400), series(random, 400, 0.9), np.arange(400) % 2) is None


def test_a_trend_with_independent_noise_is_not_serial_for_its_line(random):
    x = np.arange(100.0)
    y = x + random.normal(size=100)
    assert serial_in_line(days(100), x, y) is None
    assert serial_in_correlation(days(100), y, x) is None
    assert serial_in_line(days(100), x, 0.1 * x) is None


def test_copies_of_each_day_add_no_certainty(random):
    values = series(random, 200, 0.6)
    once, often = serial_in_mean(days(200), values), serial_in_mean(days(200, 5), values.repeat(5))
    assert (often.effective_size, often.dof) == pytest.approx((once.effective_size, once.dof))


def test_order_units_and_blanks_change_nothing(random):
    table = pd.DataFrame({"date": pd.date_range("2020", periods=80), "v": series(random, 80, 0.7)})
    expected = serial_in_mean(find_timeline(table), table.v.to_numpy())
    blanks = pd.DataFrame({"date": [pd.NaT, table.date[3]], "v": [5.0, np.nan]})
    other = pd.concat([table, blanks]).sample(frac=1, random_state=0)
    found = serial_in_mean(find_timeline(other), 1e50 * other.v.to_numpy())
    assert found.variance_factor == pytest.approx(expected.variance_factor)


def test_there_is_no_timeline_without_a_time_column_or_when_switched_off():
    assert find_timeline(pd.DataFrame({"v": [1.5, 2.5]})) is None
    assert find_timeline(pd.DataFrame({"date": pd.date_range("2020", periods=9)}), False) is None


def test_a_year_column_is_a_timeline_but_is_not_judged_along_itself(random):
    table = pd.DataFrame({"year": np.arange(1900.0, 2000), "level": series(random, 100, 0.9)})
    timeline = find_timeline(table)
    assert serial_in_mean(timeline, table.level.to_numpy()).time == "year"
    assert serial_in_mean(timeline, table.year.to_numpy()) is None


@pytest.mark.parametrize("in_order", [False, True])
def test_a_date_that_is_a_trait_of_independent_customers_changes_nothing(in_order):
    churn = load_sample("churn")
    churn = churn.sort_values("joined") if in_order else churn
    timeline, paid = find_timeline(churn), churn.total_charged.to_numpy(float)
    assert timeline.name == "joined"
    assert serial_in_mean(timeline, paid) is None
    assert serial_in_line(timeline, churn.risk_score.to_numpy(float), paid) is None


def test_a_series_at_odd_times_is_still_found(random):
    dates = pd.Timestamp("2020") + pd.to_timedelta(random.exponential(size=150).cumsum(), "D")
    timeline = find_timeline(pd.DataFrame({"date": dates}))
    assert not timeline.is_regular
    assert all(serial_in_mean(timeline, series(random, 150, rho)) for rho in [0.6, 1] * 20)
    for step in "B", "MS", "h":
        dates = pd.date_range("2020", periods=60, freq=step).repeat(2)
        assert find_timeline(pd.DataFrame({"date": dates})).is_regular
