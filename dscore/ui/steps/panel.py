"""The steps so far, and the one being added, with a preview of what it would do."""

from typing import Any

import pandas as pd
import streamlit as st

import dscore
from dscore.core.errors import InputError
from dscore.recipe.call import record, step_in_words
from dscore.ui.drawing import download_csv, draw_grid
from dscore.ui.form import Form
from dscore.ui.page import stamp_of
from dscore.ui.steps import column_forms, formula_forms, shape_forms
from dscore.ui.steps.draft import Step, StepForm
from dscore.ui.text import literal
from dscore.ui.workspace import Workspace, current_workspace
from dscore.views.formats import counted
from dscore.views.view import Table

_FORMS: dict[str, tuple[StepForm, list[Step]]] = {
    "Filter rows": (formula_forms.filter_rows, [dscore.filter_rows]),
    "Compute a column": (formula_forms.compute_column, [dscore.compute_column]),
    "Change a kind": (column_forms.change_kind, [dscore.change_kind]),
    "Missing codes": (column_forms.set_missing, [dscore.set_missing]),
    "Merge levels": (column_forms.merge_levels, [dscore.merge_levels, dscore.merge_spellings]),
    "Order levels": (column_forms.order_levels, [dscore.order_levels]),
    "Keep or remove columns": (
        column_forms.choose_columns,
        [dscore.remove_columns, dscore.keep_columns],
    ),
    "Rename a column": (column_forms.rename_column, [dscore.rename_column]),
    "Remove duplicates": (shape_forms.remove_duplicates, [dscore.remove_duplicates]),
    "Wide to long": (shape_forms.wide_to_long, [dscore.wide_to_long]),
    "Average replicates": (shape_forms.average_replicates, [dscore.average_replicates]),
}
_OPEN = "open step"  # in the session: the title of the form that is open
_ADDED = "step added"  # in the session: the form should close on the next run
_DRAFT = "draft step"  # in the workspace's settings: what has been filled in
_PREVIEW_ROWS = 5


def show_preparation(workspace: Workspace) -> None:
    if workspace.work.source is None:
        return
    with st.container(border=True, key="preparation"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("**Prepare the table**", width="stretch")
            stamp = stamp_of((workspace.source, workspace.work.steps))
            download_csv(workspace.data, "Prepared table", stamp, "download prepared")
        _list_steps(workspace)
        # The browser deselects a pill only if its value is set before the widget is drawn.
        if st.session_state.pop(_ADDED, False):
            st.session_state[_OPEN] = None
        title = st.pills(
            "Add a step. Every page then sees the prepared table.",
            list(_FORMS),
            key=_OPEN,
            on_change=_start_draft,
            args=(workspace,),
            wrap=True,
        )
        if title is not None:
            _fill_in(workspace, _FORMS[title][0])


def open_step(step: Step, column: str | None = None) -> None:
    """A button's callback: open the form for `step`, on `column` if it takes one."""
    st.session_state[_OPEN] = next(title for title, (_, makes) in _FORMS.items() if step in makes)
    _start_draft(current_workspace(), column=column, step=step.__name__)


def _start_draft(workspace: Workspace, **choices: Any) -> None:
    workspace.work.settings[_DRAFT] = choices


def _list_steps(workspace: Workspace) -> None:
    done = workspace.work.steps
    for index, step in enumerate(done):
        table = workspace.runner.table(workspace.source, done[: index + 1])
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"{index + 1}. {step_in_words(step)}", width="stretch")
            st.caption(_size(table), width="content")
            remove = st.button(
                "Remove", key=f"remove step {index}", type="tertiary", icon=":material/close:"
            )
        if remove:
            try:
                workspace.set_steps(done[:index] + done[index + 1 :])
            except InputError as error:
                st.error(literal(f"A later step needs this one, so remove that first. {error}"))
            else:
                st.rerun()


def _fill_in(workspace: Workspace, fill: StepForm) -> None:
    calls = None
    try:
        if draft := fill(Form(workspace, _DRAFT)):
            attempt = (*workspace.work.steps, record(draft[0], **draft[1]))
            _preview(workspace.data, workspace.runner.table(workspace.source, attempt), draft[1])
            calls = attempt
    except InputError as error:
        st.error(literal(error))
    # Never disabled: a click straight after typing must count, and arrives with the typed text.
    if st.button("Add step", type="primary"):
        if calls is None:
            st.caption("Complete the step first.")
            return
        workspace.set_steps(calls)
        _start_draft(workspace)
        st.session_state[_ADDED] = True
        st.rerun()


def _preview(before: pd.DataFrame, after: pd.DataFrame, options: dict[str, Any]) -> None:
    lost = len(before) - len(after)
    change = f" ({counted(abs(lost), 'row')} {'fewer' if lost > 0 else 'more'})" if lost else ""
    st.caption(f"This would give {_size(after)}{change}:")
    named = [options.get(option) for option in ("column", "name", "value")]
    first = [name for name in dict.fromkeys(named) if name in after.columns and not lost]
    head = after.head(_PREVIEW_ROWS)
    draw_grid(Table("", head[[*first, *head.columns.drop(first)]]), rounded=False)


def _size(table: pd.DataFrame) -> str:
    return f"{counted(len(table), 'row')}, {counted(table.shape[1], 'column')}"
