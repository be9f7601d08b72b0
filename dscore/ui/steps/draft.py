"""A step that is being filled in."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from dscore.recipe.call import Call
from dscore.ui.form import Form

Draft = Call | None  # None until the form has all that the step needs
StepForm = Callable[[Form], Draft]


def suggested(form: Form, among: list[str]) -> list[str]:
    """The column that the form was opened on, if it is one of these."""
    return [name for name in among if name == form.saved("column")]


def groups_and_order(form: Form, *, with_order: bool) -> dict[str, Any]:
    names = list(form.workspace.columns)
    left, right = st.columns(2)
    with left:
        by = form.several("by", "Within each", names, placeholder="The whole table")
    if not with_order:
        return {"by": by or None}
    with right:
        order_by = form.optional("order_by", "In order of", names, none="the table's rows")
    return {"by": by or None, "order_by": order_by}


def choices_for(step: Call) -> dict[str, Any]:
    """The values of its form's widgets that give this step. Most are named after its options."""
    options = step.options
    choices = {**options, "step": step.function}
    match step.function:
        case "filter_rows":
            choices["own"] = True
        case "merge_levels" | "merge_spellings":
            choices["spellings"] = step.function == "merge_spellings"
        case "set_missing":
            choices["typed codes"] = "".join(f"{code}; " for code in options["codes"])
        case "fill_blanks" | "correct_cell":
            choices["value"] = "" if options.get("value") is None else str(options["value"])
            if step.function == "correct_cell":
                choices["key"] = options.get("key")
                choices["row"] = str(options["row"]) if options.get("key") else options["row"]
        case "wide_to_long":
            choices["replicates"] = bool(options.get("labels"))
            choices["labels"] = dict(
                zip(options["columns"], options.get("labels") or (), strict=False)
            )
        case "join_table" if not options.get("other_on"):
            choices.pop("other_on", None)
        case "average_replicates" if not options.get("columns"):
            choices.pop("columns", None)
        case "append_rows" if options.get("name"):
            labels = options.get("labels", ("first", "second"))
            choices |= {"labelled": True, "first label": labels[0], "second label": labels[1]}
    return choices
