import numpy as np
import pandas as pd
import pytest

from tests.pages.driving import errors, headlines, open_app, press, widget, workspace_on


def test_penguins_open_on_a_summary(public_data):
    app = open_app("describe", workspace_on(public_data / "tables" / "penguins.csv"))
    summary = headlines(app)[0]
    assert summary.startswith("344 rows and 8 columns")
    assert "19 cells are blank" in summary
    assert errors(app) == []


def test_a_skewed_column_leads_to_its_correction():
    random = np.random.RandomState(0)
    data = pd.DataFrame({"even": random.randn(200), "income": random.lognormal(size=200)})
    app = press(open_app("describe", workspace_on(data)), "Correct the skew")
    assert widget(app, "selectbox", "Column").value == "income"
    assert "Use the log" in headlines(app)[0]


def test_alike_spellings_are_merged_in_one_click():
    workspace = workspace_on(pd.DataFrame({"size": ["Big", "big", "small", "small"] * 10}))
    press(open_app("describe", workspace), "Merge them")
    assert workspace.data["size"].nunique() == 2


@pytest.mark.parametrize("stray", [-9999.5, 1e20, np.inf])
def test_filtering_a_stray_value_removes_its_row_alone(stray):
    workspace = workspace_on(pd.DataFrame({"body `mass`": [*np.linspace(1, 2, 30), None, stray]}))
    press(open_app("describe", workspace), "Filter it out")
    assert workspace.data.iloc[:, 0].agg(["size", "min", "max"]).tolist() == [31, 1, 2]


def test_every_constant_column_is_removed_at_once():
    workspace = workspace_on(pd.DataFrame({"x": np.linspace(1, 2, 9), "a": 1.5, "b": "same"}))
    press(open_app("describe", workspace), "Remove them")
    assert list(workspace.data) == ["x"]
