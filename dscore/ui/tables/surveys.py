"""Rating items, a scale's reliability and score, and tick-all-that-apply questions."""

from typing import Any

import streamlit as st

from dscore.core.errors import InputError
from dscore.stats.tables.items import MOST_ITEMS, scale_score
from dscore.stats.tables.ratings import rating_items
from dscore.stats.tables.reliability import scale_reliability
from dscore.stats.tables.ticks import ticked_options
from dscore.table.inference.survey_items import likely_items, likely_ticks
from dscore.ui.form import Analysis, Form
from dscore.ui.page import NeededError, Page
from dscore.ui.pickers import columns_of, groupings
from dscore.ui.question_settings import more_options
from dscore.ui.tables.options import ask_rows
from dscore.ui.text import literal

SURVEYS: list[Analysis] = [rating_items, scale_reliability, ticked_options]

_BASES = {"answered": "Those who answered", "all": "All rows"}


def show_survey(page: Page) -> None:
    form = page.form
    controls, results = page.panels()
    with controls:
        function = form.analysis("Show", SURVEYS)
        options: dict[str, Any] = {"columns": _ask_columns(form, function is ticked_options)}
        options |= _ask_own_options(form, function, options["columns"])
        options |= ask_rows(page, [*options["columns"], options.get("by")])
        with more_options(function, options):
            options |= _ask_more(form, function, options["columns"])
    with results:
        if len(options["columns"]) < (2 if function is scale_reliability else 1):
            raise NeededError("Choose the columns that hold the answers.")
        result = page.show(function, options)
    if function is scale_reliability and result is not None:
        with controls:
            _offer_score(page, options)


def _ask_columns(form: Form, ticks: bool) -> list[str]:
    """Items and ticks are different columns, so each keeps its own choice."""
    workspace = form.workspace
    choices = columns_of(workspace, "ordered", "number", "yes_no", "category", "text")
    name = "tick columns" if ticks else "item columns"
    linked = form.restored(SURVEYS)
    if linked is not None and (linked is ticked_options) == ticks and form.saved("columns"):
        default = [each for each in form.saved("columns") if each in choices]
    else:
        default = workspace.derive(likely_ticks if ticks else likely_items)[:MOST_ITEMS]
    return form.several(name, "Columns" if ticks else "Items", choices, default)


def _ask_own_options(form: Form, function: Analysis, columns: list[str]) -> dict[str, Any]:
    if function is scale_reliability:
        note = "Items that are worded the other way round."
        return {
            "reverse": form.several("reverse", "Reversed", columns, placeholder="None", help=note)
        }
    groups = [name for name in groupings(form.workspace) if name not in columns]
    options: dict[str, Any] = {"by": form.optional("by", "Split by", groups)}
    if function is ticked_options:
        options["base"] = form.choice("base", "Shares of", _BASES)
    return options


def _ask_more(form: Form, function: Analysis, columns: list[str]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    if function is ticked_options:
        levels = list(dict.fromkeys(x for name in columns for x in form.levels_of(name)[:20]))
        options["positive"] = form.optional("positive", "Means ticked", levels, none="Automatic")
        options["separator"] = form.text("separator", "Split cells at") or None
        options["top"] = form.number("top", "Top options to list", 25, 1, MOST_ITEMS)
    else:
        options["lowest"] = form.optional_number("lowest", "Lowest possible answer", float)
        options["highest"] = form.optional_number("highest", "Highest possible answer", float)
    if function is rating_items:
        options["sort"] = form.flag("sort", "Sort the items", True)
    return options | {"confidence": form.confidence()}


def _offer_score(page: Page, scale: dict[str, Any]) -> None:
    workspace, form, count = page.workspace, page.form, len(scale["columns"])
    st.divider()
    options = {name: scale[name] for name in ("columns", "reverse", "lowest", "highest")}
    ways = {"mean": "Mean of the items", "sum": "Sum of the items"}
    options["statistic"] = form.choice("score statistic", "Score", ways)
    fewest = form.optional_number("fewest", "Fewest answers for a score", int, 1, count, "All")
    options["fewest"] = fewest
    for step in workspace.work.steps:
        same = step.function == "scale_score" and options.items() <= step.options.items()
        if same and step.options["name"] in workspace.columns:
            st.success(literal(f"Kept as '{step.options['name']}'. Every page can use it."))
            return
    name = form.text("score name", "Name of the score", "scale_score").strip()
    if st.button("Keep the score as a column", icon=":material/add:", width="stretch"):
        try:
            workspace.add_step(scale_score, name=name, **options)
        except InputError as error:
            st.error(literal(error))
        else:
            form.save("item columns", scale["columns"])
            st.rerun()
