import numpy as np
import pandas as pd
import pytest
import scipy.stats
from pytest import approx
from statsmodels.stats.proportion import confint_proportions_2indep

import dscore
from dscore.stats.hypothesis import exact_counts


def test_residuals_are_adjusted(from_r):
    np.testing.assert_allclose(
        dscore.typed_counts(counts=from_r["job"]).residuals, from_r["residuals"]
    )


def test_intervals_of_two_proportions():
    result = dscore.typed_counts(counts=[[56, 14], [48, 32]], test="two_proportions")
    for found, compare, method in [
        (result.interval, "diff", "newcomb"),
        (result.ratio.interval, "ratio", "log"),
        (result.odds_ratio.interval, "odds-ratio", "logit"),
    ]:
        assert found == approx(confint_proportions_2indep(56, 70, 48, 80, method, compare))
    assert (result.estimate, result.ratio.value, result.odds_ratio.value) == approx(
        (0.2, 4 / 3, 8 / 3)
    )


def test_fisher_simulates_when_there_are_too_many_tables(from_r, monkeypatch):
    exact = dscore.typed_counts(counts=from_r["job"], test="fisher_exact")
    monkeypatch.setattr(exact_counts, "_MOST_CELLS", 100)
    simulated = dscore.typed_counts(counts=from_r["job"], test="fisher_exact")
    assert (exact.exact, simulated.exact, simulated.resamples) == (True, False, 9_999)
    assert simulated.p_value == approx(exact.p_value, abs=0.015)


def test_exact_tests_of_large_counts():
    table = [[400_900, 599_100], [400_000, 600_000]]
    fisher = dscore.typed_counts(counts=table, test="fisher_exact")
    assert fisher.p_value == approx(scipy.stats.fisher_exact(table).pvalue, rel=1e-5)
    assert fisher.interval == approx(
        dscore.typed_counts(counts=table, test="two_proportions").odds_ratio.interval, rel=1e-4
    )
    split = dscore.typed_counts(counts=[[44_700, 45_489]], test="binomial_test")
    assert split.p_value == approx(scipy.stats.binomtest(44_700, 90_189).pvalue)
    far = {"counts": [[10, 10**6]], "test": "binomial_test"}
    assert dscore.typed_counts(**far).p_value == 0
    assert dscore.typed_counts(**far, alternative="greater").p_value == approx(1)


def test_mcnemar_from_words_and_counts():
    table = pd.DataFrame(
        {"before": list("ppffp"), "after": [*"pfpf", None], "n": [30, 12, 4, 20, 7]}
    )
    result = dscore.mcnemar(table, columns=["before", "after"], positive="p", count="n")
    assert (result.estimate, result.odds_ratio.value) == approx((8 / 66, 3))
    assert (result.n_used, result.n_excluded) == (66, 7)
    assert result.p_value == approx(scipy.stats.binomtest(12, 16).pvalue)


def test_a_level_with_no_cases_is_not_a_row():
    assert dscore.typed_counts(counts=[[43, 9], [0, 0], [44, 4]]).p_value == approx(
        0.18247, abs=1e-5
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": "share"}, "whole numbers"),
        ({"count": "kind"}, "different column"),
        ({"probabilities": {"a": 0.5, "c": 0.5}}, "None is given for 'b'"),
        ({"probabilities": {"a": 0.5, "b": 0.4}}, "add up to 1"),
        ({"probabilities": {"a": 1, "b": 0}}, "probability of 'a'"),
    ],
)
def test_bad_counts_and_probabilities(options, message):
    table = pd.DataFrame({"kind": ["a", "b"], "share": [0.2, 0.8]})
    with pytest.raises(dscore.InputError, match=message):
        dscore.goodness_of_fit(table, value="kind", **options)


@pytest.mark.parametrize(
    "counts",
    [[], [[1]], [[1, 2], [3]], [[1, -2], [3, 4]], [[0, 0], [0, 0]], [[1, 0], [2, 0]], "12"],
)
def test_bad_typed_tables(counts):
    with pytest.raises(dscore.InputError):
        dscore.typed_counts(counts=counts)
