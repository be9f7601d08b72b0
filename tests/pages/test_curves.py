import json

import pandas as pd
import pytest

import dscore
from dscore.learn.curves import scores
from dscore.learn.trees.fitting import Learner
from dscore.ui.navigation import PAGES
from dscore.ui.trees import options
from tests.pages.driving import errors, headlines, open_app, press, rerun, widget, workspace_on


def figures(app):
    return [json.loads(chart.proto.spec) for chart in app.get("plotly_chart")]


def marker(figure):
    return next((t["x"], t["y"]) for t in figure["data"] if t.get("name") == "Threshold")


def section(workspace, title):
    workspace.settings("curves")["section"] = title
    return open_app("curves", workspace)


@pytest.mark.parametrize("name", ["penguins.csv", "telco_churn.csv"])
def test_opens_on_both_curves_of_a_model(public_data, name):
    app = open_app("curves", workspace_on(public_data / "tables" / name))
    titles = [figure["layout"]["title"]["text"] for figure in figures(app)]
    assert titles[:2] == ["ROC curve, on test rows", "Lift curve, on test rows"]
    assert "AUC" in headlines(app)[0]


def test_shows_the_model_as_it_is_set_on_the_other_page():
    workspace = workspace_on("churn")
    chosen = {"target": "autopay", "features": ["age", "risk_score"], "seed": 4}
    workspace.settings("trees").update(chosen, model="forest", trees=7)
    expected = dscore.roc(workspace.data, **chosen, models=["forest"], settings={"trees": 7})
    assert f"AUC {expected.auc:.3f}" in headlines(open_app("curves", workspace))[0]


def test_the_slider_moves_the_markers_and_the_matrix_without_refitting_or_sorting(monkeypatch):
    app = open_app("curves", workspace_on("churn"))
    before = figures(app)
    monkeypatch.delattr(scores, "rank_in_clusters")
    monkeypatch.delattr(Learner, "tune_and_fit")
    widget(app, "slider", "Threshold").set_value(0.05)
    after = figures(rerun(app))
    assert marker(after[0]) > marker(before[0])
    assert marker(after[1]) > marker(before[1])
    assert after[2] != before[2]


def test_the_slider_starts_afresh_for_another_score_and_never_overrides_the_best_threshold():
    workspace = workspace_on("churn")
    workspace.settings("curves")["origin"] = "columns"
    app = open_app("curves", workspace)
    widget(app, "slider", "Threshold").set_value(0.9)
    rerun(app)
    assert "0.9 or more" not in headlines(section(workspace, "Best threshold"))[0]
    workspace.settings("curves")["columns"] = ["monthly_charge"]
    assert widget(section(workspace, "ROC & lift"), "slider", "Threshold").value > 50


def test_from_costs_to_a_call_list():
    workspace = workspace_on("churn")
    app = section(workspace, "Best threshold")
    widget(app, "multiselect", "Compare with").set_value(["Logistic baseline", "risk_score"])
    widget(app, "number_input", "Cost of acting on a row").set_value(10.0)
    widget(app, "number_input", "Gain from a success").set_value(40.0)
    advice = headlines(rerun(app))[0]
    assert "the best of 3" in advice
    assert "profit" in advice
    assert section(workspace, "Score a new file").info
    new_rows = workspace.data.drop(columns="churned").head(300)
    workspace.load_second("next.csv", new_rows.to_csv(index=False).encode())
    listed = headlines(section(workspace, "Score a new file"))[0]
    assert listed.startswith(advice.split(" On ")[0])
    assert "of the 300 new rows" in listed


def test_a_table_without_classes_is_told_what_it_needs():
    app = open_app("curves", workspace_on(pd.DataFrame({"x": [0.5, 1.5, 2.7], "y": [3.1, 2, 1]})))
    assert "need a column of classes" in errors(app)[0]


def test_a_large_model_fitted_on_the_other_page_is_reused_without_a_run_button(monkeypatch):
    monkeypatch.setattr(options, "_MOST_CELLS_FITTED_AT_ONCE", 100)
    workspace = workspace_on(dscore.load_sample("churn").head(500))
    assert not headlines(open_app("curves", workspace))
    app = open_app("trees", workspace)
    widget(app, "button", "Run").click()
    rerun(app)
    monkeypatch.delattr(Learner, "tune_and_fit")
    app.switch_page(PAGES["curves"].script)
    assert "AUC" in headlines(rerun(app))[0]


def test_a_leak_is_dropped_with_one_click():
    churn = dscore.load_sample("churn")
    app = open_app("curves", workspace_on(churn.assign(refund=churn["churned"] == "yes")))
    assert "AUC 1.000" in headlines(app)[0]
    assert "AUC 0." in headlines(press(app, "Leave out the likely leak"))[0]
