"""Opening a share link."""

from dataclasses import replace

import streamlit as st

from dscore.core.errors import InputError
from dscore.recipe.catalog import PAGE_OF
from dscore.recipe.recipe import distinct_sources, on_other_files, to_json
from dscore.recipe.sharing import Shared
from dscore.store.files import Store
from dscore.store.links import open_link
from dscore.ui.keeping import Keeper, current_keeper, start_afresh
from dscore.ui.navigation import go_to
from dscore.ui.progress import showing_progress
from dscore.ui.text import literal
from dscore.ui.upload import offer_data, offer_second_file
from dscore.ui.workspace import Workspace, current_workspace


def follow_link(page: str) -> None:
    """Open the link in the address, once. Raises InputError if it cannot be shown as sent."""
    link_id = st.query_params.get("link")
    if link_id is None:
        return
    if link_id != st.session_state.get("opened link"):
        shared = open_link(Store(), link_id)
        workspace = Workspace()
        if shared.has_data:
            _set_up(workspace, shared)
        else:
            workspace.awaiting = shared
        st.session_state.update(
            {
                "workspace": workspace,
                "keeper": Keeper("guest", paused=True),
                "opened link": link_id,
                "as shared": _choices(workspace),
            }
        )
        if page_of(shared) != page:
            go_to(page_of(shared))
    workspace = current_workspace()
    # From the first change on, the address no longer stands for what is on the screen.
    if not workspace.awaiting and _choices(workspace) != st.session_state["as shared"]:
        current_keeper().paused = False
        st.query_params.from_dict({"copy": "guest"})


def ask_for_files(workspace: Workspace, shared: Shared) -> None:
    """A link without data runs on the guest's own file, once that file has all that it needs."""
    needed = len(distinct_sources(shared.recipes))
    st.info("This link holds an analysis without its data. Load your own file to run it.")
    if needed:
        offer_data(workspace)
    if needed > 1 and workspace.work.source:
        offer_second_file(workspace, "The second file")
    loaded = workspace.loaded_sources
    if len(loaded) < min(needed, 2):
        return
    try:
        recipes = on_other_files(shared.recipes, loaded[:needed])
        with showing_progress("link", start_afresh):
            for recipe in recipes:
                workspace.runner.result(recipe)
    except InputError as error:
        st.error(literal(f"The shared analysis cannot run on this file. {error}"))
        return
    workspace.awaiting = None
    _set_up(workspace, replace(shared, recipes=recipes))
    go_to(page_of(shared))


def page_of(shared: Shared) -> str:
    return "report" if shared.is_report else PAGE_OF[shared.recipes[0].call.function]


def _set_up(workspace: Workspace, shared: Shared) -> None:
    workspace.add_files(shared.files)
    for recipe in shared.recipes:
        for source, steps in recipe.tables():
            workspace.runner.table(source, steps)
    if not shared.is_report:
        workspace.restore(shared.recipes)
        return
    for recipe in shared.recipes:
        workspace.pin(recipe)
        if recipe.sources:
            workspace.work.source, workspace.work.steps = recipe.tables()[0]


def _choices(workspace: Workspace) -> bytes:
    """The work, less what merely looking at a page writes into it."""
    settings = {page: chosen for page, chosen in workspace.work.settings.items() if chosen}
    return to_json(replace(workspace.work, settings=settings, journal={}))
