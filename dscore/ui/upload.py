"""Getting a table in: a file, pasted text or a sample."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from dscore.core.errors import InputError
from dscore.core.limits import limit
from dscore.recipe.call import step_in_words
from dscore.recipe.second_steps import second_steps
from dscore.table.samples import SAMPLES
from dscore.ui.progress import showing_progress
from dscore.ui.text import literal
from dscore.ui.workspace import Workspace
from dscore.views.formats import counted

_FORMATS = "CSV, TSV, text, Excel, Parquet or gzipped CSV"
_KEPT = (
    "Your data stays private to this browser. The server deletes its copy a day after you last "
    'use it, or at once with "Forget my data".'
)


def offer_data(workspace: Workspace) -> None:
    _uploader(f"Upload a table: {_FORMATS}", "first", workspace.load_file)
    st.caption(_KEPT)
    with st.expander("Paste from a spreadsheet"), st.form("paste", border=False):
        pasted = st.text_area("Cells, with the header row")
        if st.form_submit_button("Use these cells"):
            workspace.load_file("pasted.txt", pasted.encode())
            st.rerun()
    st.markdown("**Or try a sample**")
    with st.container(horizontal=True):
        for name, sample in SAMPLES.items():
            with st.container(width=200, gap="xxsmall"):
                if st.button(sample.title, width="stretch"):
                    workspace.load_sample(name)
                    st.rerun()
                st.caption(sample.about)


def offer_second_file(
    workspace: Workspace, label: str, *, scoring: bool = True
) -> pd.DataFrame | None:
    """For analyses of two tables. Returns the second one as prepared, once it is loaded."""
    try:
        _uploader(label, "second", workspace.load_second)
    except InputError as error:
        st.error(literal(error))
    second = workspace.work.second
    if second is None:
        return None
    runner, steps = workspace.runner, workspace.work.steps
    fitting = second_steps(runner, second, steps, scoring=scoring)
    table = runner.table(second, tuple(fitting.values()))
    read, prepared = len(runner.table(second)), len(table)
    change = "" if prepared == read else f", which the steps turn into {prepared:,}"
    st.caption(literal(f"Second table: {second.title}, {counted(read, 'row')}{change}"))
    for position, step in enumerate(steps):
        verdict = "Also applied to it" if position in fitting else "Not applied to it"
        st.caption(f"{verdict}: {literal(step_in_words(fitting.get(position, step)))}")
    return table


def _uploader(label: str, place: str, load: Callable[[str, bytes], None]) -> None:
    # A new key after each file empties the box.
    uploads = st.session_state.get("uploads", 0)
    file = st.file_uploader(
        label, key=f"upload:{place}:{uploads}", max_upload_size=limit("file_mb")
    )
    if file is not None:
        empty_the_box = partial(st.session_state.update, uploads=uploads + 1)
        with st.spinner("Reading the file…"), showing_progress(f"upload:{place}", empty_the_box):
            load(file.name, file.getvalue())
        empty_the_box()
        st.rerun()
