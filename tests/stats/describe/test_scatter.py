import numpy as np
import pandas as pd
import pytest

from dscore import InputError, fit_line, load_sample


def test_the_line_and_its_robust_intervals_agree_with_r(r, gappy):
    result, expected = fit_line(gappy, x="x", y="y"), r["line"]
    assert [result.intercept, result.estimate] == pytest.approx(expected["coefficients"])
    assert result.interval[1] - result.estimate == pytest.approx(expected["slope_margin"])
    assert result.line.margins[-1] == pytest.approx(expected["last_margin"])
    assert (result.n_used, result.n_excluded) == (36, 4)


def test_nist_norris(public_data):
    lines = (public_data / "nist" / "Norris.dat").read_text().rsplit("Data:", 1)[1].splitlines()
    data = pd.DataFrame([line.split() for line in lines[1:] if line.strip()], columns=["y", "x"])
    result = fit_line(data.astype(float), x="x", y="y")
    assert result.estimate == pytest.approx(1.00211681802045, rel=1e-12)
    assert result.intercept == pytest.approx(-0.262323073774029, rel=1e-10)


def test_a_slope_set_by_one_row_is_refused():
    with pytest.raises(InputError, match="One row"):
        fit_line(pd.DataFrame({"x": [1, 1, 1, 1, 5], "y": [1, 2, 3, 4, 5]}), x="x", y="y")


def test_groups_that_all_slope_the_other_way():
    data = load_sample("iris")
    result = fit_line(data, x="sepal_length", y="sepal_width", by="species")
    for name, rows in data.groupby("species"):
        slope = np.polyfit(rows["sepal_length"], rows["sepal_width"], 1)[0]
        assert result.group_lines[name].slope == pytest.approx(slope)
    assert "Simpson" in result.cautions[0]
