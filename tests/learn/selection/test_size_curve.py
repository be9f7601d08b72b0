import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from dscore import rank_features, selection_curve
from dscore.learn.selection.scoring import score
from dscore.learn.splits import Fold
from dscore.learn.target import read_target


def noise(rows, columns):
    return pd.DataFrame(np.random.default_rng(0).normal(size=(rows, columns))).add_prefix("x")


def test_two_thousand_noise_features_stay_at_chance():
    data = noise(200, 2_000).assign(y=np.random.default_rng(1).permutation(200) % 2)
    result = selection_curve(data, target="y", trees=15)
    assert result.table["score"].mean() == pytest.approx(0.5, abs=0.06)
    assert (result.beats_chance, result.chosen) == (False, ())
    # The mistake that the curve avoids: letting every row pick the features first.
    picked = list(rank_features(data, target="y").table.index[:12])
    assert selection_curve(data, target="y", features=picked).beats_chance


@pytest.mark.parametrize(("metric", "classes"), [("r_squared", 0), ("auc", 2), ("accuracy", 3)])
def test_the_curve_levels_off_at_the_features_that_matter(metric, classes):
    data = noise(900, 12)
    y = data["x3"] + data["x7"] + 0.3 * data.pop("x0")
    data["y"] = pd.qcut(y, classes).astype(str) if classes else y
    result = selection_curve(data, target="y", trees=10)
    assert result.metric == metric
    assert set(result.chosen[:2]) == {"x3", "x7"}
    assert result.folds_chosen[:2] == (5, 5)
    scores = result.table.set_index("features")
    assert (
        scores.loc[1, "high"] < scores.loc[2, "low"] < scores["score"].max() < scores.loc[2, "high"]
    )
    assert result.table["features"].tolist() == [1, 2, 3, 4, 5, 6, 8, 10, 11]


def test_r_squared_and_its_interval():
    random, covered = np.random.default_rng(0), []
    for _ in range(300):
        x = random.normal(size=300)
        y = x + random.normal(size=300)
        found = score(
            read_target(pd.DataFrame({"y": y}), "y"), [Fold([], np.arange(300))], [x[:, None]], 0.95
        )
        covered.append(found.low < 0.5 < found.high)
    assert found.score == pytest.approx(metrics.r2_score(y, x))
    assert 0.92 < np.mean(covered) < 0.98
