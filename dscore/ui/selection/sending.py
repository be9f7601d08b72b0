"""Picking the target, and sending it on with the chosen features."""

from typing import Any

import streamlit as st

from dscore.errors import InputError
from dscore.learn.target import guess_target, possible_targets
from dscore.ui.form import Form
from dscore.ui.navigation import go_to
from dscore.ui.page import Page, stamp_of

_TASKS = {"auto": "What it looks like", "classes": "Classes", "numeric": "A number"}


def pick_target(form: Form) -> str:
    columns = form.workspace.columns
    if not possible_targets(columns):
        raise InputError("This needs a target: a column of numbers or categories that varies.")
    return form.choice("target", "Target", possible_targets(columns), guess_target(columns))


def pick_task(form: Form, target: str) -> str:
    if form.workspace.columns[target].kind not in ("number", "yes_no"):
        return "auto"
    return form.choice("task", "Treat the target as", _TASKS)


def offer_sending(page: Page, place: Any, options: dict[str, Any], chosen: tuple[str, ...]) -> None:
    """A box in `place` that starts on the `chosen` features of the result last shown."""
    offered = [name for name in page.workspace.columns if name != options["target"]]
    with place.container(border=True):
        features = st.multiselect(
            f"Chosen features ({len(chosen):,} recommended)",
            offered,
            chosen,
            key=f"selection:send:{stamp_of(page.shown[-1])}",
            placeholder="None stood out",
            help="What this result recommends. Likely leaks and IDs are never among them.",
        )
        if st.button("Send to Tree/Forest", type="primary", disabled=not features, width="stretch"):
            sent = {"target": options["target"], "task": options["task"], "features": features}
            page.workspace.settings("trees").update(sent)
            page.workspace.promised = []
            go_to("trees")
