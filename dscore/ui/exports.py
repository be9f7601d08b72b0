"""Download buttons for recipes: the report, the script and the recipe file."""

from collections.abc import Callable, Sequence

import streamlit as st

from dscore.recipe.recipe import Recipe, digests_in, recipes_to_json
from dscore.recipe.report import report_html
from dscore.recipe.runner import Runner
from dscore.recipe.script import script, script_with_data
from dscore.ui.drawing import file_name
from dscore.ui.page import stamp_of
from dscore.ui.workspace import CACHE, Workspace


def download_report(workspace: Workspace, recipes: Sequence[Recipe], key: str) -> None:
    # The file is made at the click, by when the workspace may have moved on.
    fixed, runner = tuple(recipes), Runner(dict(workspace.files), CACHE)
    _button("Download report", lambda: report_html(fixed, runner), fixed, "report", "html", key)


def download_exports(workspace: Workspace, recipes: Sequence[Recipe]) -> None:
    fixed, files = tuple(recipes), dict(workspace.files)
    with st.container(horizontal=True):
        download_report(workspace, fixed, "export:report")
        _button("Download script", lambda: script(fixed), fixed, "analysis", "py", "export:script")
        if digests_in(fixed):
            label = "Download script with data"
            _button(label, lambda: script_with_data(fixed, files), fixed, "analysis", "zip", "zip")
        _button("Download recipe", lambda: recipes_to_json(fixed), fixed, "recipe", "json", "json")


def _button(
    label: str,
    content: Callable[[], str | bytes],
    recipes: Sequence[Recipe],
    title: str,
    extension: str,
    key: str,
) -> None:
    name = file_name(title, stamp_of(recipes), extension)
    st.download_button(label, content, name, key=key, on_click="ignore", icon=":material/download:")
