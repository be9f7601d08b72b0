from collections.abc import Callable
from dataclasses import replace
from operator import setitem

import streamlit as st

from dscore.core.errors import InputError
from dscore.recipe.call import step_in_words
from dscore.recipe.recipe import Recipe, distinct_sources, recipes_from_json
from dscore.recipe.second_steps import on_new_files
from dscore.ui.drawing import stamp_of
from dscore.ui.exports import download_exports
from dscore.ui.page import Page
from dscore.ui.progress import showing_progress
from dscore.ui.projects.own_copies import offer_own_copies
from dscore.ui.shell import open_page
from dscore.ui.text import literal
from dscore.ui.workspace import Workspace


def show_pin(page: Page, index: int) -> None:
    workspace, pins = page.workspace, page.workspace.work.pins
    pin = pins[index]
    key = f"pin:{index}:{stamp_of(replace(pin, note=''))}"

    def edit(action: str, change: Callable[[list[Recipe]], object]) -> None:
        """A note that was typed just before a click arrives with it, so start from the present."""
        edited = list(workspace.work.pins)
        if edited[index:] and replace(edited[index], note=pin.note) == pin:
            change(edited)
            workspace.change(action, pins=edited)

    def move(to: int) -> None:
        edit(f"Move {pin.title}", lambda edited: edited.insert(to, edited.pop(index)))

    def remove() -> None:
        edit(f"Remove {pin.title} from the report", lambda edited: edited.pop(index))

    def annotate() -> None:
        noted = replace(pin, note=st.session_state[f"{key}:note"])
        edit("Change a note", lambda edited: setitem(edited, index, noted))

    # Undo, or another tab, may have changed the note.
    if st.session_state.get(f"{key}:note", pin.note) != pin.note:
        st.session_state[f"{key}:note"] = pin.note
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(f"{index + 1}. {literal(pin.title)}", anchor=False)
        st.button("Up", f"{key}:up", on_click=move, args=(index - 1,), disabled=index == 0)
        last = index == len(pins) - 1
        st.button("Down", f"{key}:down", on_click=move, args=(index + 1,), disabled=last)
        st.button("Remove", f"{key}:remove", on_click=remove)
    for source, steps in pin.tables():
        st.caption(literal("; ".join([source.title, *map(step_in_words, steps)])))
    st.text_area("Your note", pin.note, 68, 5_000, f"{key}:note", on_change=annotate)
    if st.session_state.get("cancelled") == pin and not st.button("Run", f"{key}:run"):
        return
    try:
        with showing_progress(key, lambda: st.session_state.update(cancelled=pin)):
            page.workspace.runner.view(pin)
    except InputError as error:
        st.error(literal(error))
        return
    page.draw(pin, key)
    page.shown.append(pin)


def offer_recipe_file(workspace: Workspace) -> None:
    with st.expander("Run a saved recipe on this table"):
        file = st.file_uploader("Recipe file", type="json", max_upload_size=10)
        if file is None or not st.button("Add its results to the report"):
            return
        recipes = recipes_from_json(file.getvalue())
        loaded = workspace.loaded_sources[: len(distinct_sources(recipes, of_steps=False))]
        workspace.pin(*on_new_files(workspace.runner, recipes, loaded))
        st.rerun()


with open_page("report", needs_data=False) as page:
    exports = st.container()
    if not page.workspace.work.pins:
        st.info('Nothing is pinned yet. Press "Pin to report" under any result.')
    for position in range(len(page.workspace.work.pins)):
        with st.container(border=True):
            show_pin(page, position)
    if page.shown:
        with exports:
            download_exports(page.workspace, page.shown)
    if not page.workspace.work.is_blank:
        with st.container(border=True):
            st.markdown("**Your own copies**")
            offer_own_copies(page.workspace.opened, "report")
    if page.workspace.work.source:
        offer_recipe_file(page.workspace)
