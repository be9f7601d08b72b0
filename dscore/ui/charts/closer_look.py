"""Fuller studies of one column, of two, and of all pairs."""

from inspect import signature
from itertools import compress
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
from dscore.ui.question_settings import more_options
from dscore.ui.serial_correlation import allow_for_time

CLOSER_LOOKS: list[Analysis] = [spread, count_levels, fit_line, correlations]

_METHODS = {"pearson": "Pearson (straight line)", "spearman": "Spearman (ranks)"}


def show_closer_look(page: Page) -> None:
    workspace, form = page.workspace, page.form
    numbers = measures(workspace)
    countable = [
        *groupings(workspace),
        *columns_of(workspace, "category", "ordered", "date", "yes_no"),
    ]
    countable = list(dict.fromkeys(countable))
    fits = [bool(numbers), bool(countable), len(numbers) > 1, len(numbers) > 1]
    if not any(fits):
        raise InputError("No column holds numbers, levels or dates to draw.")
    controls, results = page.panels()
    options: dict[str, Any]
    with controls:
        look = form.analysis("Look at", list(compress(CLOSER_LOOKS, fits)))
        if look is spread:
            options = {"value": form.choice("value", "Column", numbers)}
            options["by"] = _split_by(form, options["value"])
            options["bins"] = form.optional_number("bins", "Bins", int, 1, MOST_BINS)
        elif look is count_levels:
            options = {"value": form.choice("value", "Column", countable)}
            options["by"] = _split_by(form, options["value"])
        elif look is fit_line:
            likely = predictor_first(workspace.columns, numbers)
            x = form.choice("x", "Across (x)", likely)
            y = form.choice("y", "Up (y)", [name for name in likely if name != x])
            options = {"x": x, "y": y, "by": _split_by(form)}
        else:
            options = _correlation_options(form, measures(workspace, yes_no=True))
        if look in (fit_line, correlations):
            with more_options(look, options):
                options |= {"confidence": form.confidence(), "serial": allow_for_time(form)}
    with results:
        page.show(look, options)


def show_linked_look(page: Page) -> None:
    """A link in format 1 from Upload & Describe holds a closer look beside the summary."""
    if look := page.form.restored(CLOSER_LOOKS):
        st.subheader("A closer look", anchor=False)
        settings = page.workspace.settings(page.form.page)
        page.show(
            look, {name: settings[name] for name in signature(look).parameters.keys() & settings}
        )


def _split_by(form: Form, taken: str | None = None) -> str | None:
    others = [name for name in groupings(form.workspace) if name != taken]
    return form.optional("by", "Split by", others)


def _correlation_options(form: Form, choices: list[str]) -> dict[str, Any]:
    method = form.choice("method", "Method", _METHODS)
    columns = form.several(
        "columns", "Columns", choices, most=MOST_COLUMNS, placeholder="All numbers"
    )
    if len(columns) == 1:
        st.caption("Choose a second column. Until then, all are shown.")
    options = {"method": method, "columns": columns if len(columns) > 1 else None}
    return options | {"equal_var": textbook_correlation(form)}
