"""What deserves attention, each item with a way to deal with it."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from dscore.stats.describing.attention import Concern, Notice
from dscore.table import steps
from dscore.ui.form import Form
from dscore.ui.navigation import go_to
from dscore.ui.preparing import open_step
from dscore.ui.text import literal
from dscore.ui.workspace import Workspace
from dscore.views.describing.overview import notice_words

_LINK: dict[str, Any] = {"type": "tertiary", "icon": ":material/arrow_forward:"}
_REMEDIES: dict[Concern, tuple[str, Callable[..., pd.DataFrame]]] = {
    "infinite": ("Filter it out", steps.filter_rows),
    "extreme": ("Filter it out", steps.filter_rows),
    "spelling": ("Merge them", steps.merge_spellings),
    "duplicates": ("Remove them", steps.remove_duplicates),
    "missing": ("Remove it", steps.remove_columns),
    "constant": ("Remove it", steps.remove_columns),
    "id": ("Change its kind", steps.change_kind),
}


def show_attention(workspace: Workspace, notices: Sequence[Notice]) -> None:
    with st.container(gap="xsmall"):
        st.markdown("**Deserves attention**")
        if not notices:
            st.caption("Nothing stands out: no strong skew, stray value or duplicated row.")
        for notice in notices:
            with st.container(gap="xxsmall"):
                st.markdown(literal(notice_words(notice)))
                _offer_remedy(workspace, notice)


def _offer_remedy(workspace: Workspace, notice: Notice) -> None:
    key, column = f"attention:{notice.concern}", next(iter(notice.columns), None)
    if notice.concern in _REMEDIES:
        label, step = _REMEDIES[notice.concern]
        st.button(f":primary[{label}]", key, on_click=open_step, args=(step, column), **_LINK)
    elif st.button(":primary[Correct the skew]", key, **_LINK):
        form = Form(workspace, "correction")
        for name, value in {"section": "Correct", "value": column, "method": None}.items():
            form.save(name, value)
        go_to("correction")
