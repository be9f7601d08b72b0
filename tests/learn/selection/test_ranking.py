import json
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mutual_info_score

import dscore
from dscore import InputError, feature_breakdown, load_sample, rank_features
from tests.conftest import ROOT

REFERENCE = json.loads((ROOT / "tests/reference/selection.json").read_text())


def from_counts(counts):
    counts = np.array(counts)
    x, y = np.indices(counts.shape).reshape(2, -1).repeat(counts.ravel(), axis=1)
    return pd.DataFrame({"x": x, "y": y})


def measured(data, **options):
    return rank_features(data, target="y", features=["x"], **options).table.loc["x"]


@pytest.mark.parametrize("case", REFERENCE.values(), ids=REFERENCE)
def test_agrees_with_r(case):
    found = measured(from_counts(case["counts"]))
    for name in ("mutual_information", "chance", "chi_squared", "dof", "p_value"):
        assert found[name] == pytest.approx(case[name], rel=1e-7)


@pytest.mark.parametrize("coding", [{0: 0, 1: 1}, {0: 1, 1: 0}, {0: -7.5, 1: 3}, {0: "b", 1: "a"}])
def test_chi_squared_does_not_depend_on_coding(coding):
    data = from_counts([[0, 10], [50, 40]])
    found = measured(data.assign(x=data["x"].map(coding)))
    assert found["chi_squared"] == pytest.approx(11.111, abs=1e-3)
    assert found["p_value"] == pytest.approx(0.000858, abs=1e-6)


def test_textbook_information_gain():
    found = measured(from_counts([[24, 0], [12, 24]]))
    assert found["mutual_information"] == pytest.approx(0.420, abs=5e-4)


def test_chance_is_the_mean_over_every_shuffle():
    x, y = list("aaabbcd"), list("pppqqqr")
    shuffles = [mutual_info_score(x, shuffled) for shuffled in set(permutations(y))]
    found = measured(pd.DataFrame({"x": x, "y": y}))
    assert found["chance"] == pytest.approx(np.mean(shuffles) / np.log(2))


def test_many_valued_noise_does_not_come_first():
    random = np.random.default_rng(0)
    y = random.integers(2, size=2_000)
    data = pd.DataFrame(
        {
            "code": random.integers(700, size=2_000).astype(str),
            "key": np.arange(2_000).astype(str),
            "weak": y ^ (random.random(2_000) < 0.35),
            "y": y,
        }
    )
    table = rank_features(data, target="y", features=["code", "key", "weak"]).table
    assert table["mutual_information"].idxmin() == table.index[0] == "weak"
    assert table.loc["key", "excess"] == 0
    assert list(table.index[table["p_adjusted"] < 0.05]) == ["weak"]


def test_blanks_are_a_level_and_a_blank_target_is_left_out():
    data = pd.DataFrame({"x": [np.nan, 1.0] * 20 + [1.0], "y": ["a", "b"] * 20 + [None]})
    result = rank_features(data, target="y")
    assert result.table.loc["x", "mutual_information"] == pytest.approx(1)
    assert (result.n_used, result.n_excluded) == (40, 1)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_column_of_mostly_one_value_keeps_its_signal(sign):
    x = sign * np.append(np.zeros(950), np.arange(1, 51) * 1.5)
    assert measured(pd.DataFrame({"x": x, "y": x != 0}))["share"] > 0.99


@pytest.mark.parametrize(
    "recast",
    [
        lambda x: x * 1e-200,
        lambda x: x + 1_700_000_000,
        lambda x: x.where(x < 199, np.inf),
        lambda x: x.astype("Int64"),
        lambda x: x.astype(object),
        lambda x: pd.to_datetime(x, unit="D", utc=True),
        lambda x: pd.to_datetime(x, unit="D").dt.date,
        lambda x: pd.to_timedelta(x, unit="h"),
    ],
)
def test_any_ordered_column_is_binned_alike(recast):
    x = pd.Series(np.random.default_rng(0).permutation(200), index=np.arange(200)[::-1] * 3)
    data = pd.DataFrame({"x": recast(x), "y": x >= 100})
    assert measured(data)[["mutual_information", "levels"]].tolist() == pytest.approx([1, 10])
    counts = feature_breakdown(data, target="y", feature="x").counts
    assert counts.index.is_unique
    assert counts.to_numpy().tolist() == [[20, 0]] * 5 + [[0, 20]] * 5


