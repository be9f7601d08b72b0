"""Forms that reopen the steps which the Columns editor adds."""

from typing import get_args

import streamlit as st

import dscore
from dscore.recipe.call import record
from dscore.table.inference.marks import Role
from dscore.ui.form import Form
from dscore.ui.steps.draft import Draft
from dscore.ui.text import literal


def set_role(form: Form) -> Draft:
    columns = _columns(form)
    role = form.choice("role", "Their role", get_args(Role))
    return record(dscore.set_role, columns=columns, role=role) if columns else None


def set_positive(form: Form) -> Draft:
    if not (columns := _columns(form)):
        return None
    positive = form.choice("positive", "Level that counts as a success", form.levels_of(columns[0]))
    return record(dscore.set_positive, columns=columns, positive=positive)


def set_scale(form: Form) -> Draft:
    columns = _columns(form)
    usual = "\n".join(map(str, form.saved("order", ())))
    typed = form.text("typed order", "Steps from the lowest, one on each line", usual, lines=5)
    order = [line.strip() for line in typed.splitlines() if line.strip()]
    return record(dscore.set_scale, columns=columns, order=order) if columns else None


def label_levels(form: Form) -> Draft:
    columns, labels = _columns(form), _retyped(form, "labels", "Label")
    ordered = form.flag("ordered", "The codes form a scale")
    options = {"columns": columns, "labels": labels, "ordered": ordered}
    return record(dscore.label_levels, **options) if columns else None


def label_columns(form: Form) -> Draft:
    labels, units = _retyped(form, "labels", "Label"), _retyped(form, "units", "Unit")
    return record(dscore.label_columns, labels=labels or None, units=units or None)


def _columns(form: Form) -> list[str]:
    return form.several("columns", "Columns", list(form.workspace.columns))


def _retyped(form: Form, option: str, word: str) -> dict[str, str]:
    """A box for each text in one of the step's dicts."""
    places, typed = st.columns(2), {}
    for place, (key, text) in enumerate((form.saved(option) or {}).items()):
        with places[place % 2]:
            typed[key] = form.text(f"{option} {place}", literal(f"{word} of {key}"), text)
    return typed
