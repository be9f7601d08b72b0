"""Sending the target and the chosen features on to Tree/Forest."""

from typing import Any

import streamlit as st

from dscore.ui.navigation import go_to
from dscore.ui.page import Page, stamp_of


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
