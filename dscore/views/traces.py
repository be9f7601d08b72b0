"""Pieces that many figures are made of."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dscore.core.arrays import Floats
from dscore.core.randomness import random_state
from dscore.stats.summaries import Box, Histogram, QuantilePlot
from dscore.views.theme import DATA, MARK, REFERENCE, faded, plain
from dscore.views.theme import colour as group_colour

_DOTS_ACROSS = 100


def histogram_bars(
    histogram: Histogram, name: object = "", colour: str = DATA, *, density: bool = False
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
        showlegend=name != "",
    )


def histogram_steps(edges: Floats, heights: Floats, name: object, colour: str) -> go.Scatter:
    """A histogram as a tinted outline, through which those of other groups show."""
    steps = curve(np.repeat(edges, 2), np.pad(np.repeat(heights, 2), 1), name, colour, width=1.5)
    return steps.update(fill="tozeroy", fillcolor=faded(colour))


def box_outline(box: Box, place: int, colour: str) -> go.Box:
    """A horizontal box, for a y axis of `ticks`."""
    return go.Box(
        y=[place],
        lowerfence=[box.low],
        q1=[box.q1],
        median=[box.median],
        q3=[box.q3],
        upperfence=[box.high],
        orientation="h",
        width=0.5,
        line={"color": colour, "width": 1.5},
        fillcolor=faded(colour, 0.2),
        hoverinfo="x",
        showlegend=False,
    )


def dots_by_place(
    values: Sequence[Floats], *, spread: float = 0, upright: bool = False
) -> go.Scatter:
    """Every group's dots at its own place and in its own colour, as one trace."""
    places = np.repeat(np.arange(len(values)), [len(each) for each in values])
    across = places + spread * (random_state(0).rand(len(places)) - 0.5)
    along, count = np.concatenate(values), max(2, len(values))
    return go.Scatter(
        x=across.astype(np.float32) if upright else along,
        y=along if upright else across.astype(np.float32),
        mode="markers",
        marker={
            "color": places.astype(np.int16),
            "colorscale": [[place / (count - 1), group_colour(place)] for place in range(count)],
            "cmin": 0,
            "cmax": count - 1,
            "opacity": 0.55,
            "size": 5,
        },
        hoverinfo="y" if upright else "x",
        showlegend=False,
    )


def whiskers(rows: pd.DataFrame, centre: str, colour: str = REFERENCE) -> dict[str, object]:
    """Error bars from the column `low` to the column `high`."""
    return {
        "array": (rows["high"] - rows[centre]).to_numpy(),
        "arrayminus": (rows[centre] - rows["low"]).to_numpy(),
        "color": colour,
        "thickness": 1.5,
        "width": 3,
    }


def cell_labels(texts: Sequence[Sequence[str]], size: int = 13) -> go.Scatter:
    """Text on a heatmap. Plotly's own cell text is coloured as if the page were white."""
    cells = [(x, y, text) for y, row in enumerate(texts) for x, text in enumerate(row)]
    across, down, words = zip(*cells, strict=True)
    return go.Scatter(
        x=across,
        y=down,
        text=words,
        mode="text",
        textfont={"size": size},
        hoverinfo="skip",
        showlegend=False,
    )


def curve(x: Floats, y: Floats, name: object, colour: str, **line: object) -> go.Scatter:
    """`line` takes Plotly's line properties, such as `dash="dash"` or `shape="hv"`."""
    style = {"color": colour, **line}
    return go.Scatter(x=x, y=y, mode="lines", line=style, name=plain(name), showlegend=name != "")


def band(x: Floats, low: Floats, high: Floats, name: object, colour: str) -> go.Scatter:
    """Where `low` is NaN, the band has a gap."""
    x, low, high = map(np.asarray, (x, low, high))
    known = np.flatnonzero(~np.isnan(low))
    runs = [run for run in np.split(known, np.flatnonzero(np.diff(known) > 1) + 1) if len(run) > 1]
    # Each run is an outline of its own, which a NaN ends.
    around = [np.concatenate([run, run[::-1], run[:1]]) for run in runs]
    heights = [np.concatenate([high[run], low[run[::-1]], [np.nan]]) for run in runs]
    return go.Scatter(
        x=x[np.concatenate([known[:0], *around])[:-1]],
        y=np.concatenate([low[:0], *heights])[:-1],
        mode="none",
        fill="toself",
        fillcolor=faded(colour, 0.2),
        hoverinfo="skip",
        name=plain(name),
        showlegend=name != "",
    )


def mark_x(
    figure: go.Figure, x: float, name: object, colour: str = MARK, dash: str = "solid"
) -> None:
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
        showlegend=name != "",
    )


def mark_off_scale(figure: go.Figure, text: str, *, left: bool, colour: str = REFERENCE) -> None:
    """An arrow to a value so far out that a line there would squash the figure to a spike."""
    figure.add_annotation(
        text=f"← {plain(text)}" if left else f"{plain(text)} →",
        x=int(not left),
        y=1,
        xref="paper",
        yref="paper",
        xanchor="left" if left else "right",
        yanchor="bottom",
        yshift=-4,
        showarrow=False,
        font={"color": colour},
    )


def quantile_dots(plot: QuantilePlot, name: object, colour: str) -> go.Scatter:
    """Dots that would lie on top of each other are left off, since each costs time to draw."""
    steps = [
        np.diff(each, prepend=each[0]) / (np.ptp(each) or 1) for each in (plot.scores, plot.values)
    ]
    _, kept = np.unique((np.cumsum(np.hypot(*steps)) * _DOTS_ACROSS).astype(int), return_index=True)
    return go.Scatter(
        x=plot.scores[kept],
        y=plot.values[kept],
        mode="markers",
        marker={"color": faded(colour, 0.8), "size": 5},
        name=plain(name),
    )
