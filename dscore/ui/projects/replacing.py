"""Replace the data: next week's file under the same steps and pins."""

import streamlit as st

from dscore.core.errors import InputError
from dscore.store.replacing import Replacement, replacement
from dscore.ui.progress import showing_progress
from dscore.ui.text import literal
from dscore.ui.upload import uploader
from dscore.ui.workspace import Workspace

_OPEN = "replacing"  # in the session


def start_replacing() -> None:
    st.session_state[_OPEN] = True


def is_replacing(workspace: Workspace) -> bool:
    return workspace.work.source is not None and bool(st.session_state.get(_OPEN))


def show_replacing(workspace: Workspace, *, can_cancel: bool) -> None:
    """A file that fits goes in at once. Otherwise its misfits are named, and the user decides."""
    with st.container(border=True):
        st.subheader("Replace the data", anchor=False)
        st.caption("The steps, settings and pins stay, and run on the new file. Undo goes back.")
        uploader("The new file", "replacement", workspace.load_candidate)
        try:
            found = _tried(workspace)
            if found and (not found.misfits or _accepts(found)):
                workspace.replace_data(found.work)
                _close(workspace)
                st.rerun()
        except InputError as error:
            st.error(literal(f"This file cannot replace the data. {error}"))
        if can_cancel:
            st.button("Keep the present data", on_click=_close, args=(workspace,))


def _tried(workspace: Workspace) -> Replacement | None:
    if workspace.candidate is None:
        return None
    with showing_progress("replacing", lambda: _close(workspace)):
        return replacement(workspace.work, workspace.candidate, workspace.runner)


def _accepts(found: Replacement) -> bool:
    title = found.work.source.title if found.work.source else ""
    st.warning(literal(f"These no longer fit {title}. Nothing has changed yet."))
    for misfit in found.misfits:
        st.text(misfit)
    st.caption("A pinned result that does not fit stays in the report, and shows why.")
    return st.button("Replace anyway", type="primary")


def _close(workspace: Workspace) -> None:
    workspace.candidate = None
    workspace.drop_unused_files()
    st.session_state.pop(_OPEN, None)
