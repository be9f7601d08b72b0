"""Textbook values, and inputs on which other tools have gone wrong."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import dscore
from dscore import InputError
from tests.stats.hypothesis.conftest import grouped

VISITS = pd.DataFrame(
    {
        "subject": [1, 2, 3, 4, 4, 3, 2, 1, 1, 2, 3],
        "visit": ["before"] * 4 + ["after"] * 4 + ["later"] * 3,
        "y": [10, 20, 30, 40, 42, 33, 22, 11, 13, 23, 37],
    }
)
LONG = {"value": "y", "by": "visit", "subject": "subject"}


@pytest.mark.parametrize(("tosses", "p"), [(10, 0.001953125), (4, 0.125)])
def test_all_heads(tosses, p):
    coins = pd.DataFrame({"side": ["heads"] * tosses})
    assert dscore.binomial_test(coins, value="side").p_value == approx(p)


def test_no_successes_is_a_share_of_zero():
    for never in (False, "no", 0):
        result = dscore.binomial_test(pd.DataFrame({"won": [never] * 10}), value="won")
        assert (result.estimate, result.p_value) == (0, approx(0.001953125))


def test_counts_against_probabilities():
    table = pd.DataFrame({"kind": ["a", "b"], "n": [10, 50]})
    result = dscore.goodness_of_fit(
        table, value="kind", count="n", probabilities={"b": 0.7, "a": 0.3}
    )
    assert (result.statistic, result.p_value) == approx((5.0794, 0.02421), rel=2e-4)


def test_a_table_from_rows_from_counts_and_typed_in():
    counted = pd.DataFrame({"a": list("xxyy"), "b": list("pqpq"), "n": [43, 9, 44, 4]})
    rows = counted.loc[counted.index.repeat(counted["n"])]
    for name, p in (("chi_squared", 0.18247), ("fisher_exact", 0.23916)):
        results = [
            getattr(dscore, name)(rows, rows="a", columns="b"),
            getattr(dscore, name)(counted, rows="a", columns="b", count="n"),
            dscore.typed_counts(counts=[[43, 9], [44, 4]], test=name),
        ]
        assert [result.p_value for result in results] == approx([p] * 3, abs=1e-5)
        assert {result.n_used for result in results} == {100}
    assert dscore.chi_squared(rows, rows="a", columns="b").statistic == approx(1.7774, abs=1e-4)


def test_five_values_against_100():
    result = dscore.one_sample_t(pd.DataFrame({"y": range(101, 106)}), value="y", null_value=100)
    found = result.statistic, result.dof, result.p_value, result.effect_size
    assert found == approx((4.2426, 4, 0.013236, 1.8974), rel=1e-4)


def test_card_guessing():
    result = dscore.card_guessing()
    assert result.chance_of_perfect == approx(0.624, abs=5e-4)
    assert (result.best_score, result.survived) == (10, 0)
    assert result.passed == approx(1000 * 22 / 1024, abs=15)
    perfect = [dscore.card_guessing(seed=seed).best_score == 10 for seed in range(200)]
    assert np.mean(perfect) == approx(0.624, abs=0.1)


def test_cookie_cats(public_data):
    games = pd.read_csv(public_data / "tables" / "cookie_cats.csv")
    table = dscore.chi_squared(games, rows="version", columns="retention_7")
    shares = dscore.two_proportions(games, value="retention_7", by="version")
    assert (table.statistic, shares.statistic**2) == approx((10.013, 10.013), abs=1e-3)
    assert (table.p_value, shares.p_value) == approx((0.001554, 0.001554), abs=1e-6)
    assert shares.summary["share"].tolist() == approx([0.1902, 0.1820], abs=5e-5)
    assert shares.cautions == ()
    rounds = dscore.two_sample_t(games, value="sum_gamerounds", by="version")
    assert ["49,854" in caution for caution in rounds.cautions] == [True]


@pytest.mark.parametrize(
    "name",
    [
        "two_sample_t",
        "anova",
        "permutation_test",
        "mann_whitney",
        "ks_two_sample",
        "kruskal_wallis",
    ],
)
def test_rounding_noise_is_not_variance(name):
    with pytest.raises(InputError, match="no variation"):
        getattr(dscore, name)(grouped(a=[0.1] * 10, b=[0.1] * 30), value="y", by="g")


@pytest.mark.parametrize("name", ["paired_t", "repeated_anova", "paired_permutation_test"])
def test_rounding_noise_in_differences_is_not_variance(name):
    pairs = pd.DataFrame({"a": [1.1, 2.2, 3.3, 4.4, 5.5, 6.6], "b": [1.2, 2.3, 3.4, 4.5, 5.6, 6.7]})
    with pytest.raises(InputError, match="no variation"):
        getattr(dscore, name)(pairs, columns=["a", "b"])


@pytest.mark.parametrize("unit", [1, 2.54, 1e-7, 1 / 3])
def test_subtraction_does_not_break_ties(unit):
    pairs = pd.DataFrame({"a": [0.1, 0.3, 1.2, 2.4, 3.1, 4.0], "b": [0.3, 0.1, 1.4, 2.6, 3.5, 4.5]})
    result = dscore.wilcoxon(pairs * unit, columns=["a", "b"])
    assert (result.p_value, result.exact) == (approx(0.15625), True)


def test_pairs_are_matched_by_subject():
    result = dscore.paired_t(VISITS, groups=["after", "before"], **LONG)
    assert (result.statistic, result.dof, result.p_value) == approx((4.899, 3, 0.016277), rel=1e-4)
    with pytest.raises(InputError, match="never by position"):
        dscore.paired_t(VISITS, value="y", by="visit", groups=["after", "before"])


def test_an_absent_row_is_treated_like_a_blank():
    blank = pd.concat([VISITS, pd.DataFrame({"subject": [4], "visit": ["later"], "y": [np.nan]})])
    wide = VISITS.pivot(index="subject", columns="visit", values="y").reset_index()
    for result in (
        dscore.repeated_anova(VISITS, **LONG),
        dscore.repeated_anova(blank, **LONG),
        dscore.repeated_anova(wide, columns=["before", "after", "later"], subject="subject"),
    ):
        classic = result.terms.iloc[0].filter(like="classic").tolist()
        assert classic == approx([9.769, 2, 4, 0.0289], rel=2e-3)
        assert result.dropped == [4]


@pytest.mark.parametrize("name", ["subject", "id", "Mouse", "patient_id", "userID"])
def test_repeats_are_not_subjects(name):
    people = grouped(a=[10, 12, 14], b=[13, 15, 17]).assign(**{name: list("uvwxyz")})
    repeated = people.loc[people.index.repeat(4)]
    for function in (
        dscore.two_sample_t,
        dscore.mann_whitney,
        dscore.anova,
        dscore.permutation_test,
    ):
        assert f"'{name}' is repeated" in function(repeated, value="y", by="g").cautions[0]
    averaged = dscore.two_sample_t(people, value="y", by="g")
    assert (averaged.p_value, averaged.cautions) == (approx(0.140, abs=1e-3), ())
