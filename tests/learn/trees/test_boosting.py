import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score
from threadpoolctl import threadpool_info

import dscore
from dscore.learn.target import read_target
from dscore.learn.trees import boosting
from dscore.learn.trees.encoding import encode
from dscore.learn.trees.ensemble import Hyperparameters


def interacting(rows=2_000):
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(rows, 3)), columns=["a", "b", "c"])
    return table.assign(y=table.a * table.b + 0.3 * random.normal(size=rows) > 0)


def test_it_is_scikit_learns_boosting_stopped_early():
    table = interacting()
    model = dscore.fit_boosting(table, target="y")
    rounds = model.predictor.estimator.n_iter_
    assert 10 < rounds < 200
    peer = HistGradientBoostingClassifier(max_iter=rounds, early_stopping=False)
    with boosting._one_thread():
        expected = peer.fit(table[["a", "b", "c"]], table.y).predict_proba(table[["a", "b", "c"]])
    np.testing.assert_allclose(model.predict_proba(table), expected, atol=1e-9)


def test_categories_blanks_and_any_scale_of_target():
    random = np.random.default_rng(0)
    shop = np.where(
        random.random(3_000) < 0.9, random.integers(0, 8, 3_000), random.integers(8, 900, 3_000)
    )
    x = np.where(random.random(3_000) < 0.3, np.nan, random.normal(size=3_000))
    table = pd.DataFrame({"shop": pd.Categorical(shop.astype(str)), "x": x, "empty": np.nan})
    table["y"] = 1e-30 * (((shop % 2 == 0) & (shop < 8)) + 2.0 * np.isnan(x))
    model = dscore.fit_boosting(table, target="y", features=["shop", "x", "empty"], task="numeric")
    new = pd.DataFrame(
        {"shop": ["2", "3", "2", "never seen"], "x": [0, 0, None, np.inf], "empty": 1}
    )
    assert (model.predict(new) * 1e30).tolist() == pytest.approx([1, 0, 3, 0], abs=0.05)


def test_it_runs_on_one_thread_and_stops_when_cancelled(monkeypatch):
    table, threads = interacting(), []

    def raised_after_three_rounds():
        threads.extend(
            each["num_threads"] for each in threadpool_info() if each["user_api"] == "openmp"
        )
        rounds.append(None)
        return np.array([len(rounds) >= 3])

    rounds = []
    monkeypatch.setattr(boosting, "stop_flag", raised_after_three_rounds)
    target = read_target(table, "y")
    model = boosting.boost(encode(table, ["a", "b"]), target, Hyperparameters(500), target.rows)
    assert model.estimator.n_iter_ <= 3
    assert set(threads) == {1}


def test_the_comparison_names_a_real_lead_and_no_other():
    clear = dscore.evaluate_model(interacting(), target="y", model="boosting", compare=False)
    assert (clear.choice.best, clear.choice.runner_up, clear.choice.is_clear) == (
        "boosting",
        "linear",
        True,
    )
    noise = interacting(600).assign(y=np.random.default_rng(1).integers(0, 2, 600))
    result = dscore.evaluate_model(noise, target="y")
    assert list(result.table.index) == ["tree", "forest", "boosting", "linear", "baseline"]
    assert not result.choice.is_clear


@pytest.mark.thorough
def test_adult(public_data):
    adult = dscore.read_table(public_data / "tables" / "adult.csv").sample(frac=1, random_state=0)
    model = dscore.fit_boosting(adult[8_000:], target="income")
    assert (
        roc_auc_score(adult["income"][:8_000], model.predict_proba(adult[:8_000]).iloc[:, 1]) > 0.92
    )
