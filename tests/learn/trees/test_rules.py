import numpy as np
import pandas as pd
import pytest

import dscore
from dscore.learn.trees.holdout import fit_holdout

CHURN = dscore.load_sample("churn")
IRIS = dscore.load_sample("iris")


def test_the_textbook_gain():
    table = pd.DataFrame({"x": [0] * 24 + [1] * 36, "y": ["a"] * 36 + ["b"] * 24})
    result = dscore.explore_split(table, target="y", feature="x")
    impurities = [node.impurity for node in result.drawing.nodes]
    assert impurities == pytest.approx([0.971, 0, 0.918], abs=5e-4)
    assert result.gain == pytest.approx(0.420, abs=5e-4)
    assert result.table.to_numpy().tolist() == [[0.5, pytest.approx(result.gain)]]


@pytest.mark.parametrize("target", ["churned", "monthly_charge"])
@pytest.mark.parametrize("feature", ["age", "joined", "total_charged", "contract"])
def test_the_explorer_peaks_at_the_growers_split(target, feature):
    result = dscore.explore_split(CHURN, target=target, feature=feature)
    assert result.table["gain"].max() == pytest.approx(result.gain)


@pytest.mark.parametrize(
    ("x", "rules"),
    [
        ([1, 2, 3, 4], ["x ≤ 1.5", "1.5 < x ≤ 3.5", "x > 3.5"]),
        ([None, 2, 3, None], ["x is not blank", "x is blank"]),
        ([1, 2.2, 3, None], ["x ≤ 1.6 or blank", "x > 1.6"]),
        ([0, np.pi, 4, 0], ["x ≤ 2", "x > 2"]),
        (list("abca"), ["x is a", "x is b or c"]),
        (
            pd.to_datetime(["2020-01-01", "2020-01-03"] * 2)[[0, 1, 1, 0]],
            ["x ≤ 2020-01-02", "x > 2020-01-02"],
        ),
    ],
)
def test_rules_in_words(x, rules):
    nodes = dscore.fit_tree(pd.DataFrame({"x": x, "y": [0, 1, 1, 0]}), target="y").nodes
    assert sorted(nodes["rule"][nodes["is_leaf"]]) == sorted(rules)


def test_a_rows_path_ends_in_its_prediction():
    options = {"target": "churned", "settings": {"max_depth": 7, "min_leaf": 5}}
    predicted = fit_holdout(CHURN, **options).model.predict(CHURN)
    for row in (0, int(np.argmax(predicted == "yes")), 1_999):
        result = dscore.explain_tree(CHURN, row=row + 1, levels=1, **options)
        assert result.prediction == predicted[row]
        assert len(result.path) == len(result.drawing.path) - 1
    assert (result.table["count"].sum(), len(result.table)) == (1_600, result.leaves)


def test_a_branch_unfolds_with_its_ancestors():
    options = {"target": "churned", "settings": {"max_depth": 6, "min_leaf": 5}}
    top = dscore.explain_tree(CHURN, levels=3, **options).drawing.nodes
    folded = next(node for node in top if node.gain is None and not node.is_leaf)
    nodes = dscore.explain_tree(CHURN, levels=1, branch=folded.number, **options).drawing.nodes
    assert sum(node.count for node in nodes if node.parent == folded.number) == folded.count


def test_the_depth_curve_matches_trees_fitted_to_each_depth():
    table = dscore.depth_curve(CHURN, target="churned").table
    for depth in (1, 4, 9):
        holdout = fit_holdout(CHURN, target="churned", settings={"max_depth": depth, "min_leaf": 1})
        right = holdout.validation.scores.argmax(axis=1) == holdout.validation.actual
        assert table["validation"][depth] == right.mean()
    assert table["training"].iloc[-1] > 0.99 > 0.85 > table["validation"].iloc[-1]


def test_the_out_of_bag_curve_matches_smaller_forests():
    fixed = {"max_depth": 6, "min_leaf": 1}
    table = dscore.out_of_bag_curve(CHURN, target="churned", settings=fixed).table
    small = dscore.evaluate_model(
        CHURN, target="churned", model="forest", compare=False, settings=fixed | {"trees": 5}
    )
    assert table["error"][5] == pytest.approx(1 - small.oob_score)
    assert table["count"][1] == pytest.approx(1_600 / np.e, rel=0.1)


def test_importance_matches_theory_and_ignores_noise():
    """Shuffling x raises the squared error of y = b x by 2 b^2 var(x)."""
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(6_000, 2)), columns=["a", "b"])
    table["noise"] = pd.Categorical(random.integers(0, 1_000, 6_000))
    table["y"] = 2 * table["a"] + table["b"] + random.normal(size=6_000)
    for model in ("linear", "forest"):
        found = dscore.permutation_importance(table, target="y", model=model).table["importance"]
        assert list(found) == pytest.approx([8, 2, 0], rel=0.15, abs=0.03)


def test_regions_follow_the_rule():
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.random((1_000, 2)), columns=["a", "b"])
    table["y"] = (table["a"] > 0.3) & (table["b"] > 0.6)
    result = dscore.decision_regions(table, target="y", x="a", y="b")
    expected = np.outer(result.y.grid > 0.6, result.x.grid > 0.3)
    assert (result.surface == expected).mean() > 0.98


def test_new_rows_keep_their_columns_and_name_unseen_levels():
    new = CHURN.drop(columns="churned").tail(50).astype({"contract": "str", "joined": "str"})
    new.iloc[:2, new.columns.get_loc("contract")] = "weekly"
    result = dscore.predict_rows(CHURN, new, target="churned", ranked=True)
    added = ["predicted churned", "probability of no", "probability of yes"]
    assert list(result.table.columns) == [*added, *new.columns]
    assert result.table["probability of yes"].is_monotonic_decreasing
    pd.testing.assert_frame_equal(result.table.drop(columns=added).sort_index(), new)
    assert "'weekly' in 'contract' (2 of 50 rows)" in result.cautions[0]
