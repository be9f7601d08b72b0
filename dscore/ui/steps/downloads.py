"""The prepared table, as the owner's own copy."""

from functools import partial

import streamlit as st

from dscore.table import writing
from dscore.ui.drawing import file_name, stamp_of
from dscore.ui.text import literal
from dscore.ui.workspace import Workspace
from dscore.views.formats import counted

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def offer_prepared_table(workspace: Workspace) -> None:
    menu = st.popover(
        "Download prepared table",
        icon=":material/download:",
        key="download prepared",
        on_change="rerun",
    )
    if not menu.open:  # looking through a large table's text takes a moment
        return
    obstacle = workspace.derive(writing.xlsx_obstacle)
    csv_note = "Plain text, which any program opens."
    if guarded := workspace.derive(writing.guarded_cells):
        csv_note = (
            f"Puts an apostrophe before {counted(guarded, 'cell')} that a spreadsheet would take "
            "for a formula. The other formats are exact."
        )
    formats = (
        ("Excel", "xlsx", _XLSX, writing.xlsx_bytes, obstacle or "Text stays text."),
        (
            "Parquet",
            "parquet",
            "application/vnd.apache.parquet",
            writing.parquet_bytes,
            "Also keeps kinds, labels and the order of levels.",
        ),
        ("CSV", "csv", "text/csv", writing.csv_bytes, csv_note),
    )
    stamp = stamp_of((workspace.source, workspace.work.steps))
    for label, extension, media_type, write, note in formats:
        with menu.container(gap="xxsmall", width=300):
            st.download_button(
                label,
                partial(write, workspace.data),
                file_name("Prepared table", stamp, extension),
                media_type,
                on_click="ignore",
                disabled=extension == "xlsx" and bool(obstacle),
                width="stretch",
            )
            st.caption(literal(note))
