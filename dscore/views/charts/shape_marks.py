"""Histograms, densities, cumulative curves, boxes and violins."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dscore.core.arrays import Floats
from dscore.core.randomness import random_state
from dscore.stats.charts.result import Chart
from dscore.stats.charts.shapes import Shape
from dscore.stats.summaries import Histogram
from dscore.views.charts import scales
from dscore.views.charts.estimate_marks import tooltips
from dscore.views.charts.scales import Series
from dscore.views.theme import faded
from dscore.views.traces import band, curve, histogram_bars, histogram_steps, whiskers


def overlaid_figure(chart: Chart) -> go.Figure:
    """Groups differ in size, so the histograms of several show shares."""
    as_shares = bool(chart.groups)
    rows = "Rows" if chart.weights is None else "Weighted count"
    heights = {
        "histogram": "Share of the group" if as_shares else rows,
        "density": "Density",
        "ecdf": "Share at or below",
    }[chart.mark]
    shares = chart.mark == "ecdf" or (chart.mark == "histogram" and as_shares)
    y_axis = scales.number_axis(chart.log_y and chart.y is None, shares=shares)
    canvas = scales.canvas_for(
        chart,
        f"distribution of {chart.value}",
        (str(chart.value), heights),
        scales.number_axis(_is_logged(chart)),
        y_axis | {"rangemode": "tozero"},
    )
    for series in scales.each_series(chart):
        for trace in _outline(chart, chart.summary.shapes[series.cells.index[0]], series):
            canvas.add(series.panel, trace, series.name)
    return canvas.finished()


def boxes_figure(chart: Chart) -> go.Figure:
    across = chart.groups.get("across")
    sideways = chart.value == chart.x or scales.needs_turning(chart)
    places = {"tickvals": [], "range": [-1, 1], "showgrid": False}
    canvas = scales.canvas_for(
        chart,
        f"distribution of {chart.value}",
        (str(across.name) if across else "", str(chart.value)),
        scales.place_axis(across, downwards=sideways) if across else places,
        scales.number_axis(_is_logged(chart)),
        sideways=sideways,
        height=max(240, scales.turned_height(chart)) if sideways else None,
    )
    for series in scales.each_series(chart):
        offset, width = scales.dodge(chart, series)
        x = series.cells["across"].to_numpy() + offset
        shapes = [chart.summary.shapes[cell] for cell in series.cells.index]
        if chart.mark == "box":
            body = _boxes(shapes, x, 0.75 * width, series.hue)
        else:
            body = _violins(shapes, x, width, series.hue)
        spread = 0 if chart.mark == "box" else 0.4 * width
        for trace in (
            body.update(name=series.name),
            _dots(shapes, x, spread, series.hue),
            _medians(chart, series.cells, x, series.hue),
        ):
            canvas.add(series.panel, trace, series.name)
    return canvas.finished()


def _is_logged(chart: Chart) -> bool:
    return chart.log_x if chart.value == chart.x else chart.log_y


def _outline(chart: Chart, shape: Shape, series: Series) -> list[go.Scatter | go.Bar]:
    if shape.edges is not None and shape.masses is not None:
        if not chart.groups:
            return [histogram_bars(Histogram(shape.edges, shape.masses))]
        steps = histogram_steps(shape.edges, shape.masses / shape.total, "", series.hue)
        return [steps.update(name=series.name)]
    if (own := shape.curve) is None:  # a single value has no density
        return []
    if chart.mark == "ecdf":
        x, low, high = np.repeat(own.x, 2)[1:], np.repeat(own.low, 2), np.repeat(own.high, 2)
        around = band(x, low[:-1].round(4), high[:-1].round(4), "", series.hue)
    else:
        around = band(own.x, own.low, own.high, "", series.hue)
    line = curve(own.x, own.y, "", series.hue, shape="hv" if chart.mark == "ecdf" else "linear")
    return [around, line.update(name=series.name, hoverinfo="x+y")]


def _boxes(shapes: list[Shape], x: Floats, width: float, hue: str) -> go.Box:
    parts = {"lowerfence": "low", "q1": "q1", "median": "median", "q3": "q3", "upperfence": "high"}
    return go.Box(
        x=x,
        **{name: [getattr(shape.box, own) for shape in shapes] for name, own in parts.items()},
        width=width,
        line={"color": hue, "width": 1.2},
        fillcolor=faded(hue, 0.15),
        hoverinfo="skip",
    )


def _violins(shapes: list[Shape], x: Floats, width: float, hue: str) -> go.Scatter:
    """Each is as wide as the others at its widest."""
    sides, values = [np.zeros(0)], [np.zeros(0)]
    for place, shape in zip(x, shapes, strict=True):
        if own := shape.curve:
            half = 0.48 * width * own.y / own.y.max()
            sides += [place + half, place - half[::-1], np.array([np.nan])]
            values += [own.x, own.x[::-1], np.array([np.nan])]
    return go.Scatter(
        x=np.concatenate(sides).round(3),
        y=np.concatenate(values),
        mode="lines",
        fill="toself",
        fillcolor=faded(hue, 0.15),
        line={"color": hue, "width": 1},
        hoverinfo="skip",
    )


def _dots(shapes: list[Shape], x: Floats, spread: float, hue: str) -> go.Scatter:
    values = [np.zeros(0) if shape.dots is None else shape.dots for shape in shapes]
    places = np.repeat(x, [len(each) for each in values])
    return go.Scatter(
        x=(places + spread * (random_state(0).rand(len(places)) - 0.5)).round(3),
        y=np.concatenate(values),
        mode="markers",
        marker={"color": faded(hue, 0.4), "size": 4},
        hoverinfo="skip",
    )


def _medians(chart: Chart, cells: pd.DataFrame, x: Floats, hue: str) -> go.Scatter:
    return go.Scatter(
        x=x,
        y=cells["estimate"].to_numpy(),
        error_y=whiskers(cells, "estimate", hue) | {"thickness": 4, "width": 0},
        mode="markers",
        marker={"color": "white", "size": 7, "line": {"color": hue, "width": 2}},
        hovertext=tooltips(chart, cells),
        hoverinfo="text",
    )
