import numpy as np
import pandas as pd
import pytest

from tests.pages.driving import errors, headlines, open_app, rerun, widget, workspace_on


def press(app, words):
    next(button for button in app.button if words in button.label).click()
    return rerun(app)


def test_penguins_open_on_a_summary_and_a_histogram(public_data):
    app = open_app("describe", workspace_on(public_data / "tables" / "penguins.csv"))
    summary, chart = headlines(app)
    assert summary.startswith("344 rows and 8 columns")
    assert "19 cells are blank" in summary
    assert chart.startswith("The median of 'bill_length_mm' is 44.5")
    assert errors(app) == []


@pytest.mark.parametrize("section", ["Bar chart", "Scatter plot", "Correlations"])
def test_every_chart_opens_on_a_result_when_split(section):
    workspace = workspace_on("churn")
    workspace.settings("describe").update(section=section, by="contract")
    app = open_app("describe", workspace)
    assert (len(headlines(app)), errors(app)) == (2, [])


def test_a_skewed_column_leads_to_its_correction():
    random = np.random.RandomState(0)
    data = pd.DataFrame({"even": random.randn(200), "income": random.lognormal(size=200)})
    app = press(open_app("describe", workspace_on(data)), "Correct the skew")
    assert widget(app, "selectbox", "Column").value == "income"
    assert "Use the log" in headlines(app)[0]


def test_alike_spellings_lead_to_the_step_that_merges_them():
    workspace = workspace_on(pd.DataFrame({"size": ["Big", "big", "small", "small"] * 10}))
    press(press(open_app("describe", workspace), "Merge them"), "Add step")
    assert workspace.data["size"].nunique() == 2
