"""The frame around every page: navigation, the loaded file, sharing, keeping and errors."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from dscore.core.errors import InputError
from dscore.recipe.catalog import ANALYSES, PAGE_OF
from dscore.ui.background import start_background_work
from dscore.ui.form import Form
from dscore.ui.guest import ask_for_files, follow_link
from dscore.ui.keeping import bring_back, current_keeper, start_afresh
from dscore.ui.navigation import PAGES
from dscore.ui.owner import ask_for_owner_key
from dscore.ui.page import NeededError, Page
from dscore.ui.reading_options import show_reading
from dscore.ui.share_box import share_box
from dscore.ui.sidebar import show_sidebar
from dscore.ui.text import literal
from dscore.ui.upload import offer_data
from dscore.ui.workspace import Workspace, current_workspace
from dscore.views.html import STYLE

_LAYOUT = """
[data-testid="stMainBlockContainer"] { padding-inline: 2.5rem; max-width: 1500px; }
@media (max-width: 640px) { [data-testid="stMainBlockContainer"] { padding-inline: 1rem; } }
[data-testid="stElementContainer"]:has(.ds-headline) { flex: 1 1 22rem; }
[data-testid="stCaptionContainer"] { opacity: 0.8; }
.st-key-owner-key { position: absolute; }
/* The grid's own export holds only the rows shown, and lets text become a formula. */
[data-testid="stDataFrame"] [data-testid="stElementToolbarButton"]:has([aria-label^="Download"]) {
  display: none;
}
"""


@contextmanager
def open_page(name: str, *, needs_data: bool = True) -> Iterator[Page]:
    """With no table loaded, offer the upload, and run the block only if it can do without."""
    destination = PAGES[name]
    st.set_page_config(f"{destination.title} · dscore", "📊", "wide", 260)
    st.html(f"<style>{STYLE}{_LAYOUT}</style>")
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            st.title(destination.title, anchor=False)
            st.caption(destination.purpose)
            ask_for_owner_key()
        sharing = st.button("Share", icon=":material/share:")
    with st.container():
        workspace = _arrive(name)
    keeper, page = current_keeper(), Page(workspace, Form(workspace, name))
    runs = not workspace.awaiting and (workspace.work.source is not None or not needs_data)
    try:
        if runs:
            with _guarded(page):
                yield page
        if sharing:
            share_box(workspace, page.shown, is_report=name == "report")
    finally:
        keeper.save(workspace)
        start_background_work()
    if not runs:
        st.stop()


def _arrive(name: str) -> Workspace:
    """Settle whose work this is (a link's, a stored copy or new), and offer data if it has none."""
    try:
        follow_link(name)
    except InputError as error:
        st.error(literal(error))
        st.button("Go to my own work", on_click=start_afresh)
        st.stop()
    workspace, keeper = current_workspace(), current_keeper()
    bring_back(keeper, workspace)
    keeper.save(workspace)
    show_sidebar(workspace, keeper)
    if workspace.refused:
        file_name, _, fault = workspace.refused
        st.error(literal(f"{file_name} could not be read. {fault}"))
    if workspace.awaiting:
        ask_for_files(workspace, workspace.awaiting)
    elif workspace.work.source is None:
        # A result that needs no table, from a link or in the report, stays on top.
        if not workspace.promised and not (name == "report" and workspace.work.pins):
            offer_data(workspace)
    elif name == "describe":
        with st.expander("Load another table"):
            offer_data(workspace)
    if workspace.refused and workspace.work.source is None:
        show_reading(workspace)
    return workspace


@contextmanager
def _guarded(page: Page) -> Iterator[None]:
    """Show bad input as a message, and never let another analysis stand in for a link's."""
    promised = {call.function for call in page.workspace.promised}
    promised = {function for function in promised if PAGE_OF[function] == page.form.page}
    slot = st.empty() if promised else st
    with slot.container():
        try:
            yield
        except NeededError as need:
            (page.results or st).info(literal(need))
        except InputError as error:
            (page.results or st).error(literal(error))
    for function in promised - {call.function for call in page.asked}:
        page.shown.clear()
        with slot.container():
            st.error(
                f"This link asks for {ANALYSES[function].title}, which this table cannot show."
            )
            st.button("Explore the table", on_click=page.workspace.promised.clear)
        break
