"""The null distribution behind a p-value, and estimates side by side."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dscore.stats.hypothesis.null_distributions import NullDistribution
from dscore.views import formats
from dscore.views.formats import number
from dscore.views.theme import DATA, MARK, REFERENCE, faded, new_figure, ticks
from dscore.views.traces import curve, mark_off_scale, mark_x

MOST_IN_FOREST = 40


def null_figure(null: NullDistribution, axis: str, p_value: float, title: str) -> go.Figure:
    figure = new_figure(title, axis, "Chance" if null.bars else "Density")
    tail = f"As extreme: {formats.p_value(p_value)}"
    if null.bars:
        figure.add_bar(
            x=null.x,
            y=null.height - null.tail,
            marker_color=faded(REFERENCE, 0.5),
            showlegend=False,
        )
        figure.add_bar(x=null.x, y=null.tail, marker_color=faded(MARK, 0.7), name=tail)
        figure.update_layout(barmode="stack", bargap=0.08, legend_traceorder="normal")
    else:
        figure.add_trace(curve(null.x, null.height, "", REFERENCE))
        figure.add_trace(area(null.x, null.height, null.tail > 0, tail, MARK))
    figure.update_traces(hoverinfo="skip").update_layout(showlegend=True)
    low, high = null.x[0], null.x[-1]
    observed = f"Observed: {number(null.observed)}"
    if low - (high - low) / 2 <= null.observed <= high + (high - low) / 2 or low == high:
        mark_x(figure, null.observed, observed)
    else:
        mark_off_scale(figure, observed, left=null.observed < low, colour=MARK)
    # A density that soars at zero would flatten its own tail.
    top = (null.height if null.bars else null.height[5:]).max()
    return figure.update_yaxes(range=[0, 1.15 * top] if top else None)


def area(x: np.ndarray, height: np.ndarray, inside: np.ndarray, name: str, hue: str) -> go.Scatter:
    """The area under a curve wherever `inside`, with upright edges."""
    edges = np.flatnonzero(np.diff(np.concatenate([[0], inside, [0]]))).reshape(-1, 2)
    across = [v for a, b in edges for v in (x[a], *x[a:b], x[b - 1])]
    up = [v for a, b in edges for v in (0, *height[a:b], 0)]
    return go.Scatter(
        x=across or [None],
        y=up or [None],
        mode="none",
        fill="toself",
        fillcolor=faded(hue, 0.45),
        name=name,
        hoverinfo="skip",
    )


def forest_figure(
    rows: pd.DataFrame,
    names: Sequence[str],
    title: str,
    axis: str,
    reference: float,
    *,
    ratios: bool = False,
) -> go.Figure:
    """`rows` holds, in this order: the estimates, both ends, and whether each is significant."""
    values = rows.iloc[:, :3].to_numpy(np.float64)
    finite = values[np.isfinite(values) & (values > 0 if ratios else True)]
    # An open-ended interval runs on to just past everything else.
    least, most = finite.min(initial=reference), finite.max(initial=reference)
    ends = (
        (least / 1.5, most * 1.5)
        if ratios
        else (1.2 * least - 0.2 * most, 1.2 * most - 0.2 * least)
    )
    (centre, low, high), passes = np.clip(values, *ends).T, rows.iloc[:, 3].to_numpy(bool)
    figure = new_figure(title, axis, "", height=max(260, 160 + 26 * len(rows)))
    for chosen, name, hue, symbol in (
        (passes, "Significant after adjustment", DATA, "circle"),
        (~passes, "Not significant after adjustment", REFERENCE, "circle-open"),
    ):
        if not chosen.any():
            continue
        bars = {"array": (high - centre)[chosen], "arrayminus": (centre - low)[chosen], "width": 0}
        figure.add_scatter(
            x=centre[chosen],
            y=np.flatnonzero(chosen),
            error_x=bars | {"color": hue, "thickness": 2},
            mode="markers",
            marker={"color": hue, "size": 9, "symbol": symbol, "line": {"width": 2, "color": hue}},
            name=name,
            hoverinfo="x",
            showlegend=True,
        )
    mark_x(figure, reference, "", REFERENCE, "dash")
    figure.update_xaxes(type="log" if ratios else "linear", minorloglabels="complete")
    return figure.update_yaxes(ticks(names, 44), range=[len(rows) - 0.4, -0.6])
