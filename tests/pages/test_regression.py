import re

import numpy as np
import pandas as pd
import pytest

import dscore
from dscore.recipe.script import script
from dscore.views.regression.effects import effect_view
from dscore.views.regression.models import regression_view
from tests.pages.driving import (
    choose,
    errors,
    headlines,
    open_app,
    press,
    rerun,
    widget,
    workspace_on,
)


def opened(source, **settings):
    workspace = workspace_on(source)
    workspace.settings("regression").update(settings)
    return open_app("regression", workspace), workspace


def test_a_crude_and_adjusted_odds_ratio_then_an_interaction(public_data):
    app, _ = opened(public_data / "tables" / "titanic.csv")
    choose(app, "Effect of", "Sex")
    widget(app, "multiselect", "Adjusted for").select("Age").select("Pclass")
    (headline,) = headlines(rerun(app))
    assert headline.startswith("Adjusted for 'Age' and 'Pclass', the odds of Survived = 1 are 0.08")
    assert "percentage points lower" in headline
    assert "The crude odds ratio is 0.0839" in headline  # 93 / 360 against 197 / 64

    widget(app, "multiselect", "The effect may differ by").select("Age")
    (headline,) = headlines(rerun(app))
    assert headline.startswith("The effect of 'Sex' on Survived = 1 depends on 'Age'")
    assert headline.count("where Age = ") == 3


def test_the_script_gives_the_intercept_on_the_screen_after_a_change_of_reference():
    app, _ = opened("iris", section="Coefficients", target="petal_width", interest="species")
    choose(app, "Reference level of species", "virginica")
    names = {"print": lambda result: None}
    exec(app.code[-1].value, names)  # noqa: S102
    assert names["result"].table.loc["Intercept", "estimate"] == pytest.approx(2.026)
    screen = "".join(element.proto.body for element in app.get("html"))
    assert re.search(r"Intercept</td><td[^>]*>2\.0(3|26)<", screen)
    assert "species = setosa (against virginica)" in screen


def test_one_click_applies_advice():
    app, _ = opened("ab_test", section="Diagnostics", target="revenue", interest="variant")
    press(app, "Use the log")
    assert widget(app, "selectbox", "Model").value == "Linear, on the log"
    assert "nothing to change" in headlines(app)[0]
    choose(app, "Target", "pages_seen")  # the log was for the other target
    assert widget(app, "selectbox", "Model").value == "Automatic"


def test_leaving_out_an_influential_row_is_a_step():
    x = np.random.RandomState(0).randn(2, 50)
    data = pd.DataFrame({"x": x[0], "y": x[0] + x[1]})
    data.loc[6, "x"] = 80
    app, workspace = opened(data, section="Diagnostics", target="y")
    press(app, "Leave out row 7")
    assert workspace.data["x"].tolist() == data["x"].drop(6).tolist()


def test_held_out_scores_open_on_roc_and_lift():
    app, workspace = opened("churn", target="churned", interest="contract")
    press(app, "Held-out scores")
    assert errors(app) == []
    assert "regression score" in headlines(app)[0]
    press(open_app("regression", workspace), "Held-out scores")
    assert [step.function for step in workspace.work.steps] == ["add_regression_scores"]
    recipe = workspace.recipe(dscore.roc, target="churned", score="regression score")
    assert "add_regression_scores" in script([recipe])


def test_a_marked_weight_is_used_and_not_said_to_be_ignored():
    data = dscore.set_role(dscore.load_sample("churn"), columns=["age"], role="weight")
    found = dscore.adjusted_effect(data, target="churned", feature="autopay", features=[])
    assert found.model.weights == "age"
    assert not any("ignores" in caution for caution in found.cautions)
    assert "weighted by 'age'" in " ".join(effect_view(found).notes)


def test_a_main_effect_beside_an_interaction_says_where_it_holds():
    data, pair = dscore.load_sample("iris"), ["sepal_length", "species"]
    found = dscore.regression(data, target="sepal_width", features=pair, interactions=[pair])
    assert "hold only where" in " ".join(regression_view(found).notes)
