"""Forms for filtering and computing. The widgets write an expression, or the user does."""

import pandas as pd
import streamlit as st

import dscore
from dscore.core.errors import InputError
from dscore.table.expressions import quote_name, quote_value
from dscore.table.reading.numbers import parse_number
from dscore.ui.form import Form
from dscore.ui.pickers import columns_of, measures
from dscore.ui.steps.draft import Draft
from dscore.ui.text import literal

_OWN = "own expression"
_BLANKS = {"missing({x})": "is blank", "not missing({x})": "is not blank"}
_FOR_NUMBERS = {
    "{x} < {y}": "is less than",
    "{x} <= {y}": "is at most",
    "{x} > {y}": "is more than",
    "{x} >= {y}": "is at least",
    "{x} = {y}": "equals",
    "{x} != {y}": "does not equal",
    "infinite({x})": "is infinite",
}
_FOR_DATES = {"{x} >= {y}": "is on or after", "{x} < {y}": "is before"}
_FOR_LEVELS = {"{x} in ({y})": "is one of", "{x} not in ({y})": "is none of"}
_FOR_TEXT = {"contains({x}, {y})": "contains", "{x} = {y}": "equals"}
# A formula, its wording, and the new column's name.
_FORMULAS = {
    _OWN: ("My own expression", ""),
    "log({x})": ("Natural log", "log {x}"),
    "sqrt({x})": ("Square root", "root {x}"),
    "({x} - mean({x})) / sd({x})": ("Standard score (z)", "z {x}"),
    "{x} - {y}": ("Difference of two columns", "{x} minus {y}"),
    "{x} / {y}": ("Ratio of two columns", "{x} per {y}"),
    "{x} + {y}": ("Sum of two columns", "{x} plus {y}"),
    "{x} * {y}": ("Product of two columns", "{x} times {y}"),
}
_HELP = """
Put a name with spaces in backticks, and text in quotes.

- `` `body mass` / height ^ 2 ``
- `age >= 18 and region in ("north", "east")`
- `if(score > 50, "pass", "fail")`
- `log`, `log2`, `log10`, `exp`, `sqrt`, `abs`, `round`, `floor`, `ceil`
- `mean`, `median`, `sd`, `min`, `max`, `sum`: of one column, or across several in each row
- `missing`, `infinite`, `contains`, `lower`, `upper`, `join`, `row()`
- `year`, `month`, `day`, `weekday`; one date minus another is in days
"""


def filter_rows(form: Form) -> Draft:
    action, *cells = st.columns([2, 3, 2, 3])
    with action:
        remove = form.choice("remove", "Rows to", {False: "keep", True: "remove"})
    if form.flag("own", "Write the condition as an expression"):
        condition = form.text(
            "condition", "Condition", form.saved("condition from widgets", ""), help=_HELP
        )
    else:
        with cells[0]:
            default = next(iter(measures(form.workspace)), None)
            column = form.choice("column", "Where", list(form.workspace.columns), default)
        with cells[1]:
            template = form.choice("comparison", "Comparison", _comparisons(form, column))
        with cells[2]:
            value = _value(form, column, template) if "{y}" in template else "unused"
        condition = template.format(x=quote_name(column), y=value) if value else ""
        form.workspace.settings(form.page)["condition from widgets"] = condition
    options = {"condition": condition, "remove": remove}
    return (dscore.filter_rows, options) if condition.strip() else None


def compute_column(form: Form) -> Draft:
    numbers = measures(form.workspace)
    formulas = {key: words for key, (words, _) in _FORMULAS.items() if numbers or key == _OWN}
    left, middle, right = st.columns([2, 4, 2])
    with left:
        formula = form.choice("formula", "Formula", formulas)
    if formula == _OWN:
        with middle:
            expression = form.text("expression", "Expression", help=_HELP)
            shown = ", ".join(map(quote_name, list(form.workspace.columns)[:12]))
            st.caption(literal(f"Columns: {shown}{', …' * (len(form.workspace.columns) > 12)}"))
        default = "new column"
    else:
        first, second = middle.columns(2)
        with first:
            x = y = form.choice("column", "Of column", numbers)
        if "{y}" in formula:
            with second:
                y = form.choice("other", "And column", [name for name in numbers if name != x])
        expression = formula.format(x=quote_name(x), y=quote_name(y))
        default = _FORMULAS[formula][1].format(x=x[:90], y=y[:90])
    with right:
        name = form.text("name", "Name of the new column", default).strip()
    if name in form.workspace.columns:
        st.caption(literal(f"This replaces the column '{name}'."))
    blank = form.flag("blank_failures", "Leave a cell blank where the result is undefined")
    options = {"name": name, "expression": expression, "blank_failures": blank}
    return (dscore.compute_column, options) if expression.strip() else None


def _comparisons(form: Form, column: str) -> dict[str, str]:
    kind = form.workspace.columns[column].kind
    if kind in ("number", "id") and pd.api.types.is_numeric_dtype(form.workspace.data[column]):
        return _FOR_NUMBERS | _BLANKS
    if kind == "date":
        return _FOR_DATES | _BLANKS
    is_free = column in columns_of(form.workspace, "text", "id")
    return (_FOR_TEXT if is_free else _FOR_LEVELS | _FOR_TEXT) | _BLANKS


def _value(form: Form, column: str, template: str) -> str:
    """The value to compare with, as an expression spells it, or "" until one is given."""
    if template in _FOR_LEVELS:
        return ", ".join(map(quote_value, form.several("levels", "Values", form.levels_of(column))))
    typed = form.text("value", "Value").strip()
    values = form.workspace.data[column]
    is_date = pd.api.types.is_datetime64_any_dtype(values)
    if is_date or _comparisons(form, column) == _FOR_NUMBERS | _BLANKS:
        st.caption(literal(form.workspace.derive(_range, column)))
        if typed and not is_date:
            if (number := parse_number(typed)) is None:
                raise InputError(f"Write '{typed}' as a plain number, such as 1250 or 1.25.")
            return quote_value(number)
    return quote_value(typed) if typed else ""


def _range(data: pd.DataFrame, column: str) -> str:
    ends = data[column].min(), data[column].max()
    if pd.isna(ends[0]):
        return "This column has no values."
    low, high = (
        f"{end:%Y-%m-%d}" if isinstance(end, pd.Timestamp) else f"{end:.10g}" for end in ends
    )
    return f"It runs from {low} to {high}."