@pytest.mark.parametrize("dtype", ["int8", "int64", "uint8", "Int64", "float32", "category"])
def test_a_few_repeated_numbers_stay_as_they_are(dtype):
    random = np.random.default_rng(0)
    x, y = random.choice([*range(100, 115), 127], 1_000), random.integers(3, size=1_000)
    found = measured(pd.DataFrame({"x": pd.Series(x).astype(dtype), "y": y}))
    assert found["mutual_information"] == pytest.approx(mutual_info_score(x, y) / np.log(2))
    assert found["dof"] == 30


def test_a_numeric_target_is_binned_too():
    x = np.random.default_rng(0).normal(size=1_000)
    found = measured(pd.DataFrame({"x": x, "y": np.exp(x)}), bins=4)
    assert found["mutual_information"] == pytest.approx(2)


def test_row_order_changes_nothing():
    data = load_sample("churn")
    shuffled = data.sample(frac=1, random_state=0)
    tables = [rank_features(rows, target="churned").table for rows in (data, shuffled)]
    pd.testing.assert_frame_equal(*tables)


def test_a_chance_meeting_of_two_rarities_is_not_overwhelming():
    # One row in a hundred is of the rare class, so the exact p-value is 0.01.
    found = measured(from_counts([[990, 9], [0, 1]]))
    assert found["chi_squared"] > 90
    assert 0.001 < found["p_value"] < 0.05


def test_noise_holds_its_level_and_is_adjusted_for():
    random = np.random.default_rng(1)
    data = pd.DataFrame(random.normal(size=(300, 2_000))).assign(y=random.random(300) < 0.5)
    table = rank_features(data, target="y").table
    assert 0.035 < (table["p_value"] < 0.05).mean() < 0.065
    assert table["p_adjusted"].min() == pytest.approx(2_000 * table["p_value"].min())
    assert ((table["low"] <= 0) & (table["high"] >= 0)).mean() > 0.94


@pytest.mark.parametrize("flip", [0.05, 0.3, 0.45])
def test_the_interval_covers_the_true_information(flip):
    random = np.random.default_rng(2)
    truth = 1 + flip * np.log2(flip) + (1 - flip) * np.log2(1 - flip)
    y = np.arange(400) % 2
    data = pd.DataFrame(y[:, None] ^ (random.random((400, 500)) < flip)).assign(y=y)
    table = rank_features(data, target="y").table
    assert 0.92 < ((table["low"] <= truth) & (truth <= table["high"])).mean() < 0.995


def test_the_breakdown_is_the_cross_table_with_wilson_intervals():
    result = feature_breakdown(from_counts([[43, 9], [44, 4]]), target="y", feature="x")
    assert result.counts.to_numpy().tolist() == [[43, 9], [44, 4]]
    # R: prop.test(9, 52, correct = FALSE)
    assert (result.low.iloc[0, 1], result.high.iloc[0, 1]) == pytest.approx(
        (0.0938, 0.2973), abs=1e-4
    )


def test_the_breakdown_merges_rare_levels_and_loses_no_row():
    result = feature_breakdown(load_sample("churn"), target="churned", feature="customer_id")
    assert result.counts.shape == (40, 2)
    assert result.counts.to_numpy().sum() == 2_000


@pytest.mark.parametrize(
    "options", [{"bins": 1}, {"features": ["y"]}, {"features": "x"}, {"adjustment": "some"}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        rank_features(from_counts([[5, 5], [5, 5]]), target="y", **options)


def test_a_closer_look_at_a_numeric_target_gives_means_and_medians():
    churn = dscore.load_sample("churn")
    means = dscore.feature_breakdown(churn, target="monthly_charge", feature="region").means
    expected = churn.groupby("region")["monthly_charge"].agg(["count", "mean", "median"])
    np.testing.assert_allclose(means.loc[expected.index, ["count", "estimate", "median"]], expected)
