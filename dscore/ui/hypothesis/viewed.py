"""The distinct tests viewed on this table."""

import streamlit as st

from dscore import Drift, HypothesisTest, RepeatedTests
from dscore.stats.adjustment import Adjustment
from dscore.stats.hypothesis.false_positives import Tally, tally
from dscore.ui.drawing import draw_table
from dscore.ui.form import Form
from dscore.ui.page import stamp_of
from dscore.ui.text import literal
from dscore.views.hypothesis.false_positives import tally_line, tally_table, viewed_in


def note_viewed(form: Form, result: HypothesisTest | RepeatedTests | Drift) -> None:
    """Another level, seed or order of groups is the same test; other rows or sides are not."""
    viewed = form.workspace.work.journal.setdefault("tests", {})
    for name, p_value, simulated in viewed_in(result):
        viewed.setdefault(name if simulated else f"{name} {p_value:.6g}", [name, float(p_value)])


def show_count(form: Form) -> None:
    if form.workspace.work.source is not None:
        st.caption(f":material/counter_1: {literal(tally_line(_tally(form)))}")


def show_viewed(form: Form) -> None:
    found = _tally(form)
    if len(found.table):
        draw_table(tally_table(found), "tests viewed", stamp_of(found.table.to_csv()))


def _tally(form: Form) -> Tally:
    viewed = form.workspace.work.journal.get("tests", {}).values()
    adjustment: Adjustment = (
        "benjamini_hochberg" if form.saved("adjustment") == "benjamini_hochberg" else "holm"
    )
    confidence = 1 - form.saved("alpha", 1 - form.saved("confidence", 0.95))
    return tally([(name, p_value) for name, p_value in viewed], adjustment, confidence)
