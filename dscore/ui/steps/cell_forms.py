"""Forms for the steps that write into cells."""

import re
from typing import Any

import pandas as pd
import streamlit as st

import dscore
from dscore.recipe.call import record
from dscore.recipe.catalog.steps import FILL_WORDS
from dscore.table.columns import listed
from dscore.table.reading.numbers import parse_number
from dscore.table.steps.cells import cell_text, find_row
from dscore.ui.form import Form
from dscore.ui.pickers import columns_of
from dscore.ui.steps.draft import Draft, groups_and_order, suggested
from dscore.ui.text import literal


def set_missing(form: Form) -> Draft:
    names = list(form.workspace.columns)
    left, right = st.columns(2)
    with left:
        codes = typed_codes(
            form.text(
                "typed codes",
                "Values that mean missing",
                help="Such as: -99, 999, refused. If one holds a comma, use semicolons instead.",
            )
        )
        if codes:
            st.caption(literal(f"Looking for {listed(codes)}."))
    with right:
        columns = form.several(
            "columns", "In columns", names, suggested(form, names), placeholder="All columns"
        )
    return record(dscore.set_missing, columns=columns or names, codes=codes) if codes else None


def typed_codes(typed: str) -> list[str]:
    """Semicolons part the codes if there are any, and else commas. Spaces part numbers."""
    codes = []
    for part in map(str.strip, typed.split(";" if ";" in typed else ",")):
        are_numbers = re.fullmatch(r"(-?[\d.]+\s+)+-?[\d.]+", part)
        codes += part.split() if are_numbers else [part]
        if "," in part and (number := parse_number(part)) is not None:  # a decimal comma
            codes.append(str(number))
    return [code for code in dict.fromkeys(codes) if code]


def fill_blanks(form: Form) -> Draft:
    profiles = form.workspace.columns
    names = sorted(profiles, key=lambda name: not profiles[name].missing)
    left, middle, right = st.columns([2, 1, 1])
    with left:
        columns = form.several("columns", "Columns to fill", names, suggested(form, names))
    with middle:
        method = form.choice("method", "Fill with", FILL_WORDS)
    options: dict[str, Any] = {"columns": columns, "method": method}
    if method == "value":
        with right:
            options["value"] = form.text("value", "Value to fill with").strip()
    else:
        options |= groups_and_order(form, with_order=method in ("previous", "next"))
        st.caption(
            "Analyses take a filled cell for a measured one, so intervals come out too narrow."
        )
    is_complete = columns and options.get("value") != ""
    return record(dscore.fill_blanks, **options) if is_complete else None


def correct_cell(form: Form) -> Draft:
    workspace, names = form.workspace, list(form.workspace.columns)
    ids = workspace.derive(_unique_among, columns_of(workspace, "id"))
    cells = st.columns(4)
    with cells[0]:
        key = form.optional("key", "Find the row by", names, next(iter(ids), None), "its number")
    with cells[1]:
        if key is None:
            row: str | int = form.number("row", "Row number", 1, 1)
        else:
            row = form.text("row", literal(f"Row whose {key} is")).strip()
    with cells[2]:
        usual = next((name for name in names if name != key), None)
        column = form.choice("column", "Column to correct", names, usual)
    if row == "":
        return None
    was = cell_text(workspace.data, column, find_row(workspace.data, row, key))
    with cells[3]:
        value = form.text("value", "Right value", was, help="Leave it empty for a blank.").strip()
        st.caption(literal(f"It now holds '{was:.80}'." if was else "It is now blank."))
    options = {"column": column, "row": row, "value": value or None, "key": key, "was": was}
    return record(dscore.correct_cell, **options)


def _unique_among(data: pd.DataFrame, names: list[str]) -> list[str]:
    return [name for name in names[:3] if data[name].is_unique]
