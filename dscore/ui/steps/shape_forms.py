"""Forms for the steps that change what a row stands for."""

from typing import Any

import streamlit as st

import dscore
from dscore.recipe.call import record
from dscore.table.columns import listed
from dscore.table.inference.condition_names import (
    likely_keys,
    measurements,
    replicate_labels,
    series_of_columns,
)
from dscore.ui.form import Form
from dscore.ui.pickers import columns_of, groupings, measures
from dscore.ui.steps.draft import Draft
from dscore.ui.text import literal


def remove_duplicates(form: Form) -> Draft:
    names = list(form.workspace.columns)
    columns = form.several(
        "columns", "Rows are duplicates if they agree in", names, placeholder="All columns"
    )
    return record(dscore.remove_duplicates, columns=columns or None)


def wide_to_long(form: Form) -> Draft:
    names = list(form.workspace.columns)
    series, stem = series_of_columns(columns_of(form.workspace, "number"))
    columns = form.several(
        "columns", "Columns to stack", names, series, help="One for each day or condition."
    )
    left, right = st.columns(2)
    with left:
        label = stem if stem and columns == series and stem not in names else "condition"
        name = form.text("name", "Name for the column of labels", label).strip()
    with right:
        value = form.text("value", "Name for the column of values", "value").strip()
    options: dict[str, Any] = {"columns": columns, "name": name, "value": value}
    edited = form.saved("labels") or {}  # by column, from a step that is being edited
    labels = [edited[each] for each in columns] if edited.keys() >= set(columns) else None
    if labels := labels or replicate_labels(columns):
        conditions = literal(listed(list(dict.fromkeys(labels)), 4))
        if form.flag("replicates", f"These columns are replicates of {conditions}", True):
            options["labels"] = labels
            st.caption("Add the step Average replicates next, to get one value for each.")
    return record(dscore.wide_to_long, **options) if len(columns) > 1 else None


def long_to_wide(form: Form) -> Draft:
    workspace, names = form.workspace, list(form.workspace.columns)
    roles = {profile.role: name for name, profile in reversed(workspace.columns.items())}
    subject = roles.get("subject") or roles.get("id")
    left, middle, right = st.columns(3)
    with left:
        by = form.several("by", "One row for each", names, [subject] if subject else [])
    with middle:
        others = [name for name in names if name not in by]
        usual = roles.get("occasion") or next(
            (n for n in groupings(workspace) if n in others), None
        )
        name = form.choice("name", "One column for each", others, usual)
    with right:
        others = [other for other in others if other != name]
        first = [measure for measure in measures(workspace) if measure in others][:1]
        columns = form.several("columns", "Columns to spread", others, first)
    options = {"by": by, "name": name, "columns": columns}
    return record(dscore.long_to_wide, **options) if by and columns else None


def average_replicates(form: Form) -> Draft:
    workspace = form.workspace
    left, middle, right = st.columns([3, 3, 1])
    with left:
        by = form.several(
            "by",
            "One row for each",
            list(workspace.columns),
            workspace.derive(likely_keys),
            help="Rows that agree in all of these are replicates: say, the mouse and the day.",
        )
    with middle:
        offered = [name for name in columns_of(workspace, "number", "yes_no") if name not in by]
        columns = form.several(
            "columns", "Columns to average", offered, workspace.derive(measurements, by)
        )
    with right:
        statistic = form.choice("statistic", "Average", ["mean", "median", "sum"])
    options = {"by": by, "columns": columns, "statistic": statistic}
    return record(dscore.average_replicates, **options) if by and columns else None
