"""What the downloads share: the choice of originals, and buttons for what a package holds."""

from collections.abc import Callable, Sequence

import streamlit as st

from dscore.recipe import contents
from dscore.recipe.outgoing import Outgoing, Package
from dscore.recipe.recipe import Recipe
from dscore.recipe.removals import without_removed
from dscore.recipe.report import report_html
from dscore.ui.drawing import file_name, stamp_of
from dscore.ui.progress import showing_progress
from dscore.ui.text import literal
from dscore.ui.workspace import Workspace
from dscore.views.formats import counted
from dscore.views.view import Table

ORIGINALS = "Include the original rows and columns, and the preparation steps"


def has_steps(workspace: Workspace, recipes: Sequence[Recipe]) -> bool:
    """Whether including the originals would change anything."""
    return any(recipe.steps or (recipe.sources and workspace.work.steps) for recipe in recipes)


def show_changes(outgoing: Outgoing) -> None:
    for change in contents.changes(outgoing):
        st.warning(literal(change))


def download_report(outgoing: Outgoing, key: str) -> None:
    package = outgoing.package
    download_button("Download report", lambda: report_html(outgoing), package, "report.html", key)


def recipe_leaving(workspace: Workspace, recipe: Recipe, key: str) -> Recipe | None:
    """A result as it may be downloaded, if at all. Asks first if it holds removed data."""
    with showing_progress(f"{key}:leaving", lambda: st.session_state.update(cancelled=recipe)):
        leaving = without_removed(recipe, workspace.runner, workspace.prepared)
    label = "Include the removed rows and columns in these downloads"
    if leaving == recipe or st.checkbox(label, key=f"{key}:originals"):
        return recipe
    if leaving is None:
        st.caption("This result needs what your steps removed, so it does not download.")
        return None
    sizes = [
        f"{table.title}: {counted(len(table.rows), 'row')} and "
        f"{counted(table.rows.shape[1], 'column')}."
        for table in workspace.runner.view(leaving).tables
        if table.holds_raw_rows
    ]
    st.caption(literal(" ".join(["The downloads leave out what your steps removed.", *sizes])))
    return leaving


def tables_leaving(workspace: Workspace, recipe: Recipe, key: str) -> tuple[Sequence[Table], str]:
    """A result's tables for downloading, and their digest."""
    leaving = recipe_leaving(workspace, recipe, key)
    return (workspace.runner.view(leaving).tables, stamp_of(leaving)) if leaving else ((), "")


def download_button(
    label: str, content: Callable[[], str | bytes], package: Package, name: str, key: str = ""
) -> None:
    title, _, extension = name.partition(".")
    stamped = file_name(title, package_stamp(package), extension)
    icon = ":material/download:"
    st.download_button(label, content, stamped, key=key or name, on_click="ignore", icon=icon)


def package_stamp(package: Package) -> str:
    return stamp_of((package.recipes, package.text))
