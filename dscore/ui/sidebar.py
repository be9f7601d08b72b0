"""The sidebar: the pages, the loaded table and what is kept of it."""

import streamlit as st

from dscore.ui.keeping import Keeper, start_afresh
from dscore.ui.navigation import PAGES, link_to
from dscore.ui.share_box import forget_box
from dscore.ui.text import literal
from dscore.ui.workspace import Workspace
from dscore.views.formats import counted


def show_sidebar(workspace: Workspace, keeper: Keeper) -> None:
    with st.sidebar:
        st.header("dscore", anchor=False)
        with st.container(gap="xsmall"):
            for name in PAGES:
                link_to(name)
        with st.container(border=True, gap="xxsmall"):
            _loaded_table(workspace)
        if keeper.slot == "guest":
            st.caption("Opened from a link. Your changes leave the original as it is.")
            st.button("Go to my own work", on_click=start_afresh, width="stretch")
        if keeper.trouble:
            st.warning(literal(keeper.trouble))
        st.segmented_control(
            "Figures download as",
            ["PNG", "SVG"],
            default="PNG",
            required=True,
            key="image format",
            persist_state="session",
            help="Point at a figure and press its camera button.",
        )
        forgetting = st.button("Forget my data", type="tertiary", icon=":material/delete:")
    if forgetting:
        forget_box(workspace)


def _loaded_table(workspace: Workspace) -> None:
    work = workspace.work
    if work.source is None:
        st.caption("No table loaded")
        return
    rows, columns = workspace.data.shape
    prepared = f", after {counted(len(work.steps), 'step')}" if work.steps else ""
    st.text(work.source.title)
    st.caption(f"{counted(rows, 'row')}, {counted(columns, 'column')}{prepared}")
    if work.pins:
        st.caption(f"{counted(len(work.pins), 'result')} pinned")
