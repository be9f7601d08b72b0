import numpy as np
import pandas as pd
from scipy import signal

from dscore import describe, fit_line


def daily(seed, rho):
    shocks = np.random.RandomState(seed).normal(size=(100, 2))
    table = pd.DataFrame(signal.lfilter([1], [1, -rho], shocks, axis=0), columns=["x", "y"])
    return table.assign(date=pd.date_range("2020", periods=100), late=np.arange(100) >= 50)


def test_a_line_through_unrelated_random_walks_covers_no_slope():
    lines = [fit_line(daily(seed, 1), x="x", y="y") for seed in range(200)]
    for ends in ("interval", "correlation_interval"):
        assert np.mean([np.prod(getattr(line, ends)) <= 0 for line in lines]) >= 0.9
    assert "close in 'date' are alike" in lines[0].cautions[0]


def test_the_mean_of_a_series_is_covered_in_each_group_too():
    for by in (None, "late"):
        results = [describe(daily(seed, 0.6), by=by) for seed in range(60)]
        rows = pd.concat([result.table.loc[["x", "y"]] for result in results])
        assert (rows["low"] * rows["high"] <= 0).mean() >= 0.9
        assert "in 'x', 'y'" in results[0].cautions[0]


def test_switched_off_the_time_column_changes_nothing():
    table = daily(0, 1)
    undated = table.drop(columns="date")
    assert (
        fit_line(table, x="x", y="y", serial=False).interval
        == fit_line(undated, x="x", y="y").interval
    )
    assert describe(table, serial=False).table["low"]["x"] == describe(undated).table["low"]["x"]
