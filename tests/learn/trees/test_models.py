import pickle

import numpy as np
import pandas as pd
import pytest

import dscore
from dscore import InputError, fit_forest, fit_tree
from dscore.learn.curves.auc import auc


def noisy(rows, seed=0):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.normal(size=(rows, 4)), columns=list("abcd"))
    return table.assign(y=table["a"] + table["b"] * table["c"] + random.logistic(size=rows) > 0)


def held_out_auc(model, rows):
    return auc(rows["y"].to_numpy(), model.predict_proba(rows)[True].to_numpy())


def test_iris_at_depth_two():
    nodes = fit_tree(dscore.load_sample("iris"), target="species", max_depth=2).nodes
    splits = nodes[~nodes["is_leaf"]]
    assert list(splits["feature"]) == ["petal_length", "petal_width"]
    assert list(splits["threshold"]) == [2.45, 1.75]
    assert list(nodes["counts"][nodes["is_leaf"]]) == [(50, 0, 0), (0, 49, 5), (0, 1, 45)]
    assert nodes["rule"].iloc[-1] == "petal_length > 2.45 and petal_width > 1.75"


@pytest.mark.parametrize(
    "x",
    [
        [1e-9, 2e-9, 8e-9, 9e-9],
        [1700000001, 1700000002, 1700000008, 1700000009],
        [-np.inf, -np.inf, np.inf, np.inf],
        [1e308, 1.5e308, 1.6e308, 1.7e308],
        [1, 1, np.nextafter(1, 2), 2],
        [3, 4, np.nan, np.nan],
        pd.to_datetime(["2020-01-01", "2020-01-02", "2021-01-01", "2021-05-01"]),
        pd.date_range("2020-01-01", periods=4, freq="s", tz="Europe/Paris"),
        pd.to_timedelta([1, 2, 3, 4], unit="D"),
        pd.array([1, 2, None, 9], dtype="Int64"),
        np.array([1, 2.5, 3, 4], dtype=object),
        ["a", "c", "b", None],
        [True, True, False, False],
    ],
)
def test_a_tree_separates_any_kind_of_column(x):
    table = pd.DataFrame({"x": x, "y": [0, 0, 1, 1]}).set_axis(list("pqrs"))
    predicted = fit_tree(table, target="y").predict(table)
    pd.testing.assert_series_equal(predicted, table["y"])


def test_rows_never_out_of_bag_are_not_errors():
    table = pd.DataFrame({"x": [*range(10), *range(100, 110)], "y": [0] * 10 + [1] * 10})
    assert fit_forest(table, target="y", trees=3).oob_score == 1


def test_out_of_bag_score_tracks_new_rows():
    model, new = fit_forest(noisy(4_000), target="y"), noisy(20_000, seed=1)
    assert model.oob_score == pytest.approx((model.predict(new) == new["y"]).mean(), abs=0.025)


def test_same_forest_on_any_number_of_threads(monkeypatch):
    table, found = noisy(3_000), []
    for threads in "125":
        monkeypatch.setenv("DSCORE_THREADS", threads)
        model = fit_forest(table, target="y", trees=30, seed=5)
        found.append((model.oob_score, model.predict_proba(table).to_numpy().tobytes()))
    assert found[0] == found[1] == found[2]
    other = fit_forest(table, target="y", trees=30, seed=6)
    assert other.predict_proba(table).to_numpy().tobytes() != found[0][1]
    assert pickle.loads(pickle.dumps(other)).predict(table).equals(other.predict(table))  # noqa: S301


@pytest.mark.parametrize("share", [0.001, 0.0007])
def test_a_class_in_the_far_tail_survives_binning(share):
    random = np.random.default_rng(0)
    table, new = (pd.DataFrame(random.random((n, 6))).add_prefix("x") for n in (30_000, 5_000))
    new["x0"] = random.uniform(1 - 4 * share, 1, len(new))
    model = fit_forest(table.assign(y=table["x0"] > 1 - share), target="y", trees=30)
    assert (model.predict(new) == (new["x0"] > 1 - share)).mean() > 0.94


