import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from numpy.testing import assert_allclose
from pytest import approx
from statsmodels.stats.oneway import anova_oneway

import dscore
from dscore.stats.hypothesis.studentized_range import largest_t_of_all_pairs
from dscore.table.inference.marks import with_column
from tests.stats.hypothesis.conftest import grouped

CLASSIC = ["sum_of_squares", "classic_dof", "classic_statistic", "classic_p_value"]


@pytest.mark.parametrize("name", ["AtmWtAg", "SiRstv", *(f"SmLs0{n}" for n in range(1, 10))])
def test_nist(name, public_data):
    text = (public_data / "nist" / f"{name}.dat").read_text()
    between, within = (
        re.search(rf"^{row} \w+(.*)", text, re.M)[1].split() for row in ("Between", "Within")
    )
    rows = np.array(text.rsplit("Data:", 1)[1].split()[2:], dtype=float).reshape(-1, 2)
    result = dscore.anova(pd.DataFrame(rows, columns=["g", "y"]), value="y", by="g", equal_var=True)
    digits = 4 if name >= "SmLs07" else 9
    term = result.terms.iloc[0]
    found = [result.statistic, term["error_sum_of_squares"], result.effect_size]
    certified = [between[3], within[1], re.search(r"R-Squared +(\S+)", text)[1]]
    assert_allclose(found, np.array(certified, dtype=float), rtol=10.0**-digits)
    # Storing SmLs08 and 09 as floats already moves this sum by 1.2e-4, so exact fractions judge it.
    parts = [list(map(Fraction, rows[rows[:, 0] == g, 1])) for g in np.unique(rows[:, 0])]
    exact = sum(sum(part) ** 2 / len(part) for part in parts) - sum(map(sum, parts)) ** 2 / len(
        rows
    )
    assert term["sum_of_squares"] == approx(float(exact), rel=1e-12, abs=0)
    assert result.dof == (int(between[0]), int(within[0]))


def test_follow_ups(tables, from_r):
    columns = ["estimate", "low", "high", "p_adjusted"]
    welch = dscore.anova(tables["four"], value="y", by="g").follow_ups
    assert_allclose(welch[columns], from_r["games_howell"], atol=1e-5)
    tukey = dscore.anova(tables["four"], value="y", by="g", equal_var=True).follow_ups
    # R subtracts the earlier group from the later.
    assert_allclose(
        tukey[["estimate", "high", "low", "p_adjusted"]] * [-1, -1, -1, 1],
        from_r["tukey"],
        atol=1e-5,
    )


@pytest.mark.parametrize("groups", [3, 25])
def test_studentized_range_agrees_with_scipy(groups):
    dof = np.array([1, 2.5, 40, 90_000])
    largest_t = largest_t_of_all_pairs(groups)
    q = largest_t.quantile(0.99, dof) * 2**0.5
    assert_allclose(scipy.stats.studentized_range.sf(q, groups, dof), 0.01, rtol=1e-4)
    assert_allclose(
        largest_t.tail(q / 2 / 2**0.5, dof),
        scipy.stats.studentized_range.sf(q / 2, groups, dof),
        rtol=1e-4,
    )


@pytest.mark.parametrize("name", ["two_way", "empty_cell", "blocks"])
def test_two_way_is_type_two(name, tables, from_r):
    four = tables["four"]
    table = {
        "two_way": four,
        "empty_cell": four[(four.g != "a") | (four.h != "p")],
        "blocks": tables["blocks"],
    }[name]
    result = dscore.two_way_anova(table, value="y", by="g", second_by="h", equal_var=True)
    assert_allclose(result.terms[CLASSIC], from_r[name][:-1], rtol=1e-9)
    assert_allclose(result.terms["p_value"], result.terms["classic_p_value"])


def test_two_way_with_own_spreads(tables, from_r):
    result = dscore.two_way_anova(tables["halves"], value="y", by="g", second_by="h")
    cells = tables["halves"].groupby(["g", "h"])["y"]
    errors = cells.var() / cells.size()
    satterthwaite = errors.sum() ** 2 / (errors**2 / (cells.size() - 1)).sum()
    assert (result.statistic, *result.dof) == approx(
        (from_r["robust_interaction"], 1, satterthwaite)
    )


@pytest.mark.parametrize("name", ["repeated", "mixed"])
def test_repeated_measures(name, tables, from_r):
    options = {"between": "g", "equal_var": True} if name == "mixed" else {}
    terms = getattr(dscore, f"{name}_anova")(
        tables["visits"], columns=["t1", "t2", "t3"], **options
    ).terms
    order = [*CLASSIC[:2], "error_sum_of_squares", "classic_error_dof", *CLASSIC[2:]]
    assert_allclose(terms[order], from_r[name]["tests"][1:], rtol=1e-9)
    assert_allclose(terms[["epsilon", "p_value"]].dropna(), from_r[name]["corrected"], rtol=1e-9)


