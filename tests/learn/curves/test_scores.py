import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.metrics import roc_auc_score

from dscore import InputError, load_sample, roc
from dscore.learn.trees.holdout import fit_holdout


@pytest.mark.parametrize(
    ("split", "part", "rows"), [("random", "test rows", 200), ("k_fold", "out-of-fold rows", 1_000)]
)
def test_a_model_of_noise_is_at_chance_because_it_never_saw_the_rows(split, part, rows):
    random = np.random.default_rng(0)
    noise = pd.DataFrame(random.random((1_000, 3)), columns=list("abc"))
    settings = {"split": split, "trees": 20, "max_depth": 30, "min_leaf": 1}
    result = roc(noise.assign(y=np.arange(1_000) % 2), target="y", settings=settings)
    assert (result.context.part, result.n_used) == (part, rows)
    assert result.auc == approx(0.5, abs=0.12)


def test_a_column_beside_a_model_is_judged_on_the_same_rows():
    churn = load_sample("churn")
    test = fit_holdout(churn, target="churned", model="linear").test
    held_out = churn.iloc[test.rows].assign(model=test.scores[:, 1]).dropna(subset="age")
    result = roc(churn, target="churned", models=["linear"], score="age")
    expected = [roc_auc_score(held_out["churned"], held_out[name]) for name in ("model", "age")]
    assert result.table["auc"].tolist() == approx(expected)
    assert (result.n_used, result.n_excluded) == (len(held_out), len(test.rows) - len(held_out))


def test_each_class_against_the_rest():
    iris, options = load_sample("iris"), {"target": "species", "features": ["sepal_width"]}
    test = fit_holdout(iris, model="linear", **options).test
    result = roc(iris, models=["linear"], positive="versicolor", **options)
    expected = roc_auc_score(test.actual, test.scores, multi_class="ovr", average=None)
    assert result.by_class["auc"].tolist() == approx(expected)
    assert result.auc == approx(expected[1])


def test_a_leak_is_reported():
    churn = load_sample("churn")
    leaky = churn.assign(refund=(churn["churned"] == "yes") * 50.0)
    assert "refund" in roc(leaky, target="churned", models=["linear"]).cautions[0]


def test_blanks_and_any_dtype_or_index(table):
    odd = table.astype({"y": "boolean", "a": object, "b": "Int64"}).set_axis(["same"] * 400)
    odd.iloc[0, 0] = odd.iloc[1, 1] = odd.iloc[2, 2] = None
    result = roc(odd, target="y", positive=True, score=["a", "b"])
    assert (result.n_used, result.n_excluded) == (397, 3)
    assert result.auc == approx(roc_auc_score(table["y"][3:], table["a"][3:]))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"score": "y"}, "is the target"),
        ({"score": ["a", "a"]}, "twice"),
        ({"score": []}, "Choose from 1"),
        ({"score": "c"}, "no column"),
        ({"score": "a", "positive": 7}, "no level"),
        ({"score": "only_negatives"}, "both kinds"),
        ({"models": ["magic"]}, "must be one of"),
        ({"score": "a", "target": "measured"}, "measurements"),
    ],
)
def test_bad_input(table, options, message):
    table = table.assign(only_negatives=table["a"].mask(table["y"] == 1), measured=table["b"] / 7)
    with pytest.raises(InputError, match=message):
        roc(table, **{"target": "y"} | options)


def test_a_split_by_group_says_when_its_intervals_ignore_the_groups(table):
    grouped, settings = (
        table.assign(shop=np.arange(400) % 40),
        {"split": "group", "split_by": "shop"},
    )
    result = roc(grouped, target="y", models=["linear"], settings=settings)
    assert not result.cautions
    result = roc(grouped, target="y", models=["linear"], settings=settings | {"independent": True})
    assert "'shop' are alike" in result.cautions[0]


def test_the_default_class_has_rows_enough_to_be_tested(table):
    kinds = table.assign(y=["common"] * 369 + ["rare"] * 30 + ["single"])
    assert roc(kinds, target="y", models=["linear"]).context.positive == "rare"
