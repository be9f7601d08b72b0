from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from dscore import InputError, lift
from tests.results import assert_same


def test_gain_is_the_share_of_positives_at_the_top(table):
    result = lift(table, target="y", score="a")
    found = table.sort_values("a", ascending=False)["y"].cumsum().to_numpy() / table["y"].sum()
    assert result.table["fraction"].tolist() == approx(np.arange(1, 101) / 100)
    assert result.table["gain"].tolist() == approx(found[3::4])
    assert result.table["lift"].tolist() == approx(found[3::4] / result.table["fraction"])
    assert result.deciles["cumulative_gain"].tolist() == approx(found[39::40])
    assert result.deciles["lowest_score"].tolist() == sorted(table["a"], reverse=True)[39::40]
    assert result.deciles["positives"].sum() == approx(table["y"].sum())
    assert result.top_tenth["lift"] == approx(result.deciles.loc[1, "lift"])


def test_ties_give_the_average_over_every_order():
    table = pd.DataFrame({"y": [1, 0, 1, 0, 0, 1], "s": [3, 2, 2, 2, 1, 1]})
    gains = [
        table["y"].to_numpy()[np.lexsort([order, -table["s"]])].cumsum() / 3
        for order in permutations(range(6))
    ]
    result = lift(table, target="y", score="s", points=6)
    assert result.table["gain"].tolist() == approx(np.mean(gains, axis=0))


def test_all_scores_tied_give_a_lift_of_one_everywhere(table):
    result = lift(table.sort_values("y").assign(s=0.5), target="y", score="s", points=1_000)
    assert len(result.table) == 1_000
    assert (result.table[["lift", "low", "high"]] == 1).all(axis=None)


@pytest.mark.parametrize("against", [None, "a"])
def test_row_order_changes_nothing(table, against):
    options = {"target": "y", "score": "b", "against": against}
    assert_same(lift(table.sample(frac=1, random_state=0), **options), lift(table, **options))


def test_over_the_false_positive_rate():
    table = pd.DataFrame({"y": [1, 0, 1, 1, 0, 0, 1, 0], "s": range(8, 0, -1)})
    result = lift(table, target="y", score="s", over="false_positive_rate", points=4)
    assert result.table["gain"].tolist() == [0.75, 0.75, 1, 1]
    assert result.table["lift"].tolist() == approx([3, 1.5, 4 / 3, 1])


def test_against_another_score_is_the_ratio_of_gains_and_is_paired(table):
    gains = {name: lift(table, target="y", score=name).table["gain"] for name in "ab"}
    result = lift(table, target="y", score="a", against="b")
    assert result.table["lift"].tolist() == approx(gains["a"] / gains["b"])
    twin = lift(table.assign(b=2 * table["a"]), target="y", score="a", against="b")
    assert twin.table[["lift", "low", "high"]].to_numpy() == approx(1)


def test_lift_against_a_score_that_has_found_nothing_is_blank():
    table = pd.DataFrame({"y": [1, 1, 0, 0], "a": [4, 3, 2, 1], "b": [1, 2, 3, 4]})
    result = lift(table, target="y", score="a", against="b", points=4)
    assert result.table["lift"].isna().tolist() == [True, True, False, False]


def test_band_matches_a_plain_bootstrap_of_the_rows(table):
    random, y = np.random.default_rng(0), table.sort_values("a", ascending=False)["y"].to_numpy()
    resamples = y[np.sort(random.integers(0, 400, (4_000, 400)))]
    lifts = resamples[:, :120].mean(axis=1) / resamples.mean(axis=1)
    ends = lift(table, target="y", score="a").table.loc[29, ["low", "high"]]
    assert ends.tolist() == approx(np.quantile(lifts, [0.025, 0.975]), abs=0.04)


@pytest.mark.parametrize(
    "options", [{"points": 0}, {"points": 10**9}, {"over": "x"}, {"against": "a"}, {"against": "z"}]
)
def test_bad_options(table, options):
    with pytest.raises(InputError):
        lift(table, target="y", score="a", **options)


def test_rounding_never_drops_a_point_below_a_vertical_step():
    table = pd.DataFrame({"y": [0, 1] * 100, "s": range(200, 0, -1)})
    result = lift(table, target="y", score="s", over="false_positive_rate")
    assert (result.table["lift"] == 1).all()
