"""Points, bars, lines and heat maps: an estimate for each cell, with its interval."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dscore.stats.charts.groups import Groups
from dscore.stats.charts.result import Chart
from dscore.views.charts import scales
from dscore.views.charts.canvas import Axis, Canvas, shortened
from dscore.views.charts.naming import group_label, group_labels, quantity, style
from dscore.views.charts.scales import Series
from dscore.views.formats import counted
from dscore.views.theme import DATA, DIVERGING, SEQUENTIAL, faded, plain
from dscore.views.traces import band, cell_labels, whiskers
from dscore.views.wording import capital

MOST_DETAILED = 2_500  # cells that get their interval drawn, and a full tooltip
_MOST_MARKED = 60
_MOST_LABELLED = (8, 30)  # the columns and rows of a heat map with a number in each cell


def estimates_figure(chart: Chart) -> go.Figure:
    across, is_line = chart.groups["across"], chart.mark == "line"
    sideways = scales.needs_turning(chart) and not is_line
    places, x_axis = _places(chart, across, sideways)
    y_axis = scales.number_axis(chart.log_y, shares=chart.statistic == "share")
    if chart.statistic in ("count", "sum") and not chart.log_y:
        y_axis |= {"rangemode": "tozero"}
    stacked = chart.mark == "stacked"
    canvas = scales.canvas_for(
        chart,
        quantity(chart),
        (_axis_title(across), capital(quantity(chart))),
        x_axis,
        y_axis,
        sideways=sideways,
        height=scales.turned_height(chart, stacked=stacked) if sideways else None,
    )
    for series in scales.each_series(chart):
        x = places[series.cells["across"].to_numpy()]
        if is_line:
            _add_line(canvas, chart, series, x)
        elif chart.mark == "points":
            if not across.is_continuous:
                x = x + 0.6 * scales.dodge(chart, series)[0]
            canvas.add(series.panel, _points(chart, series, x), series.name)
        else:
            part = _is_part(chart, series.cells)
            for rows, hatched in (~part, False), (part, True):
                if rows.any():
                    own = replace(series, cells=series.cells[rows])
                    canvas.add(series.panel, _bars(chart, own, x[rows], hatched), series.name)
    return canvas.finished(barmode="relative" if stacked else "group")


def heatmap_figure(chart: Chart) -> go.Figure:
    across, down = chart.groups["across"], chart.groups["colour"]
    shape, cells = (len(down.labels), len(across.labels)), chart.summary.cells
    y_axis = scales.place_axis(down, downwards=True)
    if down.is_continuous:
        y_axis["range"] = y_axis["range"][::-1]
    titles = _axis_title(across), str(down.name)
    height = int(np.clip(26 * shape[0], 190, 620))
    canvas = scales.canvas_for(
        chart, quantity(chart), titles, scales.place_axis(across), y_axis, height=height
    )
    facets = scales.facets_drawn(chart)
    filled = cells[(cells["count"] > 0) & cells["estimate"].notna()]
    write = style(chart)(filled["estimate"].tolist())
    for panel, facet in enumerate(facets):
        own = filled[filled["facet"] == facet]
        at = own["colour"].to_numpy(), own["across"].to_numpy()
        heights, tips, texts = np.full(shape, np.nan), *np.full((2, *shape), "", dtype=object)
        heights[at] = own["estimate"]
        trace = go.Heatmap(z=shortened(heights), coloraxis="coloraxis", hoverongaps=False)
        trace.update(hoverinfo="z", xgap=int(shape[1] < 60), ygap=1)
        if len(cells) <= MOST_DETAILED:
            tips[at] = tooltips(chart, own)
            trace.update(hovertext=tips.tolist(), hoverinfo="text")
        canvas.add(panel, trace)
        if shape[1] * min(2, len(facets)) <= _MOST_LABELLED[0] and shape[0] <= _MOST_LABELLED[1]:
            texts[at] = list(map(write, own["estimate"]))
            canvas.add(panel, cell_labels(texts.tolist(), 11))
    bar: dict[str, Any] = {"thickness": 10, "outlinewidth": 0, "xpad": 4}
    bar |= {"tickformat": ".3~%"} if chart.statistic == "share" else {}
    both_signs = filled["estimate"].min() < 0 < filled["estimate"].max()
    # The lowest cell must still stand out from an empty one.
    rising = [[0, faded(DATA, 0.15)], SEQUENTIAL[1]]
    colours = {"colorscale": DIVERGING, "cmid": 0} if both_signs else {"colorscale": rising}
    return canvas.finished(coloraxis=colours | {"colorbar": bar})


def tooltips(chart: Chart, cells: pd.DataFrame) -> list[str]:
    parts = [part for part in chart.groups if part != "facet"]
    names = [
        [plain(group_label(chart.groups[part], at), 24) for at in cells[part]] for part in parts
    ]
    write = style(chart)(cells["estimate"].tolist())
    tips = []
    for count, estimate, low, high, *own in zip(
        *(cells[name] for name in ("count", "estimate", "low", "high")), *names, strict=True
    ):
        ends = f" ({write(low)} to {write(high)})" if low <= high else ""
        tips.append(f"{', '.join(own)}<br>{write(estimate)}{ends}<br>{counted(count, 'row')}")
    return tips


def _axis_title(groups: Groups) -> str:
    return f"{groups.name}, by {groups.period}" if groups.period else str(groups.name)


def _places(chart: Chart, across: Groups, sideways: bool) -> tuple[np.ndarray, Axis]:
    """Where each group lies, and the axis for that."""
    if across.period is not None:
        starts = pd.DatetimeIndex(across.labels).to_numpy()
        texts = np.datetime_as_string(starts, "m" if across.period == "hour" else "D")
        axis: Axis = {"type": "date"}
        if len(starts) <= 8:  # or ticks would fall between the periods
            axis |= {"tickmode": "array", "tickvals": texts, "ticktext": group_labels(across)}
        return texts.astype(object), axis
    if across.positions is not None and chart.mark in ("line", "points"):
        axis = scales.number_axis(chart.log_x) | {"separatethousands": False}
        return across.positions, axis
    return np.arange(len(across.labels), dtype=float), scales.place_axis(across, downwards=sideways)


def _is_part(chart: Chart, cells: pd.DataFrame) -> np.ndarray:
    partial = chart.groups["across"].partial
    return np.zeros(len(cells), bool) if partial is None else partial[cells["across"].to_numpy()]


def _details(chart: Chart, series: Series, hue: str | None) -> dict[str, Any]:
    """Tooltips, and whiskers if they have a colour."""
    if len(chart.summary.cells) > MOST_DETAILED:
        return {"hoverinfo": "x+y"}
    details: dict[str, Any] = {"hovertext": tooltips(chart, series.cells), "hoverinfo": "text"}
    if hue is not None:
        reach: Any = whiskers(series.cells, "estimate", hue)
        ends = {end: shortened(reach[end]) for end in ("array", "arrayminus")}
        caps = 3 if len(chart.summary.cells) <= _MOST_MARKED else 0
        details["error_y"] = reach | ends | {"width": caps}
    return details


def _points(chart: Chart, series: Series, x: np.ndarray) -> go.Scatter:
    part = _is_part(chart, series.cells)
    symbols = np.where(part, "circle-open", "circle").tolist() if part.any() else "circle"
    return go.Scatter(
        x=x,
        y=series.cells["estimate"].to_numpy(),
        mode="markers",
        marker={"color": series.hue, "size": 8, "symbol": symbols},
        name=series.name,
        **_details(chart, series, series.hue),
    )


def _bars(chart: Chart, series: Series, x: np.ndarray, hatched: bool) -> go.Bar:
    """Whiskers on a stack would seem to belong to its sum, so there the tooltips have them."""
    is_stack = chart.mark == "stacked" and "colour" in chart.groups
    marker: dict[str, Any] = {"color": faded(series.hue, 0.8 if is_stack else 0.6)}
    if hatched:
        marker["pattern"] = {"shape": "/", "fgcolor": series.hue}
    return go.Bar(
        x=x,
        y=series.cells["estimate"].to_numpy(dtype=float),
        marker=marker,
        offsetgroup=None if is_stack else str(series.place),
        name=series.name,
        **_details(chart, series, None if is_stack else series.hue),
    )


def _add_line(canvas: Canvas, chart: Chart, series: Series, x: np.ndarray) -> None:
    """The line breaks at a gap, and a dotted stretch leads to a hollow point for a part period."""
    y, low, high = (series.cells[name].to_numpy(float) for name in ("estimate", "low", "high"))
    part, details = _is_part(chart, series.cells), _details(chart, series, None)
    apart = part | (series.cells["across"].to_numpy() >= chart.groups["across"].named)
    on_line = np.isfinite(y) & ~apart
    alone = np.isfinite(y) & (apart | ~_has_neighbour(on_line))
    traces = []
    if "hovertext" in details:
        banded = on_line & np.isfinite(low)
        floor = np.nanmin(y[y > 0], initial=np.inf) / 10 if chart.log_y else -np.inf
        lowest = np.where(banded, np.maximum(low, floor), np.nan)
        traces.append(band(x, lowest, high, "", series.hue))
        lone = np.isfinite(low) & ~(banded & _has_neighbour(banded))
        reach = whiskers(series.cells[lone], "estimate", series.hue)
        traces.append(
            go.Scatter(x=x[lone], y=y[lone], error_y=reach, mode="none", hoverinfo="skip")
        )
    for at in np.flatnonzero(part):
        near = slice(max(at - 1, 0), at + 2)
        dotted = {"color": series.hue, "dash": "dot", "width": 1.5}
        traces.append(go.Scatter(x=x[near], y=y[near], mode="lines", line=dotted, hoverinfo="skip"))
    few = len(x) <= _MOST_MARKED
    traces.append(
        go.Scatter(
            x=x,
            y=np.where(on_line, y, np.nan),
            mode="lines+markers" if few else "lines",
            line={"color": series.hue, "width": 2 if few else 1.3},
            marker={"size": 5},
            name=series.name,
            **details,
        )
    )
    for rows, look in (
        (alone & ~part, {"size": 5 if few else 3}),
        (alone & part, {"size": 9, "symbol": "circle-open"}),
    ):
        own = _details(chart, replace(series, cells=series.cells[rows]), None)
        marker = {"color": series.hue, **look}
        traces.append(go.Scatter(x=x[rows], y=y[rows], mode="markers", marker=marker, **own))
    for trace in traces:
        if len(trace.x):
            canvas.add(series.panel, trace, series.name)


def _has_neighbour(flags: np.ndarray) -> np.ndarray:
    padded = np.pad(flags, 1)
    return np.asarray(padded[:-2] | padded[2:])
