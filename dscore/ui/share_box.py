"""The Share dialog."""

from collections.abc import Sequence
from datetime import timedelta
from urllib.parse import urlsplit

import streamlit as st

from dscore.core.errors import InputError
from dscore.recipe.contents import steps_held, tables_held
from dscore.recipe.outgoing import Package
from dscore.recipe.recipe import Recipe
from dscore.ui.command_line import LOOPBACK
from dscore.ui.exports import ORIGINALS, download_report, has_steps, show_changes
from dscore.ui.links import publish, show_own_links
from dscore.ui.text import literal
from dscore.ui.workspace import Workspace
from dscore.views.formats import counted

_LIFETIMES = {"1 day": 1, "7 days": 7, "30 days": 30, "1 year": 365}


@st.dialog("Share", width="medium")
def share_box(workspace: Workspace, recipes: Sequence[Recipe], is_report: bool) -> None:
    try:
        if recipes:
            _new_link(workspace, recipes, is_report)
        else:
            st.info("There is no result on this page to share yet.")
        show_own_links()
    except InputError as error:
        st.error(literal(error))


def _new_link(workspace: Workspace, recipes: Sequence[Recipe], is_report: bool) -> None:
    visible = st.container(gap="xsmall")
    has_tables = any(recipe.sources for recipe in recipes)
    alone = has_tables and st.checkbox("Share the recipe alone, for the guest's own file")
    label = "Include the preparation steps" if alone else ORIGINALS
    originals = has_steps(workspace, recipes) and st.checkbox(label)
    choices = {"originals": originals, "is_report": is_report}
    outgoing = workspace.pack(recipes, "recipe" if alone else "link", **choices)
    with visible:
        show_changes(outgoing)
        if not outgoing.package.recipes:
            return
        _what_is_visible(outgoing.package)
    days = _LIFETIMES[st.selectbox("The link expires after", list(_LIFETIMES), index=2)]
    if _serves_this_computer_only():
        st.info("A link works on this computer only. To reach someone else, send the report.")
        download_report(workspace.pack(recipes, "download", **choices), key="share:report")
    if st.button("Create link", type="primary"):
        st.code(publish(outgoing.package, timedelta(days=days)), language=None, wrap_lines=True)


def _what_is_visible(package: Package) -> None:
    count = counted(len(package.recipes), "result")
    subject = f"{count} with your notes and text" if package.is_report else "this analysis"
    st.markdown(f"**Anyone with the link will see {subject}**, and the names and values chosen.")
    st.text("\n".join(["They can download:", *tables_held(package), *steps_held(package)]))
    if package.withholds_steps and package.has_data:
        st.caption("Rows and columns that the steps removed stay private, and so do the steps.")
    elif package.withholds_steps:
        st.warning("Without your steps, even the same file may give the guest other numbers.")


def _serves_this_computer_only() -> bool:
    """Behind a proxy, a server on loopback is still reached under a public name."""
    host = urlsplit(st.context.url or "").hostname
    return st.get_option("server.address") in LOOPBACK and host in LOOPBACK
