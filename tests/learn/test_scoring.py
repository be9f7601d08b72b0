import numpy as np
import pytest
import scipy.stats
from sklearn import metrics

import dscore
from dscore.learn.scoring import held_out_score, mean_score
from dscore.learn.selection import scoring as selection_scoring
from dscore.learn.splits import Fold
from dscore.learn.target import Target
from dscore.learn.trees.holdout import fit_holdout


def r_squared(actual, predicted, groups=None):
    rows = np.arange(len(actual))
    return held_out_score(Target("y", [], actual, rows), rows, predicted[:, None], 0.95, groups)


@pytest.mark.parametrize("rows", [30, 200])
def test_the_interval_of_r_squared_holds_its_level(rows):
    random, covered = np.random.default_rng(0), 0
    for _ in range(1_000):
        signal = random.normal(size=rows)
        actual = signal + random.normal(size=rows)
        found = r_squared(actual, signal)
        covered += found.low < 0.5 < found.high
    assert found.score == pytest.approx(metrics.r2_score(actual, signal))
    assert 925 < covered < 975


def test_copies_of_a_row_in_its_group_do_not_narrow_the_interval():
    signal, noise = np.random.default_rng(0).normal(size=(2, 40))
    groups = np.repeat(np.arange(40), 5)
    copied = r_squared((signal + noise)[groups], signal[groups], groups)
    assert copied.interval == pytest.approx(r_squared(signal + noise, signal).interval)


def test_accuracy_has_wilsons_interval():
    actual, rows = np.repeat([0, 1], [21, 9]), np.arange(30)
    always_first = np.tile([0.9, 0.1], (30, 1))
    found = held_out_score(Target("y", ["a", "b"], actual, rows), rows, always_first, 0.9)
    expected = scipy.stats.binomtest(21, 30).proportion_ci(0.9, "wilson")
    assert (found.score, *found.interval) == pytest.approx((0.7, *expected))


def test_a_single_group_gives_no_interval():
    assert mean_score(np.arange(5.0), 0.95, np.zeros(5, int)).interval is None


@pytest.mark.parametrize("target", ["petal_width", "species"])
def test_feature_selection_and_trees_give_the_same_predictions_one_score(target):
    iris, options = dscore.load_sample("iris"), {"target": target, "model": "linear"}
    evaluation = dscore.evaluate_model(iris, compare=False, **options)
    holdout = fit_holdout(iris, **options)
    fold = Fold(holdout.train, holdout.test.rows)
    selected = selection_scoring.score(holdout.target, [fold], [holdout.test.scores], 0.95)
    assert (selected.score, selected.interval) == (evaluation.score, evaluation.interval)
