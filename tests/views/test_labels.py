"""Labels take the place of names in every sentence, axis and table."""

import json
import re

import pandas as pd
import pytest

import dscore
from dscore.recipe.catalog import ANALYSES
from dscore.views.labels import column_labels, labelled_view
from dscore.views.table_html import table_html
from tests.examples import cases
from tests.views.test_every_view import drawn


def shown(view):
    figures = [drawn(json.loads(figure.to_json())) for figure in view.figures]
    tables = [table.title + table_html(table) for table in view.tables if not table.holds_raw_rows]
    facts = [f"{fact.label} {fact.value} {fact.detail}" for fact in view.facts]
    return " ".join(
        [view.headline, view.quotable, *facts, *view.notes, *view.cautions, *tables, *figures]
    )


@pytest.mark.parametrize("example", [case for case in cases(ANALYSES) if case.values[0].samples])
def test_no_name_is_left_in_a_view(example):
    tables = list(map(dscore.load_sample, example.samples))
    names = {name: f"zq_{name}" for name in tables[0]}

    def renamed(option):
        if isinstance(option, list):
            return list(map(renamed, option))
        if isinstance(option, dict):
            return {renamed(key): renamed(value) for key, value in option.items()}
        return names.get(option, option)

    tables = [data.rename(columns=names) for data in tables]
    data = dscore.label_columns(tables[0], labels={new: old.upper() for old, new in names.items()})
    options = {name: renamed(option) for name, option in example.options.items()}
    result, make = (
        example.function(data, *tables[1:], **options),
        ANALYSES[example.function.__name__].view,
    )
    assert re.findall(r".{0,40}zq_.{0,20}", shown(labelled_view(make, result, data))) == []


def test_a_name_that_is_an_ordinary_word_changes_no_other_word():
    data = pd.DataFrame({"group": list("ab") * 10, "count": range(3, 23), "number": 2.5})
    data = dscore.label_columns(data, labels={"group": "Arm", "count": "Cells", "number": "Dose"})
    view = labelled_view(
        ANALYSES["spread"].view, dscore.spread(data, value="count", by="group"), data
    )
    assert view.headline.startswith("The median of 'Cells' runs")
    layout = view.figures[0].layout
    assert (layout.xaxis.title.text, layout.yaxis.title.text) == ("Cells", "Share of the group")
    view = labelled_view(ANALYSES["describe"].view, dscore.describe(data), data)
    assert view.tables[0].rows["Column"].tolist() == ["Cells", "Dose"]
    assert "2 numbers" in view.headline


def test_units_are_shown_once_and_equal_labels_stay_apart():
    data = pd.DataFrame(
        {"a": [1], "b": [2], "mass_kg": [3], "w": [4], "t": pd.to_timedelta([1], "h")}
    )
    data = dscore.label_columns(
        data, labels={"a": "Q", "b": "Q"}, units={"mass_kg": "kg", "w": "kg"}
    )
    assert column_labels(data) == {"a": "Q [a]", "b": "Q [b]", "w": "w (kg)", "t": "t (seconds)"}


def test_a_click_on_a_bar_still_names_the_column():
    data = dscore.label_columns(dscore.load_sample("iris"), labels={"petal_width": "Width"})
    result = dscore.rank_features(data, target="species")
    figure = labelled_view(ANALYSES["rank_features"].view, result, data).figures[0]
    assert "Width" in figure.layout.yaxis.ticktext
    assert {row[0] for trace in figure.data for row in trace.customdata} <= set(data)
