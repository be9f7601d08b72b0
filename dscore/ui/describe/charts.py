"""The charts of one column, of two, and of all pairs."""

from typing import Any

import streamlit as st

from dscore import correlations, count_levels, fit_line, spread
from dscore.core.errors import InputError
from dscore.stats.describe.correlation import MOST_COLUMNS
from dscore.stats.describe.one_column import MOST_BINS
from dscore.table.inference.roles import predictor_first
from dscore.ui.comparing import textbook_correlation
from dscore.ui.form import Analysis, Form
from dscore.ui.page import Page
from dscore.ui.pickers import columns_of, groupings, measures

_METHODS = {"pearson": "Pearson (straight line)", "spearman": "Spearman (ranks)"}


def show_charts(page: Page, by: str | None, confidence: float, serial: bool) -> None:
    workspace, form = page.workspace, page.form
    numbers = measures(workspace)
    alone = [name for name in numbers if name != by]
    countable = [
        *groupings(workspace),
        *columns_of(workspace, "category", "ordered", "date", "yes_no"),
    ]
    countable = [name for name in dict.fromkeys(countable) if name != by]
    charts: list[tuple[str, Analysis, bool]] = [
        ("Histogram and box plot", spread, bool(alone)),
        ("Bar chart", count_levels, bool(countable)),
        ("Scatter plot", fit_line, len(numbers) > 1),
        ("Correlations", correlations, len(numbers) > 1),
    ]
    offered = {title: function for title, function, fits in charts if fits}
    if not offered:
        raise InputError("No column holds numbers, levels or dates to draw. Change a kind above.")
    chart = offered[form.sections({title: [function] for title, function in offered.items()})]
    controls, results = page.panels()
    options: dict[str, Any]
    with controls:
        if chart is spread:
            options = {"value": form.choice("value", "Column", alone), "by": by}
            options["bins"] = form.optional_number("bins", "Bins", int, 1, MOST_BINS)
        elif chart is count_levels:
            options = {"value": form.choice("value", "Column", countable), "by": by}
        elif chart is fit_line:
            likely = predictor_first(workspace.columns, numbers)
            x = form.choice("x", "Across (x)", likely)
            y = form.choice("y", "Up (y)", [name for name in likely if name != x])
            options = {"x": x, "y": y, "by": by, "confidence": confidence, "serial": serial}
        else:
            choices = measures(workspace, yes_no=True)
            options = _correlation_options(form, choices) | {
                "confidence": confidence,
                "serial": serial,
            }
            if by is not None:
                st.caption("Correlations use all groups together.")
    with results:
        page.show(chart, options)


def _correlation_options(form: Form, choices: list[str]) -> dict[str, Any]:
    method = form.choice("method", "Method", _METHODS)
    columns = form.several(
        "columns", "Columns", choices, most=MOST_COLUMNS, placeholder="All numbers"
    )
    if len(columns) == 1:
        st.caption("Choose a second column. Until then, all are shown.")
    options = {"method": method, "columns": columns if len(columns) > 1 else None}
    return options | {"equal_var": textbook_correlation(form)}
