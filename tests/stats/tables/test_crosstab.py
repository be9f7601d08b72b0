import math

import numpy as np
import pandas as pd
import pytest
import scipy
from numpy.testing import assert_allclose

import dscore
from dscore.recipe.catalog import ANALYSES

NORMALIZED = {"row": "index", "column": "columns", "total": "all"}


@pytest.mark.parametrize("percent", NORMALIZED)
def test_counts_and_shares_match_pandas(survey, r, percent):
    found = dscore.crosstab(survey, rows="g", columns="hit", percent=percent)
    assert_allclose(found.counts, pd.crosstab(survey.g, survey.hit))
    assert_allclose(found.shares, pd.crosstab(survey.g, survey.hit, normalize=NORMALIZED[percent]))
    assert found.p_value == pytest.approx(r["chi_squared"])
    shown = ANALYSES["crosstab"].view(found).tables[1].rows.set_index("g")
    assert_allclose(shown, pd.crosstab(survey.g, survey.hit, margins=True))


def test_a_weighted_table_matches_the_survey_package(survey, r):
    found = dscore.crosstab(survey, rows="g", columns="hit", weights="w")
    assert_allclose(found.counts, r["table"])
    assert found.p_value == pytest.approx(r["rao_scott"])
    shares = dscore.summarize(survey, value="hit", by=["g"], statistic="share", weights="w").table
    assert_allclose(found.low["yes"], shares["low"])
    two = dscore.crosstab(survey, rows="arm", columns="hit", weights="w")
    for ours, name in (two.risk_ratio, "log_risk_ratio"), (two.odds_ratio, "log_odds_ratio"):
        log, error = r[name]
        expected = np.exp(log + error * scipy.stats.norm.ppf([0.5, 0.025, 0.975]))
        assert_allclose([ours.value, *ours.interval], expected, rtol=1e-4)


def test_a_counted_two_by_two_table_gives_its_risks():
    data = pd.DataFrame({"arm": [*"aabb"], "ill": ["yes", "no"] * 2, "n": [30, 70, 10, 90]})
    found = dscore.crosstab(data, rows="arm", columns="ill", count="n")
    risks = found.risk_difference, found.risk_ratio, found.odds_ratio
    assert [risk.value for risk in risks] == pytest.approx([0.2, 3, 27 / 7])
    test = dscore.chi_squared(data, rows="arm", columns="ill", count="n")
    assert risks == (test.risk_difference, test.ratio, test.odds_ratio)
    assert found.n_used == 200
    turned = dscore.crosstab(data, rows="arm", columns="ill", count="n", control="a", positive="no")
    assert turned.risk_ratio.value == pytest.approx(9 / 7)


def test_blanks_are_shown_but_stay_out_of_the_risks_and_the_test(survey):
    survey.loc[:6, "arm"] = None
    hidden, shown = (
        dscore.crosstab(survey, rows="arm", columns="hit", blanks=flag) for flag in (False, True)
    )
    assert (hidden.missing, shown.counts.loc["(blank)"].sum()) == ({"arm": 7}, 7)
    assert (hidden.p_value, hidden.odds_ratio) == (shown.p_value, shown.odds_ratio)


def test_small_counts_get_fishers_test():
    data = pd.DataFrame({"a": [*"xxxxyyyy"], "b": [*"uuuuvvvv"]})
    assert dscore.crosstab(data, rows="a", columns="b").p_value == pytest.approx(
        2 / math.comb(8, 4)
    )
