import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from dscore import InputError, lift, roc
from dscore.learn.curves.auc import auc
from tests.conftest import ROOT
from tests.results import assert_same

PROC = json.loads((ROOT / "tests/reference/curves.json").read_text())
each_reference = pytest.mark.parametrize("expected", PROC.values(), ids=PROC)


def roc_of(y, score, **options):
    return roc(pd.DataFrame({"y": y, "s": score}), target="y", score="s", **options)


@each_reference
def test_auc_interval_and_curve_agree_with_proc(expected):
    table = pd.DataFrame(expected["table"])
    result = roc(table, target="y", positive=1, score="a", method="delong")
    assert [result.interval[0], result.auc, result.interval[1]] == approx(expected["delong"])
    assert result.table.loc["a", "standard_error"] ** 2 == approx(expected["variance"])
    for rate in ("false_positive_rate", "true_positive_rate"):
        assert result.curve[rate].tolist() == approx(expected[rate])
    at_90 = roc(
        pd.DataFrame(expected["table"]), target="y", score="b", confidence=0.9, method="delong"
    )
    assert at_90.interval == approx(expected["delong_90"][::2])


@each_reference
def test_paired_comparison_agrees_with_proc(expected):
    pair = roc(pd.DataFrame(expected["table"]), target="y", score=["a", "b"]).comparisons.iloc[0]
    assert [pair["statistic"], pair["p_value"]] == approx([expected["z"], expected["p"]])
    assert [pair["low"], pair["high"]] == approx(expected["difference_interval"])


@each_reference
def test_bootstrap_agrees_with_proc_within_monte_carlo_error(expected):
    table = pd.DataFrame(expected["table"])
    result = roc(table, target="y", score=["a", "b"], method="bootstrap", resamples=20_000)
    assert result.interval == approx(expected["bootstrap"][::2], abs=0.01)
    assert result.comparisons.loc[0, "statistic"] == approx(expected["bootstrap_z"], rel=0.03)


@pytest.mark.parametrize("seed", range(5))
def test_auc_is_the_share_of_pairs_ranked_rightly(seed):
    random = np.random.default_rng(seed)
    y, scores = random.random(50) < 0.4, random.integers(-3, 4, 50) * random.choice([-1.0, 1.0], 50)
    gaps = scores[y][:, None] - scores[~y]
    assert auc(y, scores) == approx(np.mean((gaps > 0) + (gaps == 0) / 2))


def test_a_score_is_never_flipped():
    result = roc_of([1, 1, 0, 1, 0, 0], [1, 2, 3, 4, 5, 6])
    assert result.auc == approx(1 / 9)
    assert "below 0.5" in result.cautions[0]


def test_the_curve_runs_straight_through_ties():
    result = roc_of([1, 0, 1, 0], [0.9, 0.7, 0.7, 0.1])
    curve = result.curve
    assert result.auc == 0.875
    assert np.trapezoid(curve["true_positive_rate"], curve["false_positive_rate"]) == 0.875


def test_a_model_that_always_says_no_is_at_chance():
    result = roc_of([1] * 5 + [0] * 95, [0] * 100)
    assert (result.auc, result.interval) == (0.5, (0.5, 0.5))


@pytest.mark.parametrize("method", ["delong", "bootstrap"])
def test_a_few_rows_never_prove_a_score_perfect(method):
    result = roc_of([0, 0, 0, 0, 1, 1, 1], range(7), method=method)
    assert result.interval == approx((0.025 ** (1 / 3), 1))
    assert roc_of([0, 0, 0, 1], [1, 2, 4, 3], method=method).interval == (0, 1)


def test_comparisons_with_no_spread():
    table = pd.DataFrame({"y": [0, 0, 1, 1], "a": [1, 2, 3, 4], "same": [2, 4, 6, 9], "flat": 0})
    pairs = roc(table, target="y", score=["a", "same", "flat"]).comparisons
    assert pairs.loc[0, ["estimate", "p_value"]].tolist() == [0, 1]
    assert pairs.loc[1, "estimate"] == 0.5
    assert pairs.loc[1, "low"] < 0 < pairs.loc[1, "high"]


