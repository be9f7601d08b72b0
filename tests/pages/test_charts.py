import pandas as pd
import pytest

import dscore
from dscore.recipe.call import record
from dscore.recipe.recipe import Recipe, Source
from dscore.ui.workspace import Workspace
from tests.pages.driving import choose, errors, headlines, open_app, press, widget, workspace_on


def chart_of(source, **settings):
    workspace = workspace_on(source)
    workspace.settings("charts").update(settings)
    return open_app("charts", workspace), workspace


def test_the_page_opens_on_a_chart_and_follows_the_columns():
    app, _ = chart_of("iris")
    assert headlines(app)[0].startswith("The mean of 'sepal_length' is highest for virginica")
    choose(app, "Across (x)", "petal_length")
    assert headlines(app)[0].startswith("On average, 'sepal_length' is 0.409 higher")


def test_a_chosen_mark_gives_way_where_it_does_not_fit():
    app, _ = chart_of("iris", mark="violin")
    assert headlines(app)[0].startswith("The median of 'sepal_length'")
    choose(app, "Up (y)", "(none: show x alone)")
    assert (headlines(app), errors(app)) == (["The number of rows is 50 for each of 3 groups."], [])


def test_a_filter_leaves_the_projects_table_alone():
    app, workspace = chart_of("iris", where='species != "virginica"')
    assert "for versicolor and 5.01" in headlines(app)[0]
    assert (len(workspace.data), workspace.work.steps) == (150, ())


@pytest.mark.parametrize(
    ("x", "y", "question", "first", "second"),
    [
        ("region", "age", "Several groups", "Groups from", "Outcome"),
        ("autopay", "age", "Two groups", "Groups from", "Outcome"),
        ("total_charged", "age", "A relationship", "First column", "Second column"),
        ("region", "churned", "Counts", "Column", "Against"),
    ],
)
def test_one_click_opens_the_test_for_the_same_columns(x, y, question, first, second):
    app = press(chart_of("churn", x=x, y=y)[0], "Test this")
    shown = [widget(app, "selectbox", label).value for label in ("Question", first, second)]
    assert (shown, errors(app)) == ([question, x, y], [])


@pytest.mark.parametrize("look", ["spread", "count_levels", "fit_line", "correlations"])
def test_every_closer_look_opens_on_a_result_when_split(look):
    app, _ = chart_of("churn", section="A closer look", analysis=look, by="contract")
    assert (len(headlines(app)), errors(app)) == (1, [])


def test_a_link_with_a_summary_and_a_closer_look_shows_both():
    calls = [record(dscore.describe), record(dscore.fit_line, x="petal_width", y="sepal_width")]
    workspace = Workspace()
    workspace.restore([Recipe(sources=(Source("iris"),), call=call) for call in calls])
    app = open_app("describe", workspace)
    assert errors(app) == []
    assert headlines(app)[-1].startswith("On average, 'sepal_width' is 0.209 lower")


def test_a_table_of_dates_alone_is_counted_over_time():
    app, _ = chart_of(pd.DataFrame({"seen": pd.date_range("2024", periods=90)}))
    assert headlines(app) == ["The number of rows is 1 for each of 90 groups."]


@pytest.mark.parametrize("y", ["age", "churned"])
def test_one_click_opens_the_regression_for_the_same_columns(y):
    app = press(chart_of("churn", x="region", y=y, colour="autopay")[0], "Open as a regression")
    assert (widget(app, "selectbox", "Effect of").value, errors(app)) == ("region", [])
    assert widget(app, "multiselect", "Adjusted for").value == ["autopay"]
    assert f"'{y}'" in headlines(app)[0]