@pytest.mark.parametrize(
    ("levels", "criterion"), [(40, "entropy"), (2_000, "entropy"), (400, "gini")]
)
def test_a_many_valued_noise_category_is_harmless(levels, criterion):
    random = np.random.default_rng(2)
    table, new = (
        noisy(rows, seed).assign(noise=pd.Categorical(random.integers(0, levels, rows)))
        for seed, rows in enumerate([4_000, 20_000])
    )
    plain = fit_forest(table, target="y", features=list("abcd"), criterion=criterion)
    model = fit_forest(table, target="y", criterion=criterion)
    assert "noise" in model.features
    assert held_out_auc(model, new) > held_out_auc(plain, new) - 0.01
    assert model.oob_score < plain.oob_score + 0.015


@pytest.mark.parametrize("fit", [fit_tree, fit_forest])
@pytest.mark.parametrize("levels", [30, 100, 600])
def test_a_many_valued_category_that_matters_is_used(fit, levels):
    random = np.random.default_rng(3)
    codes, meaning = np.arange(12 * levels) % levels, random.integers(0, 3, levels)
    table = pd.DataFrame({"shop": pd.Categorical(codes), "y": meaning[codes]})
    for task in ("classes", "numeric"):
        predicted = fit(table, target="y", task=task).predict(table)
        assert np.mean(np.abs(predicted - table["y"]) < 0.1) > 0.99


def test_unseen_levels_and_blanks_follow_the_larger_side():
    table = pd.DataFrame({"x": list("aaaaabb"), "z": range(7), "y": list("pppppqq")})
    new = pd.DataFrame({"x": ["b", "never", None], "z": [6, np.nan, np.nan]})
    for feature in "xz":
        assert list(fit_tree(table, target="y", features=[feature]).predict(new)) == list("qpp")


def test_missing_columns_are_named():
    model = fit_tree(noisy(50), target="y")
    with pytest.raises(InputError, match="'b', 'd'"):
        model.predict(noisy(5)[["c", "a"]])
    with pytest.raises(InputError, match="'a' is not a column of numbers"):
        model.predict(noisy(5).assign(a="text"))
    assert model.predict_proba(noisy(5).head(0)).shape == (0, 2)


def test_leaves_give_class_shares_and_weights_tilt_them():
    table = pd.DataFrame({"x": [0] * 4 + [1] * 4, "y": list("aaab" + "aaaa")})
    shares = [
        fit_tree(table, target="y", class_weights=weights).predict_proba(table)["b"][0]
        for weights in (None, {"b": 3}, "balanced")
    ]
    assert shares == pytest.approx([1 / 4, 3 / 6, 7 / 10])


def test_hard_votes_count_trees():
    table = noisy(300)
    hard, soft = (
        fit_forest(table, target="y", trees=7, max_depth=2, voting=voting).predict_proba(table)
        for voting in ("hard", "soft")
    )
    np.testing.assert_allclose(7 * hard, np.rint(7 * hard))
    assert not np.allclose(7 * soft, np.rint(7 * soft))
    np.testing.assert_allclose([hard.sum(axis=1), soft.sum(axis=1)], 1)


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-40, 0), (1e40, 0), (1, 1e9)])
def test_regression_does_not_depend_on_units(scale, offset):
    x = np.arange(40) * 0.5
    table = pd.DataFrame({"x": x, "y": offset + scale * (np.where(x > 7, 3.5, 1) + x % 1)})
    model = fit_tree(table, target="y", max_depth=1)
    assert model.nodes["threshold"].iloc[0] == 7.25
    np.testing.assert_allclose(model.predict(table), table.groupby(x > 7)["y"].transform("mean"))
    with pytest.raises(InputError, match="no class probabilities"):
        model.predict_proba(table)


