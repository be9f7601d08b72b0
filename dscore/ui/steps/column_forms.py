"""Forms for the steps that change columns and their levels."""

from typing import Any

import streamlit as st

import dscore
from dscore.recipe.call import record
from dscore.recipe.catalog.steps import KIND_WORDS
from dscore.table.steps.recoding import spelling_key
from dscore.ui.comparing import usual_positive
from dscore.ui.form import Form
from dscore.ui.pickers import columns_of, groupings
from dscore.ui.steps.draft import Draft, suggested
from dscore.views.reading import DATE_ORDERS, DECIMALS


def change_kind(form: Form) -> Draft:
    left, middle, right = st.columns(3)
    with left:
        column = form.choice("column", "Column to change", list(form.workspace.columns))
    now = form.workspace.columns[column].kind
    with middle:
        usual = "text" if now == "category" else "category"
        others = {
            k: words for k, words in KIND_WORDS.items() if k != now or k == form.saved("kind")
        }
        kind = form.choice("kind", "Treat it as", others, usual)
        st.caption(f"It is now treated as {KIND_WORDS[now]}.")
    options: dict[str, Any] = {"column": column, "kind": kind}
    with right:
        if kind == "yes_no":
            likely = form.workspace.derive(usual_positive, column)
            options["yes"] = form.choice(
                "yes", "Level that means yes", form.levels_of(column), likely
            )
        if kind == "number":
            options["decimal"] = form.choice("decimal", "Decimal mark in it", DECIMALS)
        if kind == "date":
            options["date_order"] = form.choice("date_order", "Order of its dates", DATE_ORDERS)
        if kind in ("number", "date"):
            options["blank_failures"] = form.flag("blank_failures", "Leave other values blank")
    return record(dscore.change_kind, **options)


def merge_levels(form: Form) -> Draft:
    left, middle, right = st.columns(3)
    with left:
        column = _column_with_levels(form)
        levels = form.levels_of(column)
        has_variants = len(set(map(spelling_key, levels))) < len(levels)
        default = has_variants or form.saved("step") == "merge_spellings"
        if form.flag("spellings", "Merge those that differ only in case or spaces", default):
            return record(dscore.merge_spellings, column=column)
    with middle:
        chosen = form.several("levels", "Levels to merge", levels, help="Choose one to rename it.")
    with right:
        into = form.text("into", "Name of the merged level", " or ".join(map(str, chosen[:3])))
    options = {"column": column, "levels": chosen, "into": into}
    return record(dscore.merge_levels, **options) if chosen else None


def order_levels(form: Form) -> Draft:
    left, right = st.columns([1, 2])
    with left:
        column = _column_with_levels(form)
    with right:
        order = form.several("order", "Levels, in the order you want", form.levels_of(column))
        st.caption("Those you leave out follow. A difference is the first level minus the second.")
    return record(dscore.order_levels, column=column, order=order) if order else None


def remove_columns(form: Form) -> Draft:
    names = list(form.workspace.columns)
    left, right = st.columns([1, 2])
    with left:
        actions = {
            "remove_columns": "Remove these columns",
            "keep_columns": "Keep only these columns",
        }
        keep = form.choice("step", "Action", actions) == "keep_columns"
    with right:
        columns = form.several("columns", "Columns", names, suggested(form, names))
    step = dscore.keep_columns if keep else dscore.remove_columns
    return record(step, columns=columns) if columns else None


def rename_column(form: Form) -> Draft:
    left, right = st.columns(2)
    with left:
        column = form.choice("column", "Column to rename", list(form.workspace.columns))
    with right:
        name = form.text("name", "New name").strip()
    return record(dscore.rename_column, column=column, name=name) if name else None


def _column_with_levels(form: Form) -> str:
    others = columns_of(form.workspace, "category", "yes_no", "text", "id")
    names = list(dict.fromkeys([*groupings(form.workspace), *others]))
    return form.choice("column", "Column with levels", names)
