"""Sending the target and the chosen features on to Tree/Forest."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from dscore.core.errors import InputError
from dscore.learn.selection.training_selection import chosen_without_test_rows
from dscore.table.columns import listed
from dscore.ui.drawing import stamp_of
from dscore.ui.navigation import go_to
from dscore.ui.page import Page
from dscore.ui.progress import showing_progress
from dscore.ui.text import literal
from dscore.ui.trees.options import saved_split


def offer_sending(
    page: Page, place: Any, analysis: Callable[..., Any], options: dict[str, Any]
) -> None:
    """A box in `place` that starts on what the result last shown chooses, test rows unseen."""
    form, split = page.form, saved_split(page.workspace, options["target"])
    shown = chosen = page.workspace.runner.result(page.shown[-1]).chosen
    if options.get("leave_out") is None:
        try:
            with showing_progress("selection:send", lambda: None):
                chosen = page.workspace.derive(chosen_without_test_rows, analysis, options, split)
        except InputError:  # too few rows to keep any for a test
            chosen = ()
    offered = [name for name in page.workspace.columns if name != options["target"]]
    # Each section keeps its edits, until it recommends something else.
    name, own = f"chosen by {analysis.__name__}", page.workspace.settings(form.page)
    if own.get(f"{name} for") != (stamp := stamp_of((options["target"], sorted(chosen)))):
        own |= {f"{name} for": stamp, name: list(chosen)}
    with place.container(border=True):
        features = form.several(
            name,
            f"Chosen features ({len(chosen):,} recommended)",
            offered,
            placeholder="None stood out",
            help="Chosen without the rows that will test the model, so that its score stays "
            "honest. Likely leaks and IDs are never among them.",
        )
        for verb, ours, theirs in (("no longer", shown, chosen), ("also", chosen, shown)):
            if differing := [each for each in ours if each not in theirs]:
                words = f"Without the model's test rows, {verb} chosen: {listed(differing, 4)}."
                st.caption(literal(words))
        if st.button("Send to Tree/Forest", type="primary", disabled=not features, width="stretch"):
            sent = {"target": options["target"], "task": options["task"], "features": features}
            sent |= {"selected_with": split, "sent": [options["target"], features]}
            page.workspace.settings("trees").update(sent)
            page.workspace.promised = []
            go_to("trees")
