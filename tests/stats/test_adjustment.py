import numpy as np
import pytest
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

from dscore.stats.adjustment import adjust
from dscore.stats.intervals import wilson_interval


@pytest.mark.parametrize(("ours", "theirs"), [("holm", "holm"), ("benjamini_hochberg", "fdr_bh")])
def test_adjustment_agrees_with_statsmodels_and_skips_blanks(ours, theirs):
    p_values = np.random.default_rng(0).random(30).round(2) ** 3
    expected = multipletests(p_values, method=theirs)[1]
    np.testing.assert_allclose(adjust(np.r_[np.nan, p_values], ours), np.r_[np.nan, expected])


@pytest.mark.parametrize("successes", [0, 3, 20])
def test_wilson_interval_agrees_with_statsmodels(successes):
    expected = proportion_confint(successes, 20, alpha=0.1, method="wilson")
    assert wilson_interval(successes, 20, 0.9) == pytest.approx(expected)
