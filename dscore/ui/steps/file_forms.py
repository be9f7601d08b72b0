"""Forms for the steps that bring in another file."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

import dscore
from dscore.recipe.call import Source, record
from dscore.recipe.catalog.steps import JOIN_WORDS
from dscore.table.columns import listed
from dscore.table.reading.second_file import options_like
from dscore.ui.form import Form
from dscore.ui.reading_options import show_reading_of
from dscore.ui.steps.draft import Draft
from dscore.ui.text import literal
from dscore.ui.upload import offer_attachment
from dscore.ui.workspace import current_workspace
from dscore.views.steps import key_words, size_words

_DUPLICATES = {"refuse": "Choose…", "first": "Take the first match", "all": "Repeat the row"}


def join_table(form: Form) -> Draft:
    workspace = form.workspace
    if (file := _other_file("The table to take columns from")) is None:
        return None
    other = workspace.runner.table(file)
    names, other_names = list(workspace.columns), list(other.columns)
    left, middle, right = st.columns(3)
    with left:
        likely = workspace.runner.remember(file, (), f"key {names}", lambda: _key(names, other))
        on = form.several("on", "Key columns here", names, likely)
    with middle:
        same = on if set(on) <= set(other_names) else []
        other_on = form.several("other_on", "Key columns there", other_names, same)
    with right:
        offered = [name for name in other_names if name not in other_on]
        columns = form.several("columns", "Columns to take", offered, placeholder="All columns")
    if not on or not other_on:
        return None
    options: dict[str, Any] = {"on": on, "other_on": None if other_on == on else other_on}
    match = workspace.runner.remember(
        workspace.source,
        [*workspace.work.steps, record(dscore.join_table, file, **options)],
        "keys",
        lambda: dscore.match_keys(workspace.data, other, **options),
    )
    (st.warning if match.unmatched or match.duplicated_keys else st.info)(literal(key_words(match)))
    left, right = st.columns(2)
    with left:
        options["how"] = form.choice("how", "Keep", JOIN_WORDS)
    if match.duplicated_keys:
        with right:
            options["duplicates"] = form.choice("duplicates", "Where keys repeat", _DUPLICATES)
    return record(dscore.join_table, file, columns=columns or None, **options)


def append_rows(form: Form) -> Draft:
    workspace = form.workspace
    if (file := _other_file("The table whose rows to add")) is None:
        return None
    if file.digest and not file.options:  # more of the same, so it is read as the first file was
        first = (
            workspace.runner.table(workspace.source),
            workspace.reading,
            workspace.source.options,
        )
        content = workspace.files[file.digest]
        if alike := options_like(content, *first):
            current_workspace().load_attachment(file.name, content, **alike)
            st.rerun()
    here, there = workspace.data.columns, workspace.runner.table(file).columns
    options: dict[str, Any] = {}
    if form.flag("labelled", "Add a column that says where each row came from"):
        left, middle, right = st.columns(3)
        with left:
            options["name"] = form.text("name", "Name of that column", "source").strip()
        with middle:
            own = form.text("first label", "Label for these rows", workspace.source.title)
        with right:
            new = form.text("second label", "Label for the new rows", file.title)
        options["labels"] = [own.strip(), new.strip()]
    for names, sentence in (
        (here.difference([*there, options.get("name")], sort=False), "The new rows lack"),
        (there.difference(here, sort=False), "The present rows lack"),
    ):
        if len(names):
            st.warning(literal(f"{sentence} {listed(list(names))}, and will be blank there."))
    return record(dscore.append_rows, file, **options)


def _other_file(label: str) -> Source | None:
    # While a step is edited, the form's workspace is a stand-in that ends before that step.
    workspace = current_workspace()
    file = offer_attachment(workspace, label)
    if file is not None:
        st.caption(literal(f"{file.title}: {size_words(workspace.runner.table(file))}."))
    if file is not None and file.digest:
        content = workspace.files[file.digest]
        show_reading_of(
            workspace, file, partial(workspace.load_attachment, file.name, content), "other"
        )
    return file


def _key(names: list[str], other: pd.DataFrame) -> list[str]:
    """A shared column that tells the other table's rows apart, or else all the shared ones."""
    shared = [name for name in other.columns if name in names][:6]
    return [name for name in shared if other[name].is_unique][:1] or shared
