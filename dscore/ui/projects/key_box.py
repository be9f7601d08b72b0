"""The way back to one's projects and links, for another browser or one that lost its key."""

import streamlit as st

from dscore.core.errors import InputError
from dscore.store.files import Store
from dscore.store.owners import Owner, hand_over, is_key, link_entries
from dscore.store.projects import projects_of
from dscore.store.working_copies import convert_working_copies
from dscore.ui.drawing import file_name, stamp_of
from dscore.ui.keeping import Keeper
from dscore.ui.owner import use_key
from dscore.ui.text import literal


@st.dialog("Your key", width="medium")
def key_box(keeper: Keeper) -> None:
    try:
        owner = keeper.known_owner()
        _show_key(owner)
        with st.form("saved key", border=False):
            typed = st.text_input("A key that you saved", type="password", autocomplete="off")
            st.caption("This browser's projects and links join that key's, so use only your own.")
            if st.form_submit_button("Use this key"):
                _switch(keeper, Owner("".join(typed.lower().split()), owner.on_own_computer))
    except InputError as error:
        st.error(literal(error))


def _show_key(owner: Owner) -> None:
    st.write(
        "Your projects and links belong to a key in this browser. Save it, to get them back in "
        "another browser or if this one clears its storage. Anyone with it can open or delete them."
    )
    if owner.on_own_computer:
        st.write("If it is lost, `dscore recover` in a terminal on this computer prints it.")
    with st.expander("Show my key"):
        st.code(owner.key, language=None, wrap_lines=True)
        name = file_name("dscore key", stamp_of(owner), "txt")
        st.download_button("Download key", lambda: owner.key, name, on_click="ignore")


def _switch(keeper: Keeper, saved: Owner) -> None:
    if not is_key(saved.key):
        raise InputError("A key has 64 letters and digits. Check that all of it was copied.")
    store = Store()
    convert_working_copies(store, saved)
    if not (projects_of(store, saved) or link_entries(store, saved)):
        raise InputError("This server keeps no projects or links for that key.")
    if any(opened.has_changes for opened in keeper.open_projects):
        raise InputError("This tab has work that is not stored. Download or delete it first.")
    hand_over(store, keeper.known_owner(), saved)
    keeper.owner = None
    use_key(saved.key)
    st.rerun()
