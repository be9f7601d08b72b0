"""The project file and the recipe file. Both hold the steps, which they need in order to rerun."""

from copy import deepcopy
from typing import Any

import streamlit as st

from dscore.recipe.recipe import recipes_to_json
from dscore.store.open_project import OpenProject
from dscore.store.project_file import EXTENSION, project_file
from dscore.table.columns import listed
from dscore.ui.drawing import file_name, stamp_of
from dscore.ui.text import literal
from dscore.views.formats import counted


def offer_own_copies(opened: OpenProject, place: str) -> None:
    # The files are made at the click, by when the project may have moved on.
    name, work = opened.project.name, deepcopy(opened.project.work)
    work.attachment = None
    stamp = stamp_of((name, work))
    names = list(dict.fromkeys(source.name for source in work.sources() if source.digest))
    originals = f"every row and column of {listed(names)} as uploaded, " if names else ""
    _offer(
        "Download project",
        f"It holds everything, including what the steps removed: {originals}"
        f"{counted(len(work.steps), 'step')}, the settings and "
        f"{counted(len(work.pins), 'pinned result')}. Upload it to open the project again.",
        data=lambda: project_file(name, work, opened.files),
        file_name=file_name(name, stamp, EXTENSION),
        key=f"{place}:project",
    )
    if work.pins:
        _offer(
            "Download recipe",
            "It reruns the report on another file. It holds no rows, but every step with the "
            "names and values that it quotes, the files' names, and your text.",
            data=lambda: recipes_to_json(work.pins, work.report),
            file_name=file_name("recipe", stamp, "json"),
            key=f"{place}:recipe",
        )


def _offer(label: str, contents: str, **download: Any) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(label, on_click="ignore", icon=":material/download:", **download)
        st.caption(literal(contents), width="stretch")
