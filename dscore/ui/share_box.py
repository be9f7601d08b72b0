"""The Share dialog."""

from collections.abc import Sequence
from datetime import timedelta
from urllib.parse import urlsplit

import streamlit as st

from dscore.core.errors import InputError
from dscore.recipe.call import step_in_words
from dscore.recipe.recipe import Recipe
from dscore.recipe.sharing import package
from dscore.table.columns import listed
from dscore.ui.command_line import LOOPBACK
from dscore.ui.exports import download_report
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
    data = not (has_tables and st.checkbox("Share the recipe alone, for the guest's own file"))
    originals = any(recipe.steps for recipe in recipes) and st.checkbox(
        f"Include {'the original rows and columns, and ' if data else ''}the preparation steps"
    )
    with visible:
        _what_is_visible(workspace, recipes, is_report, data, originals)
    days = _LIFETIMES[st.selectbox("The link expires after", list(_LIFETIMES), index=2)]
    if _serves_this_computer_only():
        st.info("A link works on this computer only. To reach someone else, send the report.")
        download_report(workspace, recipes, key="share:report")
    if st.button("Create link", type="primary"):
        shared = package(
            recipes, workspace.runner, is_report=is_report, data=data, originals=originals
        )
        st.code(publish(shared, timedelta(days=days)), language=None, wrap_lines=True)


def _what_is_visible(
    workspace: Workspace, recipes: Sequence[Recipe], is_report: bool, data: bool, originals: bool
) -> None:
    subject = "these results with their notes" if is_report else "this analysis"
    st.markdown(f"**Anyone with the link will see {subject}**, and the names and values chosen.")
    for number, recipe in enumerate(recipes if is_report else recipes[:1], 1):
        lines = [f"{number}. {recipe.title}"] if is_report else []
        for source, steps in recipe.tables():
            if data:
                table = workspace.runner.table(source, () if originals else steps)
                size = f"{counted(len(table), 'row')} and {counted(table.shape[1], 'column')}"
                names = listed(list(table.columns), 30)
                lines.append(f"They can download all {size} of {source.title}: {names}.")
            if originals:
                lines += [f"Step: {step_in_words(step)}" for step in steps]
        st.text("\n".join(lines))
    if not data:
        st.caption("No rows are shared.")
    elif any(recipe.steps for recipe in recipes) and not originals:
        st.caption("Rows and columns that the steps removed stay private, and so do the steps.")


def _serves_this_computer_only() -> bool:
    """Behind a proxy, a server on loopback is still reached under a public name."""
    host = urlsplit(st.context.url or "").hostname
    return st.get_option("server.address") in LOOPBACK and host in LOOPBACK
