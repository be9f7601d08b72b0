import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from sklearn.calibration import calibration_curve

from dscore import InputError, calibration


def simulate(seed, rows=500):
    random = np.random.default_rng(seed)
    chance = random.beta(1, 3, rows)
    return pd.DataFrame({"y": random.random(rows) < chance, "p": chance})


def test_bins_and_brier_score():
    table = simulate(0)
    result = calibration(table, target="y", score="p")
    observed, predicted = calibration_curve(table["y"], table["p"], n_bins=10, strategy="quantile")
    assert result.table["observed"].tolist() == approx(observed)
    assert result.table["predicted"].tolist() == approx(predicted)
    errors = (table["p"] - table["y"]) ** 2
    assert result.brier == approx(errors.mean())
    assert result.interval == approx(stats.norm.interval(0.95, errors.mean(), errors.sem()))


def test_ties_stay_in_one_bin():
    table = pd.DataFrame({"y": [0, 1] * 50, "p": [0.2] * 93 + [0.9] * 7})
    assert calibration(table, target="y", score="p").table["count"].tolist() == [93, 7]


def test_true_probabilities_are_seldom_rejected_and_wrong_ones_are():
    def p_value(table):
        return calibration(table, target="y", score="p").summary.loc["p", "p_adjusted"]

    assert sum(p_value(simulate(seed)) < 0.05 for seed in range(100)) <= 8
    assert p_value(simulate(0).eval("p = p ** 0.5")) < 1e-4


def test_other_scores_are_refused(table):
    with pytest.raises(InputError, match="probabilities from 0 to 1"):
        calibration(table, target="y", score="a")
