import numpy as np
import pandas as pd
import pytest
import scipy

import dscore
from dscore.recipe.catalog import ANALYSES


def hc3_slope(x, y):
    design = np.column_stack([np.ones(len(x)), x])
    solve = np.linalg.pinv(design)
    deleted = (y - design @ solve @ y) / (1 - np.diag(design @ solve))
    return solve[1] @ y, solve[1] ** 2 @ deleted**2


def test_two_slopes_are_compared_by_welchs_t_and_lead_the_headline():
    random = np.random.RandomState(0)
    x, is_a = random.rand(40), np.arange(40) < 15
    y = np.where(is_a, 83, 1473) * x + np.where(is_a, 50, 500) * random.randn(40)
    result = dscore.fit_line(
        pd.DataFrame({"x": x, "y": y, "g": np.where(is_a, "a", "b")}), x="x", y="y", by="g"
    )
    (a, var_a), (b, var_b) = hc3_slope(x[is_a], y[is_a]), hc3_slope(x[~is_a], y[~is_a])
    dof = (var_a + var_b) ** 2 / (var_a**2 / 13 + var_b**2 / 23)
    expected = 2 * scipy.stats.t.sf(abs(a - b) / np.sqrt(var_a + var_b), dof)
    assert result.slopes_p_value == pytest.approx(expected)
    headline = ANALYSES["fit_line"].view(result).headline
    assert f"{b:,.0f} (" in headline
    assert "The slopes differ" in headline


def test_hourly_readings_have_no_busiest_month():
    data = pd.DataFrame({"at": pd.date_range("2023-01-01", "2023-12-31 23:00", freq="h")})
    headline = ANALYSES["count_levels"].view(dscore.count_levels(data, value="at")).headline
    assert headline == "'at' runs from 2023-01 to 2023-12, with 672 to 744 rows a month."
