"""A sentence that says what a chart shows. It describes, and leaves verdicts to a test."""

from typing import Any

import numpy as np
import pandas as pd

from dscore.stats.charts.marks import SHAPES
from dscore.stats.charts.result import Chart
from dscore.views.charts.naming import cell_label, group_label, quantity, style
from dscore.views.formats import alike, counted, estimated, number, with_interval
from dscore.views.wording import condition, quoted


def headline(chart: Chart) -> str:
    if chart.mark == "pairs":
        return _closest_pair(chart)
    cells = chart.summary.cells
    if chart.statistic is None:
        return _relation(chart, _comparable(chart, cells))
    subject, without = f"The {quantity(chart, quoted)}", None
    if chart.shares_of == "colour" and len(chart.groups["across"].labels) > 1:
        # Of several levels, the one whose share differs most.
        spans = _comparable(chart, cells).groupby("colour")["estimate"].agg(np.ptp)
        colours, place, without = chart.groups["colour"], int(spans.idxmax()), "colour"
        subject = f"The share of {condition(quoted(colours.name), group_label(colours, place))}"
        cells = cells[cells["colour"] == place]
    cells = _comparable(chart, cells)
    if chart.mark in SHAPES and not chart.groups:
        box = chart.summary.shapes[0].box
        half = " to ".join(map(alike([box.q1, box.q3]), [box.q1, box.q3]))
        median = _estimate(chart, cells.iloc[0])
        return f"{subject} is {median}, and the middle half of its values lie from {half}."
    return f"{subject} {_range(chart, cells, without)}."


def _comparable(chart: Chart, cells: pd.DataFrame) -> pd.DataFrame:
    """Part periods, the rest, blanks and lone rows make poor extremes, so others go first."""
    cells = cells[cells["estimate"].notna()]
    whole = np.ones(len(cells), dtype=bool)
    for part, groups in chart.groups.items():
        places = cells[part].to_numpy()
        whole &= places < groups.named
        if groups.partial is not None:
            whole &= ~groups.partial[places]
    preferred = [whole, (cells["count"] > 0).to_numpy()]
    if chart.statistic not in ("count", "sum"):
        preferred.append(cells["low"].notna().to_numpy())
    kept = np.ones(len(cells), dtype=bool)
    for flags in preferred[:: 2 if chart.shares_of else 1]:  # there a share of no rows is 0
        kept = kept & flags if np.count_nonzero(kept & flags) > 1 else kept
    return cells[kept]


def _estimate(chart: Chart, cell: "pd.Series[Any]") -> str:
    is_tally = chart.statistic == "count" and chart.weights is None
    if is_tally or not cell["low"] < cell["high"]:
        return style(chart)([cell["estimate"]])(cell["estimate"])
    ends = cell["low"], cell["high"]
    return with_interval(cell["estimate"], ends, chart.confidence, style(chart))


def _range(chart: Chart, cells: pd.DataFrame, without: str | None = None) -> str:
    heights = cells["estimate"].to_numpy()
    ends = cells.iloc[heights.argmin()], cells.iloc[heights.argmax()]
    least, most = (
        f"{_estimate(chart, cell)} for {cell_label(chart, cell, without=without)}" for cell in ends
    )
    if len(cells) == 1:
        return f"is {least}"
    if heights.min() == heights.max():
        value = style(chart)(heights[:1])(heights[0])
        return f"is {value} for each of {counted(len(cells), 'group')}"
    return f"is {least} and {most}" if len(cells) == 2 else f"runs from {least} to {most}"


def _relation(chart: Chart, cells: pd.DataFrame) -> str:
    x, y = quoted(chart.x), quoted(chart.y)
    if cells.empty:
        return f"{y} against {x}: too few rows, or values of {x}, to fit a line."
    if chart.mark == "smooth":
        return _smoothed(chart, cells)
    if chart.groups or chart.log_x or chart.log_y:
        x, y = (f"log10 {n}" if log else n for n, log in ((x, chart.log_x), (y, chart.log_y)))
        found = _range(chart, cells) if chart.groups else f"is {_estimate(chart, cells.iloc[0])}"
        return f"The slope of {y} on {x} {found}."
    line = cells.iloc[0]
    return slope_sentence(
        chart.x, str(chart.y), line["estimate"], (line["low"], line["high"]), chart.confidence
    )


def slope_sentence(
    x: str, y: str, estimate: float, ends: tuple[float, float], confidence: float
) -> str:
    slope, interval = estimated(estimate, ends, confidence)
    if ends[0] <= 0 <= ends[1]:
        return (
            f"These rows do not settle whether '{y}' rises or falls with '{x}': the slope is "
            f"{slope} ({interval})."
        )
    return (
        f"On average, '{y}' is {slope.lstrip('-')} {'higher' if estimate > 0 else 'lower'} for "
        f"each extra unit of '{x}' (slope {slope}, {interval})."
    )


def _smoothed(chart: Chart, cells: pd.DataFrame) -> str:
    """The lowest and highest points that the curves' bands can vouch for."""
    points = [
        (fit.y[at], fit.low[at], fit.high[at], fit.x[at], cell)
        for cell in cells.index
        if (fit := chart.summary.relations[cell].curve)
        for at in (fit.high.argmin(), fit.low.argmax())
    ]
    points.sort(key=lambda point: point[0])
    least, most = (
        f"{with_interval(y, (low, high), chart.confidence)} at '{chart.x}' = {number(x)}"
        + (f" for {cell_label(chart, cells.loc[cell])}" if chart.groups else "")
        for y, low, high, x, cell in (points[0], points[-1])
    )
    mean = "geometric mean" if chart.log_y else "mean"
    return f"The smoothed {mean} of '{chart.y}' runs from {least} to {most}."


def _closest_pair(chart: Chart) -> str:
    pairs = chart.table
    if pairs["estimate"].isna().all():
        return "No pair of these columns has enough varied rows for a correlation."
    top = pairs.iloc[int(np.nanargmax(pairs["estimate"].abs()))]
    names, size = f"'{top['first']}' and '{top['second']}'", _estimate(chart, top)
    if len(pairs) == 1:
        return f"The correlation of {names} is {size}."
    return f"Of {len(pairs)} pairs, {names} are the most related: their correlation is {size}."
