"""The frame around every page: navigation, the loaded file, uploading and errors."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from dscore.errors import InputError
from dscore.ui.form import Form
from dscore.ui.navigation import PAGES, link_to
from dscore.ui.page import Page
from dscore.ui.reading_options import show_reading
from dscore.ui.text import literal
from dscore.ui.upload import offer_data
from dscore.ui.workspace import Workspace, current_workspace
from dscore.views.formats import counted
from dscore.views.html import STYLE

_LAYOUT = """
[data-testid="stMainBlockContainer"] { padding-inline: 2.5rem; max-width: 1500px; }
@media (max-width: 640px) {
  [data-testid="stMainBlockContainer"] { padding-inline: 1rem; }
}
"""


@contextmanager
def open_page(name: str, *, needs_data: bool = True) -> Iterator[Page]:
    """With no table loaded, offer the upload, and run the block only if it can do without."""
    destination = PAGES[name]
    st.set_page_config(f"{destination.title} · dscore", "📊", "wide", 260)
    st.html(f"<style>{STYLE}{_LAYOUT}</style>")
    workspace = current_workspace()
    page = Page(workspace, Form(workspace, name))
    _sidebar(workspace)
    header = st.container(horizontal=True, vertical_alignment="center")
    with header.container(gap=None):
        st.title(destination.title, anchor=False)
        st.caption(destination.purpose)
    with st.container():
        _data_box(workspace, name)
    if needs_data and workspace.work.source is None:
        st.stop()
    try:
        yield page
    except InputError as error:
        (page.results or st).error(literal(error))


def _sidebar(workspace: Workspace) -> None:
    with st.sidebar:
        st.header("dscore", anchor=False)
        with st.container(gap="xxsmall"):
            for name in PAGES:
                link_to(name)
        with st.container(border=True, gap="xxsmall"):
            if workspace.work.source is None:
                st.caption("No table loaded")
            else:
                rows, columns = workspace.data.shape
                steps = len(workspace.work.steps)
                st.text(workspace.source.title)
                prepared = f", after {counted(steps, 'step')}" if steps else ""
                st.caption(f"{counted(rows, 'row')}, {counted(columns, 'column')}{prepared}")
        st.segmented_control(
            "Figures download as",
            ["PNG", "SVG"],
            default="PNG",
            required=True,
            key="image format",
            persist_state="session",
            help="Point at a figure and press its camera button.",
        )


def _data_box(workspace: Workspace, name: str) -> None:
    if workspace.refused:
        file_name, _, fault = workspace.refused
        st.error(literal(f"{file_name} could not be read. {fault}"))
    if workspace.work.source is None:
        offer_data(workspace)
        if workspace.refused:
            show_reading(workspace)
    elif name == "describe":
        with st.expander("Load another table"):
            offer_data(workspace)
