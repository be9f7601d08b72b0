"""A second table gets one check, and a row's score never depends on the rows beside it."""

import numpy as np
import pandas as pd
import pytest

import dscore
from tests.pages.driving import workspace_on

SCALE = ["strongly disagree", "disagree", "neutral", "agree", "strongly agree"]
CHURN = dscore.load_sample("churn")


def spoiled():
    new = CHURN.head(6).astype({"age": object, "region": object, "autopay": object})
    new.loc[0, "age"], new.loc[1, "region"] = "twelve", "Mars"
    new.loc[2, new.columns[1:]] = None
    return new


@pytest.mark.parametrize("scoring", [dscore.predict_rows, dscore.action_list])
def test_every_scoring_reports_the_same_faults(scoring):
    cautions = " ".join(scoring(CHURN, spoiled(), target="churned").cautions)
    assert "'twelve' in 'age' (1 of 6 rows)" in cautions
    assert "'Mars' in 'region' (1 of 6 rows)" in cautions
    assert "Nothing to go on in row 3:" in cautions
    assert not scoring(CHURN, CHURN.head(6), target="churned").cautions
    with pytest.raises(dscore.InputError, match="lack 'age'"):
        scoring(CHURN, CHURN.drop(columns="age"), target="churned")


def test_a_row_with_nothing_to_go_on_is_never_flagged():
    table = dscore.action_list(CHURN, spoiled(), target="churned", threshold=0).table
    assert table.index[~table["flagged"]].tolist() == [2]


def test_an_unreadable_cell_scores_as_a_blank_and_its_column_as_numbers():
    def scores(ages):
        new = CHURN.head(3).assign(age=ages)
        return dscore.predict_rows(CHURN, new, target="churned", model="linear").table.iloc[:, 1]

    assert scores(["twelve", "80", " 19 "]).equals(scores([np.nan, 80, 19]))


def test_an_ordered_category_is_cut_in_its_order_and_named_by_its_labels():
    answers = np.random.default_rng(0).choice(SCALE, 300)
    table = pd.DataFrame({"q": answers, "y": np.isin(answers, SCALE[3:])})
    tree = dscore.fit_tree(table, target="y")
    assert tree.nodes["condition"].tolist() == ["", "q ≤ 'neutral'", "q > 'neutral'"]
    assert tree.predict(pd.DataFrame({"q": ["agree", "disagree"]})).tolist() == [True, False]
    middle = dscore.fit_tree(table.assign(y=answers == "neutral"), target="y")
    assert middle.nodes["is_leaf"].sum() == 3  # a plain category would need one split


def test_codes_are_levels_and_not_sizes():
    codes = np.random.default_rng(0).integers(1, 16, 600)
    table = pd.DataFrame({"region": codes, "y": codes % 2 == 0})
    assert dscore.fit_tree(table, target="y", max_depth=1).predict(table).equals(table["y"])


@pytest.mark.parametrize("classes", [(1, 2), ("negative", "positive")])
@pytest.mark.parametrize("share", [0.2, 0.8])
def test_the_positive_class_does_not_flip_with_prevalence(classes, share):
    random = np.random.default_rng(0)
    is_case = random.random(300) < share
    table = pd.DataFrame({"x": is_case + random.normal(size=300), "y": np.take(classes, is_case)})
    assert dscore.evaluate_model(table, target="y", compare=False).positive == classes[1]
    assert dscore.roc(table, target="y", score="x").auc > 0.7


def test_a_blank_where_the_model_never_met_one_is_named():
    new = CHURN.head(3).assign(monthly_charge=[np.nan, 50, 60], age=np.nan)
    (caution,) = dscore.predict_rows(CHURN, new, target="churned").cautions
    assert "blanks in 'monthly_charge'," in caution


@pytest.mark.parametrize("model", ["tree", "forest", "linear"])
@pytest.mark.parametrize("seed", range(2))
def test_a_row_scores_the_same_alone_in_its_file_and_among_very_different_rows(model, seed):
    workspace = workspace_on(CHURN.head(400))
    scaled = "(monthly_charge - mean(monthly_charge)) / sd(monthly_charge)"
    workspace.add_step(dscore.compute_column, name="monthly_charge", expression=scaled)
    workspace.add_step(dscore.keep_correction, value="risk_score", method="rank_normal", name="z")
    own = CHURN.drop(columns="churned").sample(40, random_state=seed)
    strange = own.tail(39).assign(monthly_charge=900.0, risk_score=0.99, region="Mars", age=np.nan)

    def score(table):
        workspace.load_second("new.csv", table.to_csv(index=False).encode())
        recipe = workspace.recipe(dscore.predict_rows, target="churned", model=model)
        return workspace.runner.result(recipe).table["probability of yes"].iloc[0]

    alone = score(own.head(1))
    assert score(own) == pytest.approx(alone, abs=1e-12)
    assert score(pd.concat([own.head(1), strange])) == pytest.approx(alone, abs=1e-12)
