"""Widgets that several tables share."""

from collections.abc import Sequence
from typing import Any, get_args

from dscore.stats.tables.grouping import MOST_CELLS
from dscore.stats.tables.periods import Period, fitting_period
from dscore.ui.charts.where import ask_where
from dscore.ui.form import Form
from dscore.ui.page import Page
from dscore.ui.pickers import columns_of, groupings, measures
from dscore.ui.tables.weights import ask_weights
from dscore.ui.workspace import Workspace

_MOST_LEVELS = 24  # the hours of a day; more are cut down unless the user says otherwise
_RANGES = 5


def group_columns(workspace: Workspace) -> list[str]:
    """Whatever can divide the rows: categories, then dates by period and numbers by range."""
    others = columns_of(workspace, "category", "ordered", "yes_no", "date")
    return list(dict.fromkeys([*groupings(workspace), *others, *measures(workspace)]))


def ask_grouping(form: Form, names: Sequence[str]) -> dict[str, Any]:
    """The options `period`, `top`, `bins` and `blanks`, each shown only where it has a use."""
    workspace = form.workspace
    columns = [workspace.columns[name] for name in names]
    many = [own for own in columns if own.distinct > _MOST_LEVELS and own.kind != "date"]
    options: dict[str, Any] = {}
    if dates := [own.name for own in columns if own.kind == "date"]:
        periods = {period: period.capitalize() for period in get_args(Period)}
        fitting = workspace.derive(fitting_period, dates[0], _MOST_LEVELS)
        options["period"] = form.choice("period", "Period", periods, fitting)
    are_numbers = [own.kind in ("number", "duration") for own in many]
    if any(are_numbers):
        options["bins"] = form.number("bins", "Ranges of a number", _RANGES, 2, MOST_CELLS)
    if not all(are_numbers) or form.saved("top") is not None:
        options["top"] = form.number("top", "Top levels to keep", _MOST_LEVELS, 1, MOST_CELLS)
    if any(own.missing for own in columns) or form.saved("blanks"):
        options["blanks"] = form.flag("blanks", "Show blanks as a group")
    return options


def ask_rows(page: Page, used: Sequence[str | None], *, weights: bool = True) -> dict[str, Any]:
    """Which rows count, and for how much."""
    options = {"weights": ask_weights(page, used)} if weights else {}
    return options | {"where": ask_where(page.form)}
