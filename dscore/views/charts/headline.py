"""A sentence that says what a chart shows. It describes, and leaves verdicts to a test."""

from typing import Any

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats
from dscore.stats.charts.marks import SHAPES
from dscore.stats.charts.result import Chart
from dscore.table.inference.positive import likely_positive
from dscore.views.charts.naming import cell_label, group_label, quantity, style
from dscore.views.formats import alike, counted, estimated, interval, number, with_interval
from dscore.views.wording import capital, condition, joined, quoted

_FEWEST_ROWS = 5
_POOLED = "the pooled levels"


def headline(chart: Chart) -> str:
    found = _finding(chart)
    if not chart.not_positive:
        return found
    logged = joined(list(map(quoted, chart.not_positive)))
    return f"With {logged} above 0, {found[0].lower()}{found[1:]}"


def _finding(chart: Chart) -> str:
    if chart.mark == "pairs":
        return _closest_pair(chart)
    cells = chart.summary.cells.dropna(subset="estimate")
    if chart.statistic is None:
        return _relation(chart, cells)
    subject = f"the {quantity(chart, quoted)}"
    if chart.mark in SHAPES and not chart.groups:
        box = chart.summary.shapes[0].box
        half = " to ".join(map(alike([box.q1, box.q3]), [box.q1, box.q3]))
        median = _estimate(chart, cells.iloc[0])
        return f"{capital(subject)} is {median}, and the middle half lies from {half}."
    if chart.shares_of != "colour" or len(chart.groups["across"].labels) == 1:
        return _extremes(chart, subject, cells)
    # Of two levels, the one that counts as a yes; of more, the one whose share differs most.
    colours = chart.groups["colour"]
    cells = cells.assign(count=cells.groupby(["across", "facet"])["count"].transform("sum"))
    spans = _comparable(chart, cells)[0].groupby("colour")["estimate"].agg(np.ptp)
    place = int(spans.index[int(spans.argmax())])
    if len(spans) == len(colours.labels) == 2:
        place = likely_positive(colours.labels).value
    subject = f"the share of {condition(quoted(colours.name), group_label(colours, place))}"
    return _extremes(chart, subject, cells[cells["colour"] == place], without="colour")


def _extremes(chart: Chart, subject: str, cells: pd.DataFrame, without: str | None = None) -> str:
    cells, aside = _comparable(chart, cells)
    heights = cells["estimate"].to_numpy()
    ends = cells.iloc[np.array([heights.argmin(), heights.argmax()])]
    (least, low), (most, high) = (
        (cell_label(chart, cell, without=without), _estimate(chart, cell, ends))
        for _, cell in ends.iterrows()
    )
    found = f"is highest for {most}, at {high}, and lowest for {least}, at {low}"
    if len(cells) == 1:
        found = f"is {high} for {most}"
    elif heights.min() == heights.max():
        value = style(chart)([heights[0]])(heights[0])
        found = f"is {value} for each of {counted(len(cells), 'group')}"
    elif len(cells) == 2:
        found = f"is {high} for {most} and {low} for {least}"
    elif cells["count"].iloc[heights.argmin()] == 0 or _are_tied(heights):
        found = f"is highest for {most}, at {high}"
    if _are_tied(-heights) and heights.min() < heights.max():
        found += "; the highest is a tie"
    return capital(f"{f'leaving aside {joined(aside)}, ' if aside else ''}{subject} {found}.")


def _are_tied(heights: Floats) -> bool:
    """Whether several are the lowest."""
    return int(np.count_nonzero(heights == heights.min())) > 1


def _comparable(chart: Chart, cells: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """Without the cells that make poor extremes; and the kinds that would have been one."""
    poor = {name: pd.Series(False, cells.index) for name in ("part periods", _POOLED, "blanks")}
    for part, groups in chart.groups.items():
        places = cells[part].to_numpy()
        poor[_POOLED] |= (places == groups.named) & bool(groups.merged)
        poor["blanks"] |= (places == len(groups.labels) - 1) & bool(groups.blanks)
        if groups.partial is not None:
            poor["part periods"] |= groups.partial[places]
    are_sizes = chart.statistic in ("count", "sum") or chart.shares_of == "across"
    if not are_sizes and cells["count"].median() >= _FEWEST_ROWS:
        poor[f"groups of under {_FEWEST_ROWS} rows"] = cells["count"] < _FEWEST_ROWS
    kept = cells[~np.any(list(poor.values()), axis=0)]
    if len(kept) < 2:
        return cells, []
    beyond = ~cells["estimate"].between(kept["estimate"].min(), kept["estimate"].max())
    beyond |= poor[_POOLED]  # any level among these might have been one
    return kept, [name for name, flags in poor.items() if (flags & beyond).any()]


def _estimate(chart: Chart, cell: "pd.Series[Any]", beside: pd.DataFrame | None = None) -> str:
    """With its interval, unless it is a plain count. Rounded with the cells `beside` it."""
    is_tally = chart.statistic == "count" and chart.weights is None
    names = ["estimate"] if is_tally else ["estimate", "low", "high"]
    write = style(chart)(np.ravel((cell if beside is None else beside)[names]).tolist())
    if is_tally or not cell["low"] < cell["high"]:
        return write(cell["estimate"])
    ends = interval((cell["low"], cell["high"]), chart.confidence, "two_sided", write)
    return f"{write(cell['estimate'])} ({ends})"


def _relation(chart: Chart, cells: pd.DataFrame) -> str:
    x, y = quoted(chart.x), quoted(chart.y)
    if cells.empty:
        return f"{y} against {x}: too few rows, or values of {x}, to fit a line."
    if chart.mark == "smooth":
        return _smoothed(chart, cells)
    if chart.groups or chart.log_x or chart.log_y:
        x, y = (f"log10 {n}" if log else n for n, log in ((x, chart.log_x), (y, chart.log_y)))
        if chart.groups:
            return _extremes(chart, f"the slope of {y} on {x}", cells)
        return f"The slope of {y} on {x} is {_estimate(chart, cells.iloc[0])}."
    line = cells.iloc[0]
    return slope_sentence(
        chart.x, str(chart.y), line["estimate"], (line["low"], line["high"]), chart.confidence
    )


def slope_sentence(
    x: str, y: str, estimate: float, ends: tuple[float, float], confidence: float
) -> str:
    slope, span = estimated(estimate, ends, confidence)
    if ends[0] <= 0 <= ends[1]:
        return (
            f"These rows do not settle whether '{y}' rises or falls with '{x}': the slope is "
            f"{slope} ({span})."
        )
    return (
        f"On average, '{y}' is {slope.lstrip('-')} {'higher' if estimate > 0 else 'lower'} for "
        f"each extra unit of '{x}' (slope {slope}, {span})."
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
