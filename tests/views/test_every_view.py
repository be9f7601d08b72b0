"""What holds for every view: users' text stays text, and raw cells stay out of reports."""

import json

import pandas as pd
import pytest

import dscore
from dscore.recipe.catalog import ANALYSES
from dscore.table.columns import YES_NO_WORDS
from dscore.views.table_html import table_html
from tests.examples import cases

# Every name gets the same long start and end, so that shortening leaves them all alike.
MARKUP = "<i>&$%{"
PADDING = "x" * 70


def disguised(name):
    return f"{MARKUP}{PADDING}{name}{PADDING}"


def view_in_disguise(example):
    names, tables = {}, []
    for data in map(dscore.load_sample, example.samples):
        for column, values in data.select_dtypes("category").items():
            levels = [v for v in values.cat.categories if str(v).lower() not in YES_NO_WORDS]
            names |= {level: disguised(level) for level in levels if isinstance(level, str)}
            data[column] = values.cat.rename_categories(names)
        names |= {column: disguised(column) for column in data}
        tables.append(data.rename(columns=names))

    def renamed(option):
        if isinstance(option, list):
            return list(map(renamed, option))
        if isinstance(option, dict):
            return {renamed(key): renamed(value) for key, value in option.items()}
        return names.get(option, option)

    options = {name: renamed(option) for name, option in example.options.items()}
    return ANALYSES[example.function.__name__].view(example.function(*tables, **options))


def drawn(figure):
    """A bar's `customdata` names its row for a click, and is never drawn."""
    traces = [{k: v for k, v in trace.items() if k != "customdata"} for trace in figure["data"]]
    return json.dumps([traces, figure["layout"]])


@pytest.mark.parametrize("example", list(cases(ANALYSES)))
def test_names_are_escaped_once_and_stay_apart_and_ids_stay_out(example):
    view = view_in_disguise(example)
    for figure in (json.loads(figure.to_json()) for figure in view.figures):
        assert not any(text in drawn(figure) for text in ("<i>", "&amp;lt;", "&amp;amp;"))
        for axis in ("xaxis", "yaxis"):
            ticks = figure["layout"][axis].get("ticktext", [])
            assert len(set(ticks)) == len(ticks)
    for table in view.tables:  # or the ends of its intervals are not rounded with their estimates
        assert table.confidence or not any("% low" in str(heading) for heading in table.rows)
    tables = [table_html(table) for table in view.tables if not table.holds_raw_rows]
    words = " ".join([view.headline, *map(str, view.facts), *view.notes, *view.cautions, *tables])
    assert "C000" not in words  # how the customers' IDs start


def test_the_summary_quotes_no_cell_of_an_id_or_of_free_text():
    data = pd.DataFrame({"patient_id": range(70_001, 70_061)})
    data["remark"] = [f"Rang about the bill on day {day}, and was unhappy" for day in range(60)]
    view = ANALYSES["describe"].view(dscore.describe(data))
    shown = "".join(map(table_html, view.tables))
    assert not any(cell in shown for cell in ("70,0", "700", "Rang"))


def test_levels_that_look_like_numbers_or_dates_are_evenly_spaced_names():
    for levels in (["1", "10", "1000"], ["2020-01-01", "2020-01-02", "2024-05-05"]):
        data = pd.DataFrame({"g": pd.Categorical(levels * 4), "y": range(12)})
        box = ANALYSES["spread"].view(dscore.spread(data, value="y", by="g")).figures[1]
        assert list(box.layout.yaxis.ticktext) == levels
        assert [trace.y for trace in box.data] == [(0,), (1,), (2,)]