def test_own_spreads_with_two_groups_and_two_visits_is_welchs_test(tables):
    visits = tables["visits"]
    terms = dscore.mixed_anova(visits, columns=["t1", "t3"], between="g").terms
    for name, values in (("g", visits.t1 + visits.t3), ("g × condition", visits.t3 - visits.t1)):
        welch = scipy.stats.ttest_ind(values[:5], values[5:], equal_var=False)
        assert terms.loc[name, ["error_dof", "p_value"]].tolist() == approx(
            [welch.df, welch.pvalue]
        )


def test_own_spreads_that_happen_to_be_equal_give_the_classic_analysis(tables):
    first = tables["visits"].assign(g="a")
    both = pd.concat([first, first.assign(g="b", t2=first.t2 + 1)])
    options = {"columns": ["t1", "t2", "t3"], "between": "g"}
    own, pooled = (dscore.mixed_anova(both, equal_var=same, **options) for same in (False, True))
    pd.testing.assert_frame_equal(own.terms, pooled.terms, check_dtype=False)


def test_changes_are_adjusted_by_holm(tables, from_r):
    pairs = dscore.repeated_anova(tables["visits"], columns=["t1", "t2", "t3"]).follow_ups
    assert_allclose(pairs["p_adjusted"], from_r["paired_holm"])


def test_fold_changes_of_logged_values_with_a_visit_missing(tables):
    logs = tables["visits"].assign(mouse=[f"m{n}" for n in range(13)])
    long = logs.melt(["mouse", "g"], var_name="day", value_name="y").drop(index=38)
    long = with_column(long, "y", long["y"], logged=True)
    result = dscore.mixed_anova(long, value="y", by="day", subject="mouse", between="g")
    assert (result.dropped, result.n_used, result.n_excluded) == (["m12"], 36, 2)
    pairs = result.follow_ups.set_index(["within", "first", "second"])[
        ["ratio", "ratio_low", "ratio_high"]
    ]
    a, b = (logs.head(12).query(f"g == '{group}'") for group in "ab")
    for key, difference, test in [
        (("b", "t3", "t1"), (b.t3 - b.t1).mean(), scipy.stats.ttest_rel(b.t3, b.t1)),
        (
            ("t2", "a", "b"),
            a.t2.mean() - b.t2.mean(),
            scipy.stats.ttest_ind(a.t2, b.t2, equal_var=False),
        ),
        (
            ("t1 to t3", "a", "b"),
            (a.t3 - a.t1).mean() - (b.t3 - b.t1).mean(),
            scipy.stats.ttest_ind(a.t3 - a.t1, b.t3 - b.t1, equal_var=False),
        ),
    ]:
        assert_allclose(pairs.loc[key], np.exp([difference, *test.confidence_interval()]))


def test_groups_may_number_their_own_subjects(tables):
    wide = tables["visits"].assign(mouse=[*range(5), *range(8)])
    long = wide.melt(["mouse", "g"], var_name="day", value_name="y")
    result = dscore.mixed_anova(long, value="y", by="day", subject="mouse", between="g")
    assert result.p_value == approx(
        dscore.mixed_anova(wide, columns=["t1", "t2", "t3"], between="g").p_value
    )
    assert any("different subjects" in caution for caution in result.cautions)


def test_welch_refuses_a_group_without_spread_and_names_the_way_out():
    table = grouped(a=[1, 1, 1], b=[1, 2, 4], c=[3, 5, 4])
    with pytest.raises(dscore.InputError, match=r"group 'a'.*equal_var"):
        dscore.anova(table, value="y", by="g")
    expected = scipy.stats.f_oneway([1, 1, 1], [1, 2, 4], [3, 5, 4]).pvalue
    assert dscore.anova(table, value="y", by="g", equal_var=True).p_value == approx(expected)


def test_small_groups_agree_with_statsmodels():
    parts = {"a": [1, 1, 1], "b": [1, 2, 4], "c": [3, 9, 4, 15], "d": [2, 2]}
    result = dscore.anova(grouped(**parts), value="y", by="g", small_groups=True)
    theirs = anova_oneway(list(parts.values()), use_var="bf")
    assert (result.statistic, *result.dof, result.p_value) == approx(
        (theirs.statistic, *theirs.df, theirs.pvalue)
    )
    assert len(result.follow_ups) == 5  # two constant groups cannot be compared


def test_tiny_groups_are_not_assumed_to_have_equal_spreads():
    table = grouped(**{f"g{n}": np.array([0, 1, 3]) * (n + 1) for n in range(8)})
    assert dscore.compare_groups(table, value="y", by="g").method == "brown_forsythe_anova"
    assert "compare_groups" in dscore.anova(table, value="y", by="g").cautions[-1]
    assert dscore.compare_groups(table[2:], value="y", by="g").method == "classic_anova"
