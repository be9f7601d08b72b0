"""What a chart's groups and heights are called."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from dscore.stats.charts.groups import Groups
from dscore.stats.charts.marks import Mark
from dscore.stats.charts.result import Chart
from dscore.views.formats import Style, alike, percents
from dscore.views.wording import condition, group_name, level_name

MARK_NAMES: dict[Mark, str] = {
    "histogram": "Histogram",
    "density": "Density",
    "ecdf": "Cumulative (ECDF)",
    "box": "Box plot",
    "violin": "Violin",
    "points": "Points with intervals",
    "bars": "Bars",
    "stacked": "Stacked bars",
    "line": "Line",
    "heatmap": "Heat map",
    "scatter": "Scatter with a line",
    "smooth": "Scatter with a smoother",
    "pairs": "Matrix of pairs",
}

_PERIOD_FORMATS = {"hour": "%Y-%m-%d %H:00", "month": "%b %Y", "year": "%Y"}


def group_label(groups: Groups, place: int) -> str:
    """Short, for an axis or a table whose heading names the column."""
    label: Any = groups.labels[place]
    if isinstance(label, pd.Timestamp):
        label = _period_name(label, groups.period)
    is_part = groups.partial is not None and groups.partial[place]
    return level_name(label) + " (part)" * bool(is_part)


def group_labels(groups: Groups) -> list[str]:
    return [group_label(groups, place) for place in range(len(groups.labels))]


def full_label(groups: Groups, place: int) -> str:
    """For a sentence or a heading, where 1, "yes" or "(blank)" means nothing alone."""
    label = group_label(groups, place)
    if groups.period is not None:
        return f"the week of {label}" if groups.period == "week" else label
    if place >= groups.named or label.lstrip("-")[:1].isdigit():
        return condition(groups.name, label)
    return group_name(groups.name, groups.labels[place])


def cell_label(chart: Chart, cell: "pd.Series[Any]", *, without: str | None = None) -> str:
    parts = [part for part in chart.groups if part != without]
    return ", ".join(full_label(chart.groups[part], int(cell[part])) for part in parts)


def quantity(chart: Chart, name: Callable[[object], str] = str) -> str:
    """Such as "mean of price". `name` writes a column."""
    if chart.statistic == "share":
        if chart.value is None:
            return "share of rows"
        return f"share of {condition(name(chart.value), chart.positive)}"
    if chart.statistic == "count":
        rows = "number of rows" if chart.weights is None else "weighted count"
        return rows if chart.value is None else f"{rows} with {name(chart.value)}"
    return f"{'total' if chart.statistic == 'sum' else chart.statistic} of {name(chart.value)}"


def style(chart: Chart) -> Style:
    return percents if chart.statistic == "share" else alike


def _period_name(start: pd.Timestamp, period: str | None) -> str:
    if period == "quarter":
        return f"{start.year} Q{start.quarter}"
    return start.strftime(_PERIOD_FORMATS.get(period or "", "%Y-%m-%d"))
