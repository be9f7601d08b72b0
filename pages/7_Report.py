from dataclasses import replace

import streamlit as st

from dscore.core.errors import InputError
from dscore.recipe.call import step_in_words
from dscore.recipe.recipe import distinct_sources, on_other_files, recipes_from_json
from dscore.ui.drawing import draw_view
from dscore.ui.exports import download_exports
from dscore.ui.page import Page, stamp_of
from dscore.ui.progress import showing_progress
from dscore.ui.shell import open_page
from dscore.ui.text import literal
from dscore.ui.workspace import Workspace


def show_pin(page: Page, index: int) -> None:
    pins = page.workspace.work.pins
    pin = pins[index]
    key = f"pin:{stamp_of(replace(pin, note=''))}"

    def move(to: int) -> None:
        pins.insert(to, pins.pop(index))

    def remove() -> None:
        del pins[index]
        page.workspace.drop_unused_files()

    def annotate() -> None:
        pins[index] = replace(pin, note=st.session_state[f"{key}:note"])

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
            view = page.workspace.runner.view(pin)
    except InputError as error:
        st.error(literal(error))
        return
    draw_view(view, key, stamp_of(pin))
    page.shown.append(pin)


def offer_recipe_file(workspace: Workspace) -> None:
    with st.expander("Run a saved recipe on this table"):
        file = st.file_uploader("Recipe file", type="json", max_upload_size=10)
        if file is None or not st.button("Add its results to the report"):
            return
        recipes = recipes_from_json(file.getvalue())
        loaded = workspace.loaded_sources[: len(distinct_sources(recipes))]
        for recipe in on_other_files(recipes, loaded):
            workspace.pin(recipe)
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
    if page.workspace.work.source:
        offer_recipe_file(page.workspace)
