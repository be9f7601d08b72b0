"""Forms for filtering and computing. The widgets write an expression, or the user does."""

from typing import Any, Literal, NamedTuple

import pandas as pd
import streamlit as st

import dscore
from dscore.core.errors import InputError
from dscore.recipe.call import record
from dscore.stats.distributions.corrections import NAMES
from dscore.table.columns import duration_unit, raw_numbers
from dscore.table.expressions import parse, quote_name, quote_value
from dscore.table.reading.numbers import parse_number
from dscore.ui.form import Form
from dscore.ui.pickers import columns_of, measures
from dscore.ui.steps.draft import Draft, groups_and_order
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


class _Formula(NamedTuple):
    wording: str
    name: str  # of the new column
    needs: Literal["number", "date", "text"] = "number"
    typed: tuple[str, str] | None = None  # the label and the default of {z}, which is typed


_FORMULAS = {
    "log({x})": _Formula("Natural log", "log {x}"),
    "sqrt({x})": _Formula("Square root", "root {x}"),
    "({x} - mean({x})) / sd({x})": _Formula("Standard score (z)", "z {x}"),
    "{x} - {y}": _Formula("Difference of two columns", "{x} minus {y}"),
    "{x} / {y}": _Formula("Ratio of two columns", "{x} per {y}"),
    "{x} + {y}": _Formula("Sum of two columns", "{x} plus {y}"),
    "{x} * {y}": _Formula("Product of two columns", "{x} times {y}"),
    "cut({x}, {z})": _Formula("Bins with my edges", "{x} group", typed=("Edges, as 18, 65", "")),
    "bins({x}, {z})": _Formula("Bins of equal count", "{x} group", typed=("Number of bins", "4")),
    "mean({x})": _Formula("Mean of each group", "mean {x}"),
    "rank({x})": _Formula("Rank", "rank of {x}"),
    "lag({x})": _Formula("Previous value", "previous {x}"),
    "{x} - first({x})": _Formula("Change from the first value", "change in {x}"),
    "running_sum({x})": _Formula("Running sum", "running {x}"),
    "hour({x})": _Formula("Hour of the day", "hour of {x}", "date"),
    "weekday_name({x})": _Formula("Weekday", "weekday of {x}", "date"),
    "month_name({x})": _Formula("Month of the year", "month of {x}", "date"),
    'start_of({x}, "week")': _Formula("Start of the week", "week of {x}", "date"),
    'start_of({x}, "month")': _Formula("Start of the month", "month start of {x}", "date"),
    "split({x}, {z}, 1)": _Formula(
        "Text before a separator", "{x} start", "text", ("Separator", " ")
    ),
    "split({x}, {z}, -1)": _Formula(
        "Text after the last separator", "{x} end", "text", ("Separator", " ")
    ),
}
_ACROSS_ROWS = {"mean", "median", "sd", "min", "max", "sum", "count", "quantile", "rank"}
_IN_ORDER = {"lag", "lead", "first", "last", "running_sum", "row"}
_HELP = """
Put a name with spaces in backticks, and text in quotes.

- `` `body mass` / height ^ 2 ``
- `age >= 18 and region in ("north", "east")`
- `if(score > 50, "pass", "fail")`, `missing(x)`, `infinite(x)`
- `log`, `log2`, `log10`, `exp`, `sqrt`, `abs`, `round`, `floor`, `ceil`
- `mean`, `median`, `sd`, `min`, `max`, `sum`, `count`: of one column, or across several in each row
- `quantile(x, 0.9)`, `rank(x)`, `cut(age, 18, 65)`, `bins(income, 4)`
- `lag(x)`, `lead(x, 2)`, `first(x)`, `last(x)`, `running_sum(x)`, `row()`
- `contains`, `lower`, `upper`, `trim`, `length`, `join`, `split(x, ",", 1)`, `replace(x, "a", "b")`
- `year`, `quarter`, `month`, `week`, `day`, `weekday`, `hour`, `minute`, `month_name`,
  `weekday_name`, `start_of(date, "month")`; one date minus another is in days
- `seconds`, `minutes`, `hours`, `days` of a duration; `wait > "5 min"`; `date + "7 days"`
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
        condition = template.format(x=_spelled(form, column), y=value) if value else ""
        form.workspace.settings(form.page)["condition from widgets"] = condition
    options = {"condition": condition, "remove": remove}
    return record(dscore.filter_rows, **options) if condition.strip() else None


def compute_column(form: Form) -> Draft:
    workspace = form.workspace
    fitting = {
        "number": list(dict.fromkeys([*measures(workspace), *columns_of(workspace, "ordered")])),
        "date": columns_of(workspace, "date"),
        "text": columns_of(workspace, "text", "id", "category"),
    }
    offered = {key: each.wording for key, each in _FORMULAS.items() if fitting[each.needs]}
    left, middle, right = st.columns([2, 4, 2])
    with left:
        template = form.choice("formula", "Formula", {_OWN: "My own expression"} | offered)
    with middle:
        if template == _OWN:
            expression, default = form.text("expression", "Expression", help=_HELP), "new column"
            shown = ", ".join(map(quote_name, list(workspace.columns)[:12]))
            st.caption(literal(f"Columns: {shown}{', …' * (len(workspace.columns) > 12)}"))
        else:
            expression, default = _ready_made(form, template, fitting[_FORMULAS[template].needs])
    with right:
        name = form.text("name", "Name of the new column", default).strip()
    if not expression.strip():
        return None
    options: dict[str, Any] = {"name": name, "expression": expression}
    used = {each.value for each in parse(expression) if each.action == "function"}
    if used & (_ACROSS_ROWS | _IN_ORDER):
        options |= groups_and_order(form, with_order=bool(used & _IN_ORDER))
    if name in workspace.columns:
        st.caption(literal(f"This replaces the column '{name}'."))
    blank = form.flag("blank_failures", "Leave a cell blank where the result is undefined")
    return record(dscore.compute_column, blank_failures=blank, **options)


def keep_correction(form: Form) -> Draft:
    saved = {name: form.saved(name) for name in ("value", "method")}
    left, middle, right = st.columns(3)
    with left:
        value = form.choice("column", "Column", measures(form.workspace), saved["value"])
    with middle:
        method = form.choice("correction", "Correction", NAMES, saved["method"])
    with right:
        name = form.text("name", "Name of the new column").strip()
    options = {"value": value, "method": method}
    # A fitted power belongs to the column and the method that it was fitted for.
    carried = ("bins", "by", "power", "unit") if options == saved else ("bins", "by")
    options |= {each: form.saved(each) for each in carried if form.saved(each) is not None}
    return record(dscore.keep_correction, name=name, **options)


def _ready_made(form: Form, template: str, columns: list[str]) -> tuple[str, str]:
    """The expression, or "" until it is complete, and a name for its column."""
    formula, typed = _FORMULAS[template], ""
    first, second = st.columns(2)
    with first:
        x = y = form.choice("column", "Of column", columns)
    with second:
        if "{y}" in template:
            y = form.choice("other", "And column", [name for name in columns if name != x])
        if formula.typed:
            typed = form.text(formula.typed[0], *formula.typed)
    z = quote_value(typed) if formula.needs == "text" else typed
    expression = template.format(x=_spelled(form, x), y=_spelled(form, y), z=z)
    return expression if typed or not formula.typed else "", formula.name.format(x=x[:90], y=y[:90])


def _spelled(form: Form, column: str) -> str:
    """A duration with its unit, so that the step means the same on any other file."""
    if form.workspace.columns[column].kind != "duration":
        return quote_name(column)
    return f"{duration_unit(form.workspace.data, column)}({quote_name(column)})"


def _comparisons(form: Form, column: str) -> dict[str, str]:
    kind = form.workspace.columns[column].kind
    if kind in ("number", "id") and pd.api.types.is_numeric_dtype(form.workspace.data[column]):
        return _FOR_NUMBERS | _BLANKS
    if kind == "duration":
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
    is_duration = data[column].dtype.kind == "m"
    values = pd.Series(raw_numbers(data, column)) if is_duration else data[column]
    ends, unit = (values.min(), values.max()), f" {duration_unit(data, column)}" * is_duration
    if pd.isna(ends[0]):
        return "This column has no values."
    low, high = (
        f"{end:%Y-%m-%d}" if isinstance(end, pd.Timestamp) else f"{end:.10g}" for end in ends
    )
    return f"It runs from {low} to {high}{unit}."
