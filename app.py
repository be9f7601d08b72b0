import streamlit as st

import dscore
from dscore.ui.charts.closer_look import show_linked_look
from dscore.ui.describe.attention import show_attention
from dscore.ui.describe.columns_editor import show_columns_editor
from dscore.ui.drawing import draw_grid
from dscore.ui.navigation import link_to
from dscore.ui.pickers import groupings
from dscore.ui.reading_options import show_reading
from dscore.ui.serial_correlation import allow_for_time
from dscore.ui.shell import open_page
from dscore.ui.steps import show_preparation
from dscore.views.view import Table

PREVIEW_ROWS = 100

with open_page("describe") as page:
    workspace, form = page.workspace, page.form
    show_reading(workspace)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(width=280):
            by = form.optional("by", "Split by", groupings(workspace))
        with st.popover("More options"):
            confidence, serial = form.confidence(), allow_for_time(form)
    summary = page.show(dscore.describe, {"by": by, "confidence": confidence, "serial": serial})

    left, right = st.columns([2, 3], gap="medium")
    with left:
        if summary:
            show_attention(workspace, summary.attention)
    with right, st.container(gap="xsmall"):
        st.markdown("**Preview of the first rows**")
        draw_grid(Table("", workspace.data.head(PREVIEW_ROWS)), rounded=False)
    show_columns_editor(workspace)
    show_preparation(workspace)
    show_linked_look(page)
    link_to("charts", "Draw these columns in Charts & Tables")
