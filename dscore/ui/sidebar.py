"""The sidebar: the pages, the open project, and the visitor's other projects."""

import streamlit as st

from dscore.ui.keeping import Keeper
from dscore.ui.navigation import PAGES, link_to
from dscore.ui.projects.forgetting import forget_box
from dscore.ui.projects.key_box import key_box
from dscore.ui.projects.panel import show_open_project, show_projects


def show_sidebar(keeper: Keeper, *, has_table: bool) -> None:
    with st.sidebar:
        st.header("dscore", anchor=False)
        with st.container(gap="xsmall"):
            for name in PAGES:
                link_to(name)
        show_open_project(keeper, has_table=has_table)
        show_projects(keeper)
        with st.container(gap=None):
            if st.button("Your key", type="tertiary", icon=":material/key:"):
                key_box(keeper)
            if st.button("Forget my data", type="tertiary", icon=":material/delete:"):
                forget_box(keeper)
