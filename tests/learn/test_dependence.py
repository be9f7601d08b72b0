"""Copies, subjects and time series must not make noise look like signal, in any splitter."""

import numpy as np
import pandas as pd
import pytest

import dscore
from dscore.learn.dependence import find_dependence
from dscore.learn.selection.training_selection import chosen_without_test_rows
from dscore.learn.trees.holdout import fit_holdout

SPLITS = [None, "random", "k_fold"]


def noise(rows=500, columns=5, seed=0):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.normal(size=(rows, columns))).add_prefix("x")
    return table.assign(y=random.choice(["no", "yes"], rows))


def doubled(table):
    return pd.concat([table, table], ignore_index=True).sample(frac=1, random_state=0)


def walks(seed=0, rows=600):
    steps = np.random.default_rng(seed).normal(size=(rows, 4))
    table = pd.DataFrame(steps.cumsum(axis=0), columns=["a", "b", "c", "y"])
    return table.assign(day=pd.date_range("2020", periods=rows)).sample(frac=1, random_state=0)


def found(table):
    return find_dependence(table, "y", "auto", None, independent=False)


@pytest.mark.parametrize("split", SPLITS)
def test_copied_noise_scores_as_noise(split):
    options = {"target": "y", "model": "forest", "compare": False}
    result = dscore.evaluate_model(doubled(noise()), settings={"split": split}, **options)
    assert result.auc_interval[0] < 0.5 and result.auc < 0.62 and result.oob_score < 0.6
    assert "500 rows are copies" in result.cautions[0]
    blind = {"split": split, "independent": True}
    assert dscore.evaluate_model(doubled(noise()), settings=blind, **options).auc > 0.75


def test_copies_flatter_neither_the_bag_nor_feature_selection():
    table = doubled(noise())
    assert dscore.fit_forest(table, target="y").oob_score < 0.58
    assert dscore.out_of_bag_curve(table, target="y").error > 0.4
    assert dscore.roc(table, target="y").auc < 0.62
    assert not dscore.selection_curve(table, target="y").beats_chance
    assert not dscore.ablation(table, target="y", resamples=8).table["keep"].any()


def test_a_ranking_counts_each_copy_once():
    once, twice = (dscore.rank_features(t, target="y", bins=5) for t in (noise(), doubled(noise())))
    assert twice.table["p_value"].to_dict() == pytest.approx(once.table["p_value"].to_dict())


def test_copies_with_their_own_id_and_source_or_of_one_class_are_found():
    table = pd.concat([noise().assign(source="a"), noise().assign(source="b")], ignore_index=True)
    assert found(table.assign(id=range(1_000))).copies == 500
    rare = noise().query("y == 'yes'").head(20)
    assert found(pd.concat([noise(), *[rare] * 9])).copies == 180


@pytest.mark.parametrize("columns", [3, 6, 10, 16])
@pytest.mark.parametrize("shared", [0, 1.5])
def test_yes_no_rows_that_match_by_chance_are_not_copies(columns, shared):
    random = np.random.default_rng(0)
    latent = shared * random.normal(size=(2_000, 1)) + random.normal(size=(2_000, columns + 1))
    table = pd.DataFrame(latent > 0).add_prefix("x").rename(columns={"x0": "y"})
    assert found(table).units is None


@pytest.mark.parametrize("sample", ["iris", "churn"])
def test_the_samples_are_independent(sample):
    table = dscore.load_sample(sample)
    assert found(table.rename(columns={table.columns[-1]: "y"})).cautions == ()


