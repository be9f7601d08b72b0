import numpy as np
import pandas as pd
import pytest

import dscore


def test_comparisons_match_r_and_compare_groups(survey, r):
    found = dscore.table_one(survey, by="arm", columns=["y", "g"]).comparisons
    assert found["smd"].to_dict() == pytest.approx(r["smd"])
    assert found.loc["y", "p_value"] == dscore.compare_groups(survey, value="y", by="arm").p_value
    by_g = dscore.table_one(survey, by="g").comparisons
    assert by_g.loc["hit", "p_value"] == pytest.approx(r["chi_squared"])


def test_weighted_comparisons_match_the_survey_package(survey, r):
    survey["q1"] = pd.Categorical(survey["q1"], ordered=True)
    by_arm, by_g = (dscore.table_one(survey, by=by, weights="w").comparisons for by in ("arm", "g"))
    assert by_arm["smd"][["y", "g"]].to_dict() == pytest.approx(r["weighted_smd"])
    assert by_g["p_value"][["y", "hit"]].tolist() == pytest.approx([r["wald"], r["rao_scott"]])
    assert by_arm.loc["q1", "p_value"] == pytest.approx(r["ranks"])
    assert "w" not in by_g.index


def test_each_column_gets_the_summary_that_fits_and_blanks_are_shown():
    data = pd.DataFrame(
        {
            "arm": ["a"] * 10 + ["b"] * 10 + [None],
            "age": [*range(30, 40), *range(50, 59), None, 44],
            "cost": [*range(1, 10), 900, *range(1, 10), 800, 5],
            "smokes": [True] * 3 + [False] * 18,
            "seen": pd.Timestamp("2024-01-01"),
        }
    )
    found = dscore.table_one(data, by="arm")
    table = found.table[["Overall", "a", "b", "(blank)"]]
    assert table.loc[("n", "")].tolist() == ["21", "10", "10", "1"]
    assert table.loc[("age", "mean (SD)")].tolist()[1:] == ["34.5 (3.0)", "54.0 (2.7)", "44.0 (–)"]
    assert table.loc[("age", "missing")].tolist() == ["1", "0", "1", "0"]
    assert table.loc[("cost", "median [IQR]"), "a"] == "5.5 [3.2, 7.8]"
    assert table.loc[("smokes", "yes")].tolist()[:2] == ["3 (14.3%)", "3 (30.0%)"]
    assert found.comparisons.loc["smokes", "smd"] == pytest.approx(0.3 / np.sqrt(0.21 / 2))
    assert found.skipped == ["seen"]


def test_pooling_levels_changes_no_comparison(survey):
    whole, pooled = (dscore.table_one(survey, by="arm", columns=["g"], top=n) for n in (9, 1))
    assert whole.comparisons.equals(pooled.comparisons)
    assert pooled.table.index[-1] == ("g", "(2 others)")


def test_ids_are_never_listed():
    churn = dscore.load_sample("churn")
    assert "customer_id" in dscore.table_one(churn).skipped
    with pytest.raises(dscore.InputError, match="holds IDs"):
        dscore.table_one(churn, columns=["customer_id"])