def test_renaming_and_changing_units_leave_a_forest_alone():
    table = dscore.load_sample("churn")
    changed = table.rename(columns={"age": "years"}).assign(
        total_charged=table["total_charged"] * 4
    )
    first, second = (
        fit_forest(each, target="churned", trees=10).predict_proba(each)
        for each in (table, changed)
    )
    pd.testing.assert_frame_equal(first, second)


@pytest.mark.parametrize(
    "options",
    [
        {"trees": 0},
        {"trees": None},
        {"trees": 10**6},
        {"max_depth": 0},
        {"min_leaf": 1.5},
        {"criterion": "luck"},
        {"class_weights": {"True": -1}},
        {"class_weights": {"maybe": 1}},
        {"features": ["y"]},
        {"features": "a"},
        {"seed": -1},
    ],
)
def test_bad_options(options):
    with pytest.raises(InputError):
        fit_forest(noisy(20), target="y", **options)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_a_many_valued_category_can_tell_many_classes_apart(criterion):
    codes = np.repeat(np.arange(26), 5)
    data = pd.DataFrame({"town": [f"t{i}" for i in codes], "y": [f"k{i}" for i in codes]})
    assert fit_forest(data, target="y", criterion=criterion).oob_score > 0.95


@pytest.mark.parametrize(
    "rising",
    [
        np.arange(60),
        pd.date_range("2020", periods=60).date,
        pd.period_range("2020", periods=60, freq="M"),
        pd.to_timedelta(np.arange(60), unit="h"),
    ],
    ids=["counter", "date objects", "periods", "durations"],
)
def test_a_measure_whose_values_all_differ_is_not_taken_for_an_id(rising):
    counter = np.arange(60)
    data = noisy(60).assign(x=rising, row=counter, customer_id=counter, y=counter > 33)
    model = fit_tree(data, target="y", max_depth=1)
    assert "x" in model.features
    assert not {"row", "customer_id"} & set(model.features)
    assert "row numbers: 'row'." in model.cautions[0]
    assert (model.predict(data) == data["y"]).all()
    assert dscore.rank_features(data, target="y").table.index.tolist()[0] == "x"


@pytest.mark.parametrize("spelled", [[0, 1], [0.0, 1.0], ["No", "Yes"], ["FALSE", "TRUE"]])
def test_new_rows_may_spell_yes_and_no_another_way(spelled):
    model = fit_tree(pd.DataFrame({"member": [False, True], "y": ["a", "b"]}), target="y")
    assert model.predict(pd.DataFrame({"member": spelled})).tolist() == ["a", "b"]


def test_class_codes_in_a_very_short_table_are_classes():
    data = pd.DataFrame({"x": [1, 2, 3, 4], "y": [0, 0, 1, 2]})
    assert fit_tree(data, target="y").predict_proba(data).columns.tolist() == [0, 1, 2]


def test_a_forest_that_could_fill_memory_is_refused(monkeypatch):
    monkeypatch.setenv("DSCORE_MAX_FOREST_MB", "1")
    with pytest.raises(InputError, match="larger leaves"):
        fit_forest(noisy(1_000), target="y")
    for smaller in ({"min_leaf": 10}, {"max_depth": 5}, {"trees": 20}):
        batches = fit_forest(noisy(1_000), target="y", **smaller).predictor.batches
        assert sum(array.nbytes for batch in batches for array in batch) < 1e6


@pytest.mark.parametrize(
    "stored",
    [np.int64, np.uint64, pd.array, pd.to_datetime, lambda x: pd.to_datetime(x, utc=True)],
)
@pytest.mark.parametrize("fit", [fit_tree, fit_forest])
def test_values_that_float64_would_merge_stay_apart(fit, stored):
    x = stored(1_700_000_000 * 10**9 + np.array([1, 2, 8, 9] * 5))
    data = pd.DataFrame({"x": x, "y": [0, 0, 1, 1] * 5})
    model = fit(data, target="y")
    assert model.predict(data[2:]).tolist() == data["y"][2:].tolist()
    assert len(model.predict(pd.DataFrame({"x": [None]}))) == 1
