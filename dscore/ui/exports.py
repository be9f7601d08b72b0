"""Downloads: the report, the script and a result's tables. Each is made from a package."""

from collections.abc import Callable, Sequence

import streamlit as st

from dscore.recipe import contents
from dscore.recipe.outgoing import Outgoing
from dscore.recipe.recipe import Recipe
from dscore.recipe.removals import without_removed
from dscore.recipe.report import report_html
from dscore.recipe.script import script, script_with_data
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


def download_exports(workspace: Workspace, recipes: Sequence[Recipe]) -> None:
    buttons = st.container(horizontal=True)
    originals = has_steps(workspace, recipes) and st.checkbox(ORIGINALS, key="export:originals")
    if st.session_state.get("cancelled") == recipes and not st.button("Prepare the downloads"):
        return
    with showing_progress("export", lambda: st.session_state.update(cancelled=recipes)):
        outgoing = workspace.pack(recipes, "download", originals=originals, is_report=True)
    show_changes(outgoing)
    package = outgoing.package
    if not package.recipes:
        return
    with buttons:
        download_report(outgoing, "export:report")
        _button("Download script", lambda: script(package.recipes), outgoing, "analysis.py")
        if package.files:
            _button(
                "Download script with data",
                lambda: script_with_data(package.recipes, package.files),
                outgoing,
                "analysis.zip",
            )
    with st.expander("What these downloads hold", type="compact"):
        lines = [
            "The report: the results and your notes, with no rows beyond the points plotted.",
            "The script: the names and values chosen. With data, it also holds:",
            *contents.tables_held(package),
            *(contents.steps_held(package) or ["None of them holds a preparation step."]),
        ]
        st.text("\n".join(lines))


def download_report(outgoing: Outgoing, key: str) -> None:
    _button("Download report", lambda: report_html(outgoing), outgoing, "report.html", key)


def tables_leaving(workspace: Workspace, recipe: Recipe, key: str) -> tuple[Sequence[Table], str]:
    """A result's tables for downloading, and their digest. Asks first if they hold removed data."""
    runner = workspace.runner
    with showing_progress(f"{key}:leaving", lambda: st.session_state.update(cancelled=recipe)):
        leaving = without_removed(recipe, runner, workspace.prepared)
    label = "Include the removed rows and columns in these downloads"
    if leaving == recipe or st.checkbox(label, key=f"{key}:originals"):
        return runner.view(recipe).tables, stamp_of(recipe)
    if leaving is None:
        st.caption("This result needs what your steps removed, so its tables do not download.")
        return (), ""
    tables = runner.view(leaving).tables
    sizes = [
        f"{table.title}: {counted(len(table.rows), 'row')} and "
        f"{counted(table.rows.shape[1], 'column')}."
        for table in tables
        if table.holds_raw_rows
    ]
    st.caption(literal(" ".join(["The downloads leave out what your steps removed.", *sizes])))
    return tables, stamp_of(leaving)


def _button(
    label: str, content: Callable[[], str | bytes], outgoing: Outgoing, name: str, key: str = ""
) -> None:
    title, _, extension = name.partition(".")
    stamped = file_name(title, stamp_of(outgoing.package.recipes), extension)
    icon = ":material/download:"
    st.download_button(label, content, stamped, key=key or name, on_click="ignore", icon=icon)
