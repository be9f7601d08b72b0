"""Whole figures that several pages draw from the same summaries."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from dscore.core.arrays import Floats
from dscore.stats.summaries import Box, Cdf, CdfDistance, Cloud, Density, QuantilePlot
from dscore.views.formats import percent
from dscore.views.theme import DATA, MARK, MODEL, colour, faded, new_figure, plain, ticks
from dscore.views.traces import band, box_outline, curve, dots_by_place, quantile_dots


def box_figure(
    boxes: Sequence[Box], names: Sequence[object], value: str, by: str = ""
) -> go.Figure:
    figure = new_figure("Box plot", value, by, height=min(900, max(340, 28 * len(boxes))))
    figure.add_traces([box_outline(box, place, colour(place)) for place, box in enumerate(boxes)])
    if any(len(box.outliers) for box in boxes):
        figure.add_trace(dots_by_place([box.outliers for box in boxes]))
    margin = 0.5 + max(0, 3 - len(boxes)) / 2  # or a lone box would fill the figure
    ends = [len(boxes) - 1 + margin, -margin]
    return figure.update_yaxes(ticks(names), range=ends, showticklabels=len(boxes) > 1)


def cdf_figure(
    cdfs: Sequence[Cdf], names: Sequence[object], value: str, title: str = "Cumulative distribution"
) -> go.Figure:
    figure = new_figure(title, value, "Share at or below")
    for index, (cdf, name) in enumerate(zip(cdfs, names, strict=True)):
        shape = "linear" if cdf.smooth else "hv"
        figure.add_trace(
            curve(cdf.x, cdf.share, name if len(cdfs) > 1 else "", colour(index), shape=shape)
        )
    return figure.update_layout(xaxis={"range": _bulk(cdfs)}, yaxis={"tickformat": ".0%"})


def _bulk(cdfs: Sequence[Cdf]) -> tuple[float, float] | None:
    """The range of the middle 99%, if a few far values would squash it against the side."""
    ends = [cdf.x[np.searchsorted(cdf.share[:-1], [0.005, 0.995])] for cdf in cdfs]
    low, high = float(np.min(ends)), float(np.max(ends))
    whole = max(float(cdf.x[-1]) for cdf in cdfs) - min(float(cdf.x[0]) for cdf in cdfs)
    margin = (high - low) / 20
    return (low - margin, high + margin) if 0 < high - low < whole / 5 else None


def cdf_distance_figure(gap: CdfDistance, names: Sequence[object], value: str) -> go.Figure:
    """Two CDFs, with the largest gap between them marked."""
    figure = cdf_figure([gap.first, gap.second], names, value, "Largest gap between the curves")
    return figure.add_scatter(
        x=[gap.at, gap.at],
        y=gap.heights,
        mode="lines+markers",
        line={"color": MARK, "width": 3},
        name=f"Gap: {percent(gap.size)}",
    )


def quantile_figure(plot: QuantilePlot, value: str, title: str = "Normal Q-Q plot") -> go.Figure:
    figure = new_figure(title, "Normal score", value)
    figure.add_trace(band(plot.scores, plot.low, plot.high, "95% band", MODEL))
    figure.add_trace(curve(plot.scores, plot.line, "If normal", MODEL))
    return figure.add_trace(quantile_dots(plot, "Values", DATA))


def cloud_figure(cloud: Cloud, title: str, x: str, y: str) -> go.Figure:
    """A scatter plot, or a density for many rows. Add fitted lines with `curve` and `band`."""
    figure = new_figure(title, x, y)
    if cloud.density is not None:
        figure.add_trace(density_cells(cloud.density))
    return figure.add_trace(dots(cloud))


def density_cells(density: Density, unit: str = "Rows") -> go.Heatmap:
    counts = density.counts
    filled = counts > 0
    # On a plain scale the fullest cell would wash out all the others.
    shades = np.log(np.where(filled, counts, np.nan) / counts[filled].min())
    return go.Heatmap(
        x=density.x_edges,
        y=density.y_edges,
        z=shades.round(1),
        customdata=counts if counts.dtype.kind == "i" else counts.round(2),
        colorscale=[[0, faded(DATA, 0.12)], [1, DATA]],
        zmin=0,
        showscale=False,
        hoverongaps=False,
        hovertemplate=f"{unit}: %{{customdata:,}}<extra></extra>",
    )


def dots(cloud: Cloud, name: object = "", hue: str = DATA, size: float | None = None) -> go.Scatter:
    """A dot's area shows its weight, if it has one."""
    size = size or (3 if cloud.density else 7 if len(cloud.x) < 500 else 5)
    sizes: float | Floats = size
    if cloud.weights is not None:
        sizes = np.clip(size * np.sqrt(cloud.weights / cloud.weights.mean()), 2, 20).round(1)
    return go.Scatter(
        x=cloud.x,
        y=cloud.y,
        mode="markers",
        marker={"color": faded(hue, 0.55), "size": sizes, "line": {"width": 0}, "opacity": 1},
        hoverinfo="x+y",
        name=plain(name),
        showlegend=name != "",
    )
