import itertools
import math
from typing import get_args

import numpy as np
import pandas as pd
import pytest

import dscore
from dscore.learn.trees.holdout import fit_holdout
from dscore.learn.trees.predictors import ModelKind

CHURN = dscore.load_sample("churn")
FEATURES = ["age", "contract", "support_calls", "monthly_charge", "joined", "risk_score"]
OPTIONS = {"target": "churned", "features": FEATURES}
KINDS = get_args(ModelKind)


def exact_shapley(model, row, background):
    """Every subset of the features, with the others taken from each background row."""
    names, worth = model.features, {}
    for size in range(len(names) + 1):
        for known in itertools.combinations(names, size):
            mixed = background.assign(**{name: row[name] for name in known})
            worth[frozenset(known)] = model.predict_proba(mixed)["yes"].mean()
    return [
        sum(
            (worth[known | {name}] - value) / len(names) / math.comb(len(names) - 1, len(known))
            for known, value in worth.items()
            if name not in known
        )
        for name in names
    ]


@pytest.mark.parametrize("fit", [dscore.fit_tree, dscore.fit_forest, dscore.fit_boosting])
@pytest.mark.parametrize("size", [7, 100])
def test_contributions_are_near_exact_enumeration_and_add_up(fit, size):
    model, rows, background = fit(CHURN[:600], **OPTIONS), CHURN[700:702], CHURN[:size]
    found = model.contributions(rows, background=background)
    exact = [exact_shapley(model, row, background) for _, row in rows.iterrows()]
    assert np.sqrt(np.mean((found.table.to_numpy() - exact) ** 2)) < 0.01
    assert found.base == pytest.approx(model.predict_proba(background)["yes"].mean())
    total = found.base + found.table.sum(axis=1)
    np.testing.assert_allclose(total, model.predict_proba(rows)["yes"], atol=1e-12)


def test_a_linear_models_contributions_are_its_slopes_times_the_distance_from_the_mean():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(2_000, 2)), columns=["a", "b"])
    model = fit_holdout(table.assign(y=3 * table.a - 2 * table.b), "y", "linear").model
    found = model.contributions(table[:5], background=table[:50]).table
    np.testing.assert_allclose(found, (table[:5] - table[:50].mean()) * [3, -2], atol=0.01)


def test_a_rows_contributions_do_not_depend_on_the_other_rows_and_flip_with_the_class():
    model = dscore.fit_forest(CHURN, trees=10, **OPTIONS)
    together = model.contributions(CHURN[:30]).table
    np.testing.assert_allclose(model.contributions(CHURN[29:30]).table, together[29:], atol=1e-12)
    other = model.contributions(CHURN[:30], positive="no").table
    np.testing.assert_allclose(other, -together, atol=1e-12)
    assert model.contributions(CHURN[:0]).table.shape == (0, 6)
    with pytest.raises(dscore.InputError, match="background has no rows"):
        model.contributions(CHURN[:1], background=CHURN[:0])


@pytest.mark.parametrize("model", KINDS)
def test_partial_dependence_is_the_mean_prediction_at_values_that_occur(model):
    table = CHURN[:900]
    holdout = fit_holdout(table, "churned", model, FEATURES)
    rows = table.iloc[holdout.train]
    for feature in ("contract", "joined"):
        result = dscore.partial_dependence(table, feature=feature, model=model, **OPTIONS).table
        assert set(result["value"]) <= set(rows[feature])
        for value, estimate in result.iloc[[0, -1]].itertuples(index=False):
            predicted = holdout.model.predict_proba(rows.assign(**{feature: value}))["yes"]
            assert estimate == pytest.approx(predicted.mean())


def test_importance_has_a_direction_and_asks_about_a_dominant_feature():
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(1_500, 3)), columns=["up", "down", "bent"])
    table["shop"] = random.choice(["a", "b", "c"], 1_500)
    table["y"] = 5 * table.up - table.down + table.bent**2 + 2 * (table.shop == "b")
    result = dscore.permutation_importance(table, target="y", model="boosting")
    direction = result.table["direction"]
    assert direction["up"] > 0.8 and direction["down"] < -0.8 and abs(direction["bent"]) < 0.3
    assert (result.table.loc["shop", "level"], result.dominant) == ("b", "up")
    assert (
        dscore.permutation_importance(table.assign(y=table.y - 4 * table.up), target="y").dominant
        is None
    )


@pytest.mark.parametrize("split", [None, "k_fold"])
def test_a_listed_rows_reasons_are_those_of_its_explanation(split):
    options = OPTIONS | {"settings": {"split": split, "trees": 10}}
    listed = dscore.ranked_rows(CHURN, reasons=3, **options)
    why = dscore.explain_row(CHURN, row=int(listed.rows[2]) + 1, **options)
    assert why.prediction == pytest.approx(listed.table["score"].iloc[2])
    assert why.base + why.table["contribution"].sum() == pytest.approx(why.prediction)
    name, (value, amount) = why.table.index[0], why.table.iloc[0]
    assert listed.table["reason 1"].iloc[2] == f"{name} is {value} ({100 * amount:+.1f} points)"
    assert listed.table["reason 3"].notna().sum() == 3


@pytest.mark.parametrize("scoring", [dscore.predict_rows, dscore.action_list])
def test_a_list_has_each_rows_id_or_its_place_in_the_file(scoring):
    assert "row" not in scoring(CHURN, CHURN[:50], **OPTIONS).table
    filtered = CHURN[:50].query("contract == 'monthly'")[FEATURES]
    table = scoring(CHURN, filtered, reasons=50, **OPTIONS).table
    assert table["joined"].tolist() == CHURN["joined"].iloc[table["row"] - 1].tolist()
    assert table["reason 1"].notna().all()


def test_a_changed_row_is_predicted_as_if_the_file_held_it():
    changes = {"contract": "two year", "age": None, "joined": "2021-03-01", "risk_score": 0.01}
    why = dscore.explain_new_row(CHURN, CHURN[:5], row=2, changes=changes, **OPTIONS)
    edited = pd.concat(
        [CHURN[1:2], CHURN[1:2].assign(**changes | {"joined": pd.Timestamp("2021-03-01")})]
    )
    scores = dscore.predict_rows(CHURN, edited, **OPTIONS).table["probability of yes"]
    assert [why.original, why.prediction] == pytest.approx(scores.tolist())
    for bad, words in ({"age": "old"}, "cannot be 'old'"), ({"region": "x"}, "is no feature"):
        with pytest.raises(dscore.InputError, match=words):
            dscore.explain_row(CHURN, changes=bad, **OPTIONS)


@pytest.mark.parametrize("copies", [1, 2])
def test_the_votes_average_to_the_forest_and_each_tree_is_drawn_as_it_votes(copies):
    table = pd.concat([CHURN[:600]] * copies, ignore_index=True)
    model = fit_holdout(table, "churned", "forest", FEATURES).model
    for tree in (1, 60, 100):
        result = dscore.forest_votes(table, row=4, tree=tree, **OPTIONS)
        leaf = next(n for n in result.drawing.nodes if n.number == result.drawing.path[-1])
        assert leaf.counts[1] / leaf.count == pytest.approx(result.table["estimate"][tree])
    assert result.table["estimate"].mean() == pytest.approx(model.predict_proba(table)["yes"][3])