@pytest.mark.parametrize("method", ["delong", "bootstrap"])
def test_row_order_and_threads_change_nothing(table, method, monkeypatch):
    options = {"target": "y", "score": ["b", "a"], "method": method, "resamples": 6_000}
    result = roc(table, **options)
    monkeypatch.setenv("DSCORE_THREADS", "5")
    shuffled = roc(table.sample(frac=1, random_state=0), **options)
    assert_same(shuffled.lines, result.lines)
    assert_same(shuffled.table, result.table)
    pd.testing.assert_frame_equal(shuffled.comparisons, result.comparisons)


def test_names_and_units_change_nothing_and_swapping_flips_the_sign(table):
    result = roc(table, target="y", score=["a", "b"])
    renamed = table.assign(y=table["y"].map({1: "left", 0: "stayed"}), a=1e-9 * table["a"] + 1)
    swapped = roc(renamed, target="y", positive="left", score=["b", "a"])
    assert swapped.table.loc["a"].tolist() == approx(result.table.loc["a"].tolist())
    assert swapped.comparisons.loc[0, "statistic"] == approx(
        -result.comparisons.loc[0, "statistic"]
    )
    assert roc(table, target="y", positive=0, score="a").auc == approx(1 - result.auc)


def test_a_large_curve_is_thinned_and_its_band_has_the_width_of_theory():
    from scipy.stats import norm

    random = np.random.default_rng(0)
    y = np.arange(200_000) % 2
    result = roc_of(y, y + random.normal(size=len(y)))
    line = result.lines[0]
    assert len(line.x) < 1_000
    assert np.trapezoid(line.y, line.x) == approx(result.auc, abs=1e-4)
    cut = norm.isf(0.2)
    hit, slope = norm.sf(cut - 1), norm.pdf(cut - 1) / norm.pdf(cut)
    error = np.sqrt((hit * (1 - hit) + slope**2 * 0.2 * 0.8) / 100_000)
    assert np.ptp(line.band[:, 20]) == approx(2 * 1.96 * error, rel=0.15)


@pytest.mark.parametrize(
    "options", [{"method": "exact"}, {"resamples": 1}, {"confidence": 95}, {"seed": -1}]
)
def test_bad_options(table, options):
    with pytest.raises(InputError, match=next(iter(options))):
        roc(table, target="y", score="a", **options)


@pytest.mark.parametrize("method", ["delong", "bootstrap"])
def test_infinite_and_extreme_scores_count_by_their_order(method):
    ranks = pd.DataFrame({"y": [0, 1, 0, 0, 1, 0, 1, 1], "s": [1, 1, 2, 3, 4, 5, 5, 5]})
    odds = ranks.assign(s=ranks["s"].map({1: -np.inf, 2: 0, 3: 1e-300, 4: 1e300, 5: np.inf}))
    first, second = (roc(data, target="y", score="s", method=method) for data in (ranks, odds))
    assert (first.auc, first.interval) == (second.auc, second.interval)
    assert lift(ranks, target="y", score="s").table.equals(lift(odds, target="y", score="s").table)


@pytest.mark.parametrize(
    ("positives", "gap", "cautioned"), [(90, 3, True), (40, 1.8, True), (90, 1, False)]
)
def test_an_interval_that_rests_on_few_wrongly_ranked_rows_is_cautioned(positives, gap, cautioned):
    y = np.arange(400) < positives
    data = pd.DataFrame({"y": y, "s": np.random.default_rng(0).normal(gap * y)})
    cautions = roc(data, target="y", score="s", method="delong").cautions
    assert ("too narrow" in "".join(cautions)) == cautioned
    assert roc(data, target="y", score="s").cautions == ()


def test_the_default_interval_solves_newcombes_equation():
    """With no overlap the scale is 1, which leaves method 5 of Newcombe (2006)."""
    low, high = roc_of([0] * 30 + [1] * 10, range(40)).interval
    variance = low * (1 - low) * (1 + 19 * ((1 - low) / (2 - low) + low / (1 + low))) / 300
    assert ((1 - low) / variance**0.5, high) == approx((1.959964, 1))


def test_the_default_interval_nears_delongs_on_many_rows_and_mirrors_with_the_score():
    y = np.arange(50_000) < 5_000
    scores = np.random.default_rng(0).normal(y, 1 + y)
    low, high = roc_of(y, scores).interval
    assert (low, high) == approx(roc_of(y, scores, method="delong").interval, abs=2e-4)
    assert roc_of(y, -scores).interval == approx((1 - high, 1 - low))
