"""ROC, lift and thresholds beside scikit-learn and rapidstats."""

import numpy as np
import pandas as pd
import rapidstats
from sklearn import metrics
from sklearn.calibration import calibration_curve

import dscore
from benchmarks.timing import report, seconds

SCORE = {"target": "outcome", "score": "risk"}


def scored_table(rows):
    random = np.random.default_rng(0)
    risk = 1 / (1 + np.exp(1 - 1.5 * random.normal(size=rows)))
    return pd.DataFrame({"outcome": (random.random(rows) < risk).astype(int), "risk": risk})


def curves():
    table = scored_table(1_000_000)
    y, risk = table["outcome"].to_numpy(), table["risk"].to_numpy()
    races = [
        ("curve, band, AUC and DeLong interval", dscore.roc, metrics.roc_auc_score),
        ("lift with its band, and deciles", dscore.lift, metrics.roc_curve),
        (
            "precision-recall with intervals",
            dscore.precision_recall,
            metrics.average_precision_score,
        ),
    ]
    for work, ours, peer in races:
        mine = seconds(lambda ours=ours: ours(table, **SCORE), 5)
        theirs = seconds(lambda peer=peer: peer(y, risk), 5)
        report(f"{work}, 1,000,000 rows", mine, f"`{peer.__name__}`", theirs, 2)

    def calibrate():
        calibration_curve(y, risk, n_bins=10, strategy="quantile")
        metrics.brier_score_loss(y, risk)

    mine = seconds(lambda: dscore.calibration(table, **SCORE), 5)
    peer = "`calibration_curve` and `brier_score_loss`"
    report("calibration with intervals, 1,000,000 rows", mine, peer, seconds(calibrate, 5), 2)


def bootstrap():
    table = scored_table(100_000)
    y, risk = table["outcome"].to_numpy(), table["risk"].to_numpy()
    mine = seconds(lambda: dscore.roc(table, **SCORE, method="bootstrap", resamples=1_000), 5)
    theirs = seconds(lambda: rapidstats.Bootstrap(1_000, seed=0).roc_auc(y, risk), 1)
    report("bootstrap AUC, 100,000 x 1,000", mine, "rapidstats", theirs, 30)
    poisson = rapidstats.Bootstrap(100, seed=0, sampling_method="poisson")
    theirs = 10 * seconds(lambda: poisson.roc_auc(y, risk))
    peer = "rapidstats with Poisson weights (100 resamples, times 10)"
    report("bootstrap AUC, 100,000 x 1,000", mine, peer, theirs, 30)


if __name__ == "__main__":
    curves()
    bootstrap()
