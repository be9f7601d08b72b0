"""Follow-ups, trend, equivalence and Brunner-Munzel, against tests/reference/follow_ups.R."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import stats

import dscore
from tests.conftest import ROOT
from tests.stats.hypothesis.conftest import grouped

R = json.loads((ROOT / "tests" / "reference" / "follow_ups.json").read_text())
GROUPS, VISITS = pd.DataFrame(R["groups"]), pd.DataFrame(R["visits"], columns=list("pqrs"))
Y, TIED, DOSES = {"value": "y", "by": "g"}, {"value": "tied", "by": "g"}, [0, 5, 10, 40]


def from_r(name):
    return np.ravel(R["results"][name])


def test_dunnetts_comparisons_are_treatment_minus_control():
    pairs = dscore.anova(GROUPS, **Y, control="a", equal_var=True).follow_ups
    assert (list(pairs["first"]), set(pairs["second"])) == (list("bcd"), {"a"})
    numbers = pairs[["estimate", "low", "high", "p_adjusted"]]
    assert_allclose(numbers, R["results"]["dunnett"], atol=2e-4)
    welch = dscore.compare_groups(GROUPS, **Y, control="A").follow_ups
    assert_allclose(welch["p_adjusted"], from_r("welch_dunnett"), rtol=0.01, atol=1e-5)


@pytest.mark.parametrize("function", [dscore.compare_groups, dscore.permutation_test])
@pytest.mark.parametrize("order", [["a", "d"], ["d", "a"]])
def test_of_two_groups_the_control_is_subtracted(function, order):
    result, means = (
        function(GROUPS, **Y, groups=order, control="a"),
        GROUPS.groupby("g")["y"].mean(),
    )
    assert (result.labels, result.estimate) == (["d", "a"], approx(means["d"] - means["a"]))


def test_a_control_must_be_compared():
    with pytest.raises(dscore.InputError, match="among the groups"):
        dscore.compare_groups(GROUPS, **Y, groups=list("bcd"), control="a")


@pytest.mark.parametrize(
    ("name", "run"),
    [
        ("dunn", lambda: dscore.kruskal_wallis(GROUPS, **TIED)),
        ("friedman_dunn", lambda: dscore.friedman(VISITS, columns=list("pqrs"))),
        ("permuted", lambda: dscore.permutation_test(pd.DataFrame(R["small"]), **Y)),
        ("proportions", lambda: dscore.typed_counts(counts=R["shares"])),
        ("proportions", lambda: dscore.typed_counts(counts=np.transpose(R["shares"]).tolist())),
        ("fisher_pairs", lambda: dscore.typed_counts(counts=R["shares"], test="fisher_exact")),
        ("wider_pairs", lambda: dscore.typed_counts(counts=R["wider"])),
    ],
)
def test_adjusted_p_values(name, run):
    assert_allclose(run().follow_ups["p_adjusted"], from_r(name), rtol=1e-6)


CALLS = {
    "brunner_munzel": (dscore.brunner_munzel, GROUPS, TIED | {"groups": ["a", "d"]}),
    "tost_groups": (dscore.equivalence_test, GROUPS, Y | {"groups": ["a", "b"], "margin": 1.2}),
    "tost_pairs": (dscore.equivalence_test, VISITS, {"columns": ["p", "q"], "margin": 1}),
    "tost_one": (dscore.equivalence_test, VISITS, {"value": "p", "null_value": 0.2, "margin": 0.6}),
    "slope": (dscore.trend_test, GROUPS, Y | {"scores": DOSES}),
    "jonckheere": (dscore.trend_test, GROUPS, TIED | {"compare": "ranks"}),
    "armitage": (dscore.trend_test, GROUPS, {"value": "yes", "by": "g", "scores": DOSES}),
}


@pytest.mark.parametrize("name", CALLS)
def test_agrees_with_r(name):
    function, table, options = CALLS[name]
    result = function(table, **options)
    for field, expected in R["results"][name].items():
        assert_allclose(getattr(result, field), expected, rtol=1e-7, err_msg=field)


def test_ranks_of_clean_data_are_brunner_and_munzels():
    a, d = (GROUPS["y"][GROUPS["g"] == name] for name in "ad")
    result = dscore.compare_groups(GROUPS, **Y, groups=["a", "d"], compare="ranks")
    assert result.p_value == approx(stats.brunnermunzel(a, d).pvalue)


def test_groups_that_do_not_overlap_get_the_exact_p_value():
    result = dscore.brunner_munzel(grouped(a=[1, 2, 3], b=[4, 5, 6, 7]), **Y)
    assert (result.effect_size, result.p_value) == (-1, approx(2 / 35))


def test_a_two_by_two_table_names_its_risks():
    result = dscore.typed_counts(counts=[[43, 9], [44, 4]])
    risks = result.risk_difference.value, result.ratio.value, result.odds_ratio.value
    assert risks == approx((43 / 52 - 44 / 48, 43 / 52 / (44 / 48), 43 * 4 / (9 * 44)))


def test_a_trend_follows_the_doses_and_not_the_alphabet():
    dose = np.repeat([0, 5, 10, 100], 6)
    data = pd.DataFrame({"dose": dose, "y": 0.1 * dose + np.tile([-1, 0, 1], 8)})
    assert dscore.trend_test(data, value="y", by="dose").estimate == pytest.approx(0.1)
    data["dose"] = [f"{each} mg" for each in dose]
    test = dscore.trend_test(data, value="y", by="dose")
    assert list(test.labels) == ["0 mg", "5 mg", "10 mg", "100 mg"]
