"""Pieces that many figures are made of."""

import numpy as np
import plotly.graph_objects as go

from dscore.arrays import Floats
from dscore.stats.summaries import Box, Histogram
from dscore.views.theme import DATA, MARK, faded, plain


def histogram_bars(
    histogram: Histogram, name: str = "", colour: str = DATA, *, density: bool = False
) -> go.Bar:
    edges, counts = histogram.edges, histogram.counts
    widths = np.diff(edges)
    return go.Bar(
        x=edges[:-1] + widths / 2,
        y=counts / (counts.sum() * widths) if density else counts,
        width=widths,
        customdata=np.column_stack([edges[:-1], edges[1:], counts]),
        hovertemplate="%{customdata[0]:,.4~g} to %{customdata[1]:,.4~g}: %{customdata[2]:,}"
        "<extra></extra>",
        marker={"color": faded(colour, 0.65), "line": {"color": colour, "width": 0.5}},
        name=plain(name),
        showlegend=bool(name),
    )


def box_traces(box: Box, name: object, colour: str = DATA) -> list[go.Box | go.Scatter]:
    """A horizontal box and its outliers, for a y axis of type "category"."""
    label = plain(name)
    return [
        go.Box(
            y=[label],
            lowerfence=[box.low],
            q1=[box.q1],
            median=[box.median],
            q3=[box.q3],
            upperfence=[box.high],
            orientation="h",
            marker={"color": colour},
            name=label,
            showlegend=False,
        ),
        go.Scatter(
            x=box.outliers,
            y=[label] * len(box.outliers),
            mode="markers",
            marker={"color": faded(colour, 0.6), "size": 5},
            hoverinfo="x",
            showlegend=False,
        ),
    ]


def curve(x: Floats, y: Floats, name: str, colour: str, **line: object) -> go.Scatter:
    """`line` takes Plotly's line properties, such as `dash="dash"` or `shape="hv"`."""
    return go.Scatter(x=x, y=y, mode="lines", name=plain(name), line={"color": colour, **line})


def band(x: Floats, low: Floats, high: Floats, name: str, colour: str) -> go.Scatter:
    return go.Scatter(
        x=np.concatenate([x, x[::-1]]),
        y=np.concatenate([high, low[::-1]]),
        mode="none",
        fill="toself",
        fillcolor=faded(colour, 0.2),
        hoverinfo="skip",
        name=plain(name),
        showlegend=bool(name),
    )


def mark_x(figure: go.Figure, x: float, name: str, colour: str = MARK, dash: str = "solid") -> None:
    """A vertical line, named in the legend, where labels cannot run into each other."""
    figure.add_shape(
        type="line",
        x0=x,
        x1=x,
        y0=0,
        y1=1,
        yref="y domain",
        line={"color": colour, "width": 2, "dash": dash},
        opacity=1,
        name=plain(name),
        showlegend=bool(name),
    )
