import numpy as np
import pandas as pd
import pytest

from dscore import correlations


@pytest.mark.parametrize("method", ["pearson", "spearman"])
def test_pairs_with_blanks_and_ties_agree_with_r(r, gappy, method):
    result = correlations(gappy, equal_var=True, method=method)
    np.testing.assert_allclose(result.matrix, r[method], atol=1e-12)
    pair = result.table.set_index(["first", "second"]).loc["x", "z"]
    assert pair["p_value"] == pytest.approx(r["x_with_z"][f"{method}_p"])
    if method == "pearson":
        assert pair[["low", "high"]].tolist() == pytest.approx(r["x_with_z"]["interval"])


def test_shared_rows_far_from_a_columns_centre():
    data = pd.DataFrame({"x": [0] * 9 + [1e9 + k for k in (1, 2, 3, 5)]})
    data["y"] = [np.nan] * 9 + [2, 1, 4, 4]
    expected = np.corrcoef([1, 2, 3, 5], [2, 1, 4, 4])[0, 1]
    assert correlations(data).matrix.loc["x", "y"] == pytest.approx(expected)


def test_rounding_noise_is_not_correlated(gappy):
    result = correlations(gappy.assign(same=[0.1 + 0.2, 0.3] * 20), columns=["x", "y", "same"])
    assert len(result.table) == 1
    assert "'same'" in result.cautions[0]


def test_four_ranks_in_order_are_no_proof():
    data = pd.DataFrame({"x": [1.5, 2, 3, 4], "y": [1.5, 4, 9, 16]})
    assert correlations(data, method="spearman").table["p_value"][0] == pytest.approx(2 / 24)
