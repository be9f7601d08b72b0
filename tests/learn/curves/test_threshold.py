import math

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from dscore import InputError, choose_threshold, load_sample, roc_and_lift
from dscore.learn.curves.score_sources import score_source
from dscore.learn.curves.scores import validation_and_test
from dscore.learn.trees.holdout import fit_holdout
from tests.results import assert_same

PAYOFFS = {"cost": 3, "gain": 20, "success_rate": 0.5, "miss_cost": 1}


def profits(y, flagged):
    return 10 * (y & flagged) - 3 * flagged - (y & ~flagged)


def test_a_model_is_cut_on_validation_rows_and_reported_on_test_rows():
    churn = load_sample("churn")
    study = fit_holdout(churn, target="churned", model="linear")
    result = choose_threshold(churn, target="churned", models=["linear"], **PAYOFFS)
    y, scores = study.validation.actual == 1, study.validation.scores[:, 1]
    best = max(profits(y, scores >= cut).sum() for cut in scores)
    assert profits(y, scores >= result.threshold).sum() == best
    earned = profits(study.test.actual == 1, study.test.scores[:, 1] >= result.threshold)
    assert result.profit == earned.sum()
    error = stats.sem(earned) * len(earned)
    assert result.profit_interval == approx(stats.norm.interval(0.95, earned.sum(), error))


def test_youden_on_score_columns_picks_the_better_score_on_one_half(table):
    result = choose_threshold(table, target="y", score=["b", "a"])
    source = score_source("y", None, ["b", "a"], None, None, None, 0)
    validation, test = (table.iloc[half.rows] for half in validation_and_test(table, source))
    assert sorted([*validation.index, *test.index]) == list(range(400))

    def youden(rows, name, cut):
        return (rows[name] >= cut).groupby(rows["y"]).mean().diff()[1]

    best = max(youden(validation, name, cut) for name in "ab" for cut in validation[name].unique())
    assert youden(validation, result.name, result.threshold) == approx(best)
    assert result.sensitivity + result.specificity - 1 == approx(
        youden(test, result.name, result.threshold)
    )
    assert result.profit is None


def test_choosing_does_not_flatter_noise():
    random, indexes = np.random.default_rng(0), []
    for _ in range(100):
        noise = pd.DataFrame({"y": np.arange(60) % 2, "s": random.random(60)})
        result = choose_threshold(noise, target="y", score="s")
        indexes.append(result.sensitivity + result.specificity - 1)
    assert abs(np.mean(indexes)) < 0.05


def test_true_probabilities_are_cut_at_cost_over_gain():
    random = np.random.default_rng(0)
    chance = random.random(200_000)
    table = pd.DataFrame({"y": random.random(len(chance)) < chance, "p": chance})
    result = choose_threshold(table, target="y", score="p", cost=2, gain=20, success_rate=0.5)
    assert result.threshold == approx(0.2, abs=0.03)


def test_no_row_or_every_row_can_be_best(table):
    nobody = choose_threshold(table, target="y", score="a", cost=5, gain=4)
    assert (nobody.threshold, nobody.profit) == (math.inf, 0)
    everybody = choose_threshold(table.assign(a=1), target="y", score="a", cost=1, gain=100)
    assert (everybody.threshold, everybody.sensitivity) == (-math.inf, 1)


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [(0.2134, 0.3871, 0.3), (1700000002, 1700000008, 1700000005), (1, 1 + 2**-52, 1 + 2**-52)],
)
def test_the_threshold_is_a_round_number_in_the_gap(low, high, expected):
    table = pd.DataFrame({"y": [0, 1] * 4, "s": [low, high] * 4})
    assert choose_threshold(table, target="y", score="s").threshold == expected


def test_row_order_changes_nothing(table):
    options = {"target": "y", "score": "b", **PAYOFFS}
    shuffled = table.sample(frac=1, random_state=0)
    assert_same(choose_threshold(shuffled, **options), choose_threshold(table, **options))


def test_a_given_threshold_flags_scores_equal_to_it_on_all_rows(table):
    counts = pd.crosstab(table["y"], table["b"] >= 1).to_numpy().ravel().tolist()
    for function in (choose_threshold, roc_and_lift):
        made = function(table, target="y", score="b", threshold=1).decisions
        assert [made.correct_rejections, made.false_alarms, made.misses, made.hits] == counts


def test_always_saying_no_is_as_accurate_as_the_majority():
    table = pd.DataFrame({"y": [1] * 5 + [0] * 95, "s": 0})
    result = roc_and_lift(table, target="y", score="s", threshold=0.5)
    assert result.decisions.accuracy.value == result.decisions.majority_accuracy == 0.95
    assert (result.auc, result.decisions.precision) == (0.5, None)


def test_the_overview_starts_by_flagging_as_many_rows_as_are_positive(table):
    assert roc_and_lift(table, target="y", score="a").decisions.flagged == table["y"].sum()


@pytest.mark.parametrize(
    "options", [{"cost": -1}, {"gain": math.nan}, {"success_rate": 30}, {"threshold": "high"}]
)
def test_bad_options(table, options):
    with pytest.raises(InputError, match=next(iter(options))):
        choose_threshold(table, target="y", score="a", **options)


def test_a_threshold_too_long_for_a_float_is_rounded_to_one():
    data = pd.DataFrame({"y": [0, 1, 0, 1], "s": [1, 2, 3, 4]})
    assert roc_and_lift(data, target="y", score="s", threshold=10**30).threshold == 1e30