def test_copies_under_two_subjects_join_their_groups():
    table = noise().assign(patient=np.arange(500) // 5)
    table = pd.concat([table, table.head(100).assign(patient=lambda t: t["patient"] + 100)])
    holdout = fit_holdout(table, "y")
    assert not set(table["x0"].iloc[holdout.train]) & set(table["x0"].iloc[holdout.test.rows])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("split", [None, "k_fold"])
def test_unrelated_walks_are_tested_on_their_future(seed, split):
    table, settings = walks(seed), {"split": split}
    result = dscore.evaluate_model(table, target="y", model="forest", settings=settings)
    assert result.score < 0.1 and result.oob_score is None and not result.leaks
    assert "serially correlated along 'day'" in result.cautions[0]
    for fit in fit_holdout(table, "y", settings=settings).fits:
        assert table["day"].iloc[fit.train].max() < table["day"].iloc[fit.test].min()


def test_walks_flatter_neither_the_bag_nor_feature_selection():
    table = walks()
    assert dscore.fit_forest(table, target="y").oob_score < 0.1
    assert dscore.fit_forest(table, target="y", independent=True).oob_score > 0.8
    assert dscore.out_of_bag_curve(table, target="y").error > 0.9
    assert not dscore.selection_curve(table, target="y").beats_chance
    assert not dscore.ablation(table, target="y", resamples=10).table["keep"].any()
    assert not dscore.rank_features(table, target="y").chosen


def test_a_real_relation_in_a_time_series_is_still_found():
    random = np.random.default_rng(0)
    table = walks().sort_values("day")
    table["a"] = np.convolve(random.normal(size=604), np.ones(5), "valid")
    table["y"] = table["a"] + random.normal(size=600)
    assert found(table).serial
    assert dscore.evaluate_model(table, target="y", model="forest").score > 0.6
    assert dscore.selection_curve(table, target="y").chosen == ("a",)
    assert dscore.rank_features(table, target="y").chosen == ("a",)


def test_a_date_alone_does_not_change_the_split():
    days = pd.date_range("2020", periods=200)
    assert sum(found(noise(200, seed=seed).assign(day=days)).serial for seed in range(100)) <= 1


def test_a_random_split_of_a_time_series_is_named():
    result = dscore.evaluate_model(walks(), target="y", settings={"split": "random"})
    assert "a random split flatters" in result.cautions[-1]


@pytest.mark.parametrize("settings", [{"split": "k_fold"}, {}])
def test_chosen_features_flatter_no_score_whatever_the_seed(settings):
    table, split = noise(300, 600), {"split": None, "split_by": None, "seed": 3}
    options = {"target": "y", "task": "auto", "features": None, "adjustment": "none", "bins": 2}
    chosen = chosen_without_test_rows(table, dscore.rank_features, options, split)

    def auc(settings):
        options = {"model": "linear", "features": chosen, "compare": False}
        return dscore.evaluate_model(table, target="y", settings=settings, **options).auc

    assert auc(settings | {"selected_with": split}) < 0.62 < auc(settings)


def test_a_trend_is_a_time_series_unless_the_date_is_a_trait_of_unordered_rows():
    churn = dscore.load_sample("churn").rename(columns={"total_charged": "y"})
    assert not found(churn).serial
    days = pd.date_range("2020", periods=500)
    assert found(noise().assign(day=days, y=lambda t: t["x0"] + np.arange(500) / 100)).serial
    assert found(walks().assign(day=lambda t: t["day"].dt.floor("7D"))).serial


def test_alike_customers_in_a_real_table_are_not_copies(public_data):
    telco = dscore.read_table(public_data / "tables" / "telco_churn.csv").rename(
        columns={"Churn": "y"}
    )
    assert found(telco).copies == found(telco.assign(leak=telco["y"])).copies == 0
    assert found(pd.concat([telco, telco.head(700)])).copies >= 700


def test_a_few_copies_move_no_other_row():
    table = pd.concat([noise(), noise().head(10)], ignore_index=True)
    tested = [
        fit_holdout(table, "y", settings={"independent": each}).test.rows for each in (True, False)
    ]
    assert set(np.setxor1d(*tested)) <= set(range(500, 510))
    assert (
        np.isin(np.arange(10), tested[1]).tolist()
        == np.isin(np.arange(500, 510), tested[1]).tolist()
    )
