"""Sending the target and the chosen features on to Tree/Forest."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from dscore.core.errors import InputError
from dscore.learn.selection.training_selection import chosen_without_test_rows
from dscore.ui.drawing import stamp_of
from dscore.ui.navigation import go_to
from dscore.ui.page import Page
from dscore.ui.progress import showing_progress
from dscore.ui.trees.options import saved_split


def offer_sending(
    page: Page, place: Any, analysis: Callable[..., Any], options: dict[str, Any]
) -> None:
    """A box in `place` that starts on what the result last shown chooses, test rows unseen."""
    split = saved_split(page.workspace, options["target"])
    try:
        with showing_progress("selection:send", lambda: None):
            chosen = page.workspace.derive(chosen_without_test_rows, analysis, options, split)
    except InputError:  # too few rows to keep any for a test
        chosen = ()
    offered = [name for name in page.workspace.columns if name != options["target"]]
    with place.container(border=True):
        features = st.multiselect(
            f"Chosen features ({len(chosen):,} recommended)",
            offered,
            chosen,
            key=f"selection:send:{stamp_of((page.shown[-1], chosen))}",
            placeholder="None stood out",
            help="Chosen in the same way, but without the rows that will test the model, so that "
            "its score stays honest. Likely leaks and IDs are never among them.",
        )
        if st.button("Send to Tree/Forest", type="primary", disabled=not features, width="stretch"):
            sent = {"target": options["target"], "task": options["task"], "features": features}
            sent |= {"selected_with": split, "sent": [options["target"], features]}
            page.workspace.settings("trees").update(sent)
            page.workspace.promised = []
            go_to("trees")
