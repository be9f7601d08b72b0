import json

import numpy as np
import pandas as pd
import pytest
import scipy

import dscore
from tests.conftest import ROOT

R = json.loads((ROOT / "tests" / "reference" / "charts.json").read_text())
DATA = pd.DataFrame(R["data"])
ENDS = ["estimate", "low", "high"]


def wilson_from(share, error):
    """The shares p at which (share - p)² = z² p (1 - p) / n, for the n that gives this error."""
    k = scipy.stats.norm.ppf(0.975) ** 2 * error**2 / (share * (1 - share))
    return sorted(np.roots([1 + k, -2 * share - k, share**2]))


def test_a_weighted_line_is_svyglms():
    found = dscore.chart(DATA, x="x", y="y", weights="w")
    assert found.table.loc[0, ENDS].tolist() == pytest.approx(R["line"])


def test_a_plain_line_is_that_of_fit_line():
    line, found = dscore.fit_line(DATA, x="x", y="y"), dscore.chart(DATA, x="x", y="y")
    assert found.table.loc[0, ENDS].tolist() == pytest.approx([line.estimate, *line.interval])


def test_the_smoother_is_a_natural_spline_with_hc3_errors():
    curve = dscore.chart(DATA, x="x", y="y", mark="smooth").summary.relations[0].curve
    assert curve.y[[0, -1]] == pytest.approx(R["smooth"]["fitted"])
    assert (curve.high - curve.y)[[0, -1]] == pytest.approx(R["smooth"]["margins"])


def test_a_weighted_correlation_is_svycontrasts():
    found = dscore.chart(DATA, x="x", y="y", mark="pairs", weights="w")
    assert found.table.loc[0, ENDS].tolist() == pytest.approx(R["correlation"])


def test_weighted_shares_within_a_group_are_svymeans():
    table = dscore.chart(DATA, x="g", y="answer", weights="w").table.query("g == 'b'")
    assert table["estimate"].tolist() == pytest.approx(R["shares"]["estimate"])
    ends = list(map(wilson_from, *R["shares"].values()))
    assert table[["low", "high"]].to_numpy() == pytest.approx(np.array(ends))


def test_a_weighted_ecdf_is_svymeans():
    curve = dscore.chart(DATA, x="x", mark="ecdf", weights="w").summary.shapes[0].curve
    at, (_, share, error) = list(curve.x).index(R["below"]["x"]), R["below"].values()
    found = [curve.y[at], curve.low[at], curve.high[at]]
    assert found == pytest.approx([share, *wilson_from(share, error)])


def test_the_density_is_rs():
    curve = dscore.chart(DATA, x="y", mark="density").summary.shapes[0].curve
    assert curve.y == pytest.approx(R["density"], abs=3e-4)


def test_a_weighted_histogram_adds_up_the_weights():
    shape = dscore.chart(DATA, x="x", weights="w").summary.shapes[0]
    assert shape.masses == pytest.approx(np.histogram(DATA["x"], shape.edges, weights=DATA["w"])[0])


@pytest.mark.parametrize("statistic", ["mean", "median", "sum"])
def test_estimates_are_those_of_summarize(statistic):
    found = dscore.chart(DATA, x="answer", y="y", colour="g", statistic=statistic).table
    wanted = dscore.summarize(DATA, value="y", by=["answer", "g"], statistic=statistic).table
    pd.testing.assert_frame_equal(found, wanted[found.columns])


def test_log_axes_fit_a_power_law_and_count_what_they_cannot_show():
    x = np.arange(-2.0, 60)
    data = pd.DataFrame({"x": x, "y": 3 * x**2})
    found = dscore.chart(data, x="x", y="y", log_x=True, log_y=True)
    assert found.table.loc[0, "estimate"] == pytest.approx(2)
    assert (found.n_excluded, found.not_positive) == (3, {"x": 3, "y": 1})
