"""Scatter plots, and the matrix of pairs."""

import plotly.graph_objects as go

from dscore.stats.charts.result import Chart
from dscore.views.charts import scales
from dscore.views.charts.canvas import Canvas, Panel
from dscore.views.figures import density_cells, dots
from dscore.views.theme import MODEL
from dscore.views.traces import band, curve


def scatter_figure(chart: Chart) -> go.Figure:
    canvas = scales.canvas_for(
        chart,
        f"scatter of {chart.y} against {chart.x}",
        (str(chart.x), str(chart.y)),
        scales.number_axis(chart.log_x),
        scales.number_axis(chart.log_y),
    )
    _add_points(canvas, chart, 6 if chart.n_used < 500 else 4)
    for series in scales.each_series(chart):
        if fit := chart.summary.relations[series.cells.index[0]].curve:
            hue = series.hue if series.name else MODEL
            canvas.add(series.panel, band(fit.x, fit.low, fit.high, "", hue), series.name)
            canvas.add(
                series.panel, curve(fit.x, fit.y, "", hue).update(hoverinfo="x+y"), series.name
            )
    return canvas.finished()


def pairs_figure(chart: Chart) -> go.Figure:
    """Each pair once, below the diagonal."""
    pairs = chart.table.iloc[scales.facets_drawn(chart)]
    names = list(dict.fromkeys([*chart.table["first"], *chart.table["second"]]))
    panels = [
        Panel(
            names.index(second) - 1,
            names.index(first),
            f"r = {r:z.2f}" if abs(r) <= 1 else "",
            str(first),
            str(second),
        )
        for first, second, r in zip(pairs["first"], pairs["second"], pairs["estimate"], strict=True)
    ]
    axis = scales.number_axis(False) | {"nticks": 4}
    canvas = Canvas(
        "Matrix of pairs", panels, axis, axis, height=480 // len(names) + 40, matrix=True
    )
    _add_points(canvas, chart, 4 if chart.n_used < 500 else 3)
    return canvas.finished()


def _add_points(canvas: Canvas, chart: Chart, size: int) -> None:
    for series in scales.each_series(chart):
        points = chart.summary.relations[series.cells.index[0]].cloud
        if points.density is not None:
            unit = "Rows" if chart.weights is None else "Weighted count"
            canvas.add(series.panel, density_cells(points.density, unit))
        trace = dots(points, "", series.hue, None if points.density else size)
        canvas.add(series.panel, trace.update(name=series.name), series.name)
