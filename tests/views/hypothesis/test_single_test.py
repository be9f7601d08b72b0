import numpy as np
import pandas as pd
import pytest

import dscore
from dscore.table.inference.marks import with_column
from dscore.views.hypothesis.power_analysis import plan_view
from dscore.views.hypothesis.single_test import hypothesis_view
from tests.stats.hypothesis.conftest import grouped

CLEAR = grouped(low=[1, 2, 3, 4, 5], high=[11, 12, 13, 14, 16])
UNCLEAR = grouped(a=[10, 12, 14], b=[13, 15, 17])


def view_of(function, table, **options):
    return hypothesis_view(function(table, value="y", by="g", **options))


@pytest.mark.parametrize(
    "function", [dscore.two_sample_t, dscore.mann_whitney, dscore.permutation_test]
)
def test_the_sentence_names_the_direction(function):
    assert (
        "lower for low than for high" in view_of(function, CLEAR, groups=["low", "high"]).headline
    )
    assert (
        "higher for high than for low" in view_of(function, CLEAR, groups=["high", "low"]).headline
    )


def test_a_rank_test_never_speaks_of_means():
    for function in (dscore.mann_whitney, dscore.kruskal_wallis):
        view = view_of(function, CLEAR)
        assert "mean" not in (view.headline + view.quotable + view.figures[0].to_json()).lower()


def test_not_significant_is_not_no_effect():
    assert (
        "lower for a than for b, but chance alone could explain"
        in view_of(dscore.two_sample_t, UNCLEAR).headline
    )
    assert (
        "against the direction tested"
        in view_of(dscore.two_sample_t, UNCLEAR, alternative="greater").headline
    )


def test_apa_line():
    result = dscore.one_sample_t(pd.DataFrame({"y": range(101, 106)}), value="y", null_value=100)
    line = "t(4) = 4.24, p = .013, mean = 103.00, 95% CI [101.04, 104.96], d = 1.90"
    assert hypothesis_view(result).quotable == f"One-sample t-test: {line}"


def test_a_logged_column_is_reported_as_a_ratio():
    table = grouped(a=[2, 8, 32], b=[1, 2, 4])
    logged = with_column(table, "y", np.log(table["y"]), logged=True)
    assert "a ratio of geometric means of 4.00 " in view_of(dscore.two_sample_t, logged).headline


def test_dropped_subjects_are_named():
    table = pd.DataFrame({"rat": list("wxyz"), "a": [1, 2, 4, 5], "b": [2, 5, 5, None]})
    view = hypothesis_view(dscore.paired_t(table, columns=["a", "b"], subject="rat"))
    assert view.tables[-1].rows["Subject"].tolist() == ["z"]
    assert view.tables[-1].holds_raw_rows
    assert "1 subject dropped as incomplete." in view.notes


def test_users_text_stays_text_in_figures():
    table = grouped(**{"<a href='x'>": [1, 2, 4], "%{y}": [3, 5, 6], "$x$": [2, 7, 9]})
    for figure in view_of(dscore.anova, table).figures:
        drawn = str(figure.to_dict())
        assert not any(text in drawn for text in ("<a href", "%{y}", "$x$"))


def test_counted_cases_are_not_called_rows():
    assert (
        "100 cases used." in hypothesis_view(dscore.typed_counts(counts=[[43, 9], [44, 4]])).notes
    )


def test_a_rank_test_on_mostly_zeros_quotes_its_rank_effect():
    table = grouped(a=[0] * 190 + list(range(1, 11)), b=[0] * 150 + list(range(1, 51)))
    headline = hypothesis_view(dscore.mann_whitney(table, value="y", by="g")).headline
    assert "lower for a than for b: rank-biserial r = -0.2" in headline


def test_a_change_reads_forwards_however_it_is_given():
    wide = pd.DataFrame({"id": range(4), "pre": [50, 60, 70, 80], "post": [40, 48, 60, 68]})
    long = wide.melt("id", var_name="when", value_name="score")
    results = [
        dscore.compare_pairs(long, value="score", by="when", subject="id"),
        dscore.compare_pairs(wide, columns=["pre", "post"]),
        dscore.paired_t(wide, columns=["post", "pre"]),
    ]
    assert results[0].estimate == results[1].estimate
    for result in results:
        assert "falls from pre to post: a change of -11.0" in hypothesis_view(result).headline


def test_a_plan_tells_small_shares_apart():
    plan = dscore.plan_proportions(baseline=0.001, difference=0.00004)
    assert "from 0.100% to 0.104%" in plan_view(plan).headline


def test_a_sentence_quotes_no_interval_that_contradicts_its_p_value():
    scores = [5] * 12 + [3] * 20 + [4] * 28 + [5] * 152
    data = pd.DataFrame({"score": scores, "group": ["a"] * 12 + ["b"] * 200})
    test = dscore.mann_whitney(data, value="score", by="group")
    assert test.effect_interval[0] > 0
    assert hypothesis_view(test).headline.endswith("rank-biserial r = 0.24 (p = 0.057).")
