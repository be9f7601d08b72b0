import numpy as np
import pandas as pd
import pytest
import scipy.stats

import dscore

SCORES = {"target": "y", "score": ["a", "b"]}


def scores_table(rows=400):
    random = np.random.default_rng(0)
    truth = random.uniform(0.05, 0.95, rows)
    y = random.random(rows) < truth
    return pd.DataFrame({"a": truth, "b": (truth + random.random(rows)) / 2, "y": y})


def width(interval):
    return interval[1] - interval[0]


WIDTHS = {
    "newcombe": lambda t, **o: width(dscore.roc(t, **o).interval),
    "delong": lambda t, **o: width(dscore.roc(t, method="delong", **o).interval),
    "bootstrap": lambda t, **o: width(dscore.roc(t, method="bootstrap", **o).interval),
    "difference": lambda t, **o: width(dscore.roc(t, **o).comparisons[["low", "high"]].values[0]),
    "band": lambda t, **o: width(dscore.roc(t, **o).lines[0].band).mean(),
    "precision": lambda t, **o: width(dscore.precision_recall(t, **o).interval),
    "gain": lambda t, **o: width(
        dscore.lift(t, **o).table[["gain_low", "gain_high"]].values.T
    ).mean(),
    "brier": lambda t, **o: width(dscore.calibration(t, **o).interval),
    "bin": lambda t, **o: width(dscore.calibration(t, **o).table[["low", "high"]].values[4]),
    "rate": lambda t, **o: width(
        dscore.roc_and_lift(t, threshold=0.5, **o).decisions.sensitivity.interval
    ),
    "profit": lambda t, **o: (
        width(dscore.choose_threshold(t, cost=1, gain=3, threshold=0.4, **o).profit_interval)
        / len(t)
    ),
}


@pytest.mark.parametrize("name", WIDTHS)
def test_four_copies_of_each_row_narrow_no_interval(name):
    once, measure = scores_table(), WIDTHS[name]
    copied, expected = pd.concat([once] * 4, ignore_index=True), measure(once, **SCORES)
    assert measure(copied, **SCORES) == pytest.approx(expected, rel=0.1)
    blind = measure(copied, settings={"independent": True}, **SCORES)
    assert blind == pytest.approx(expected / 2, rel=0.15)


def test_the_auc_of_repeated_subjects_covers():
    random, subjects = np.random.default_rng(0), np.repeat(np.arange(60), 8)
    truth, covered = scipy.stats.norm.cdf(1 / np.sqrt(2 * 1.25)), []
    for _ in range(200):
        y = (np.arange(60) % 2)[subjects]
        score = y + random.normal(size=60)[subjects] + 0.5 * random.normal(size=480)
        table = pd.DataFrame({"patient": subjects, "score": score, "y": y})
        low, high = dscore.roc(table, target="y", score="score").interval
        covered.append(low < truth < high)
    assert 0.92 <= np.mean(covered) < 0.995


def test_both_pages_give_a_model_on_copies_one_interval():
    copied, options = pd.concat([scores_table()] * 2, ignore_index=True), {"target": "y"}
    evaluation = dscore.evaluate_model(copied, model="forest", compare=False, **options)
    assert dscore.roc(copied, **options).interval == evaluation.auc_interval
