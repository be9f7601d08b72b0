import numpy as np
import pandas as pd
import pytest
import scipy.stats
from pytest import approx

import dscore
from dscore.table.inference.marks import with_column
from tests.stats.hypothesis.conftest import grouped


def test_a_logged_column_gives_the_ratio_of_geometric_means():
    table = grouped(a=[2, 8, 32], b=[1, 2, 4], c=[1, 3, 9])
    logged = with_column(table, "log", np.log(table["y"]), logged=True)
    for function in (dscore.two_sample_t, dscore.permutation_test):
        result = function(logged, value="log", by="g", groups=["a", "b"])
        assert result.ratio.value == approx(8 / 2)
        assert result.ratio.interval == approx(np.exp(result.interval))
    assert dscore.anova(logged, value="log", by="g").follow_ups["ratio"].tolist() == approx(
        [4, 8 / 3, 2 / 3]
    )
    assert dscore.two_sample_t(logged, value="y", by="g", groups=["a", "b"]).ratio is None


def test_paired_columns_give_a_ratio_only_if_both_are_logged():
    table = pd.DataFrame({"a": np.log([2, 8, 32]), "b": np.log([1, 2, 4])})
    half = with_column(table, "a", table["a"], logged=True)
    assert dscore.paired_t(half, columns=["a", "b"]).ratio is None
    both = with_column(half, "b", table["b"], logged=True)
    assert dscore.paired_t(both, columns=["a", "b"]).ratio.value == approx(4)


def test_the_interval_of_d_inverts_the_noncentral_t(tables):
    result = dscore.two_sample_t(tables["two"], value="y", by="g", equal_var=True)
    shifts = np.array(result.effect_interval) / np.sqrt(1 / 9 + 1 / 14)
    assert scipy.stats.nct.cdf(result.statistic, 21, shifts) == approx([0.975, 0.025])


def test_the_interval_of_eta_squared_inverts_the_noncentral_f():
    result = dscore.anova(
        dscore.load_sample("iris"), value="sepal_width", by="species", equal_var=True
    )
    shares = np.array(result.effect_interval)
    assert scipy.stats.ncf.cdf(result.statistic, 2, 147, 150 * shares / (1 - shares)) == approx(
        [0.975, 0.025]
    )


def test_second_opinion_agrees_on_clear_data(tables):
    options = {"value": "y", "by": "g"}
    result = dscore.two_sample_t(tables["large"], second_opinion=True, **options)
    opinion = result.second_opinion
    assert opinion.permutation_p == dscore.permutation_test(tables["large"], **options).p_value
    assert opinion.bootstrap_interval == approx(result.interval, abs=0.05)
    assert not opinion.disagrees
    assert dscore.two_sample_t(tables["large"], **options).second_opinion is None


def test_second_opinion_flags_a_disagreement():
    # Five values on one side of 100 can arise by chance in 2 of 32 ways.
    table = pd.DataFrame({"y": range(101, 106)})
    result = dscore.one_sample_t(table, value="y", null_value=100, second_opinion=True)
    assert result.significant
    assert (result.second_opinion.permutation_p, result.second_opinion.disagrees) == (2 / 32, True)
    assert "second opinion disagrees" in result.cautions[-1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "Choose two"),
        ({"groups": ["a", "a"]}, "twice"),
        ({"groups": ["a", "x"]}, "no level 'x'"),
        ({"groups": ["a", "c"]}, "only one value"),
        ({"groups": ["a", "b"], "alternative": "both"}, "alternative must be"),
        ({"groups": ["a", "b"], "confidence": 95}, "confidence must be"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(dscore.InputError, match=message):
        dscore.two_sample_t(grouped(a=[1, 2], b=[3, 5], c=[4]), value="y", by="g", **options)


@pytest.mark.parametrize("first", [[1], [1, 2], [1, 1], [1, 1, 1, 2]])
def test_a_second_opinion_never_costs_the_result(first):
    table = grouped(a=first, b=[3, 5])
    for function in (dscore.two_sample_t, dscore.anova):
        plain, checked = (
            function(table, value="y", by="g", equal_var=True, second_opinion=wanted)
            for wanted in (False, True)
        )
        assert checked.p_value == plain.p_value
