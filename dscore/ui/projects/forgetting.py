"""The dialogs that delete: one project, or all of a visitor's data. Each names what goes."""

import streamlit as st

from dscore.core.errors import InputError
from dscore.store.files import Store
from dscore.store.links import links_of
from dscore.store.open_project import OpenProject
from dscore.store.projects import ProjectSummary
from dscore.ui.deleting import delete_project, forget_everything, revoke
from dscore.ui.keeping import Keeper
from dscore.ui.text import literal
from dscore.views.formats import counted

_WHAT_GOES = "table, steps, settings and pinned results"


@st.dialog("Delete the project")
def delete_box(keeper: Keeper, summary: ProjectSummary) -> None:
    st.write(f"This deletes its {_WHAT_GOES} from the server, and cannot be undone:")
    st.text(summary.name)
    st.caption("Links that you made from it stay open until you revoke them, under Share.")
    try:
        if st.button("Delete now", type="primary"):
            delete_project(keeper.known_owner(), summary.id)
            _carry_on(keeper)
    except InputError as error:
        st.error(literal(f"The project could not be deleted. {error}"))


@st.dialog("Forget my data")
def forget_box(keeper: Keeper) -> None:
    try:
        _offer_to_forget(keeper)
    except InputError as error:
        st.error(literal(f"Your data could not all be deleted. {error}"))


def _offer_to_forget(keeper: Keeper) -> None:
    owner, opened, projects = keeper.known_owner(), keeper.workspace.opened, keeper.projects()
    named = st.container(gap="xsmall")
    # A guest who wants rid of what they were sent seldom means their own work too.
    others = [summary for summary in projects if summary.id != opened.id]
    everything = not (opened.link and others) or st.checkbox(
        f"Also delete my {counted(len(others), 'other project')}"
    )
    going = [summary.name for summary in projects] if everything else [opened.project.name]
    if going:
        named.write(f"This deletes the {_WHAT_GOES} of {counted(len(going), 'project')}:")
        named.text("\n".join(going))
    else:
        named.write("The server keeps no project of yours. This clears what your tabs show.")
    links = links_of(Store(), owner)
    label = f"Also revoke my {counted(len(links), 'link')}, and the data in them"
    revoking = bool(links) and st.checkbox(label)
    if st.button("Delete now", type="primary"):
        if revoking:
            revoke(owner)
        if everything:
            forget_everything(owner)
        else:
            delete_project(owner, opened.id)
        _carry_on(keeper)


def _carry_on(keeper: Keeper) -> None:
    if keeper.workspace.opened.deleted:
        keeper.show(OpenProject())
    st.rerun()
