"""The estimation plot: two groups' data beside the distribution of their difference or ratio."""

import numpy as np
import plotly.graph_objects as go

from dscore.stats.bootstrap.estimates import Bootstrap, GroupSummary
from dscore.views.bootstrap.replicates import drawn_ends, null_is_near
from dscore.views.formats import Style, alike
from dscore.views.theme import MARK, REFERENCE, axis_look, colour, faded, new_figure, plain, ticks
from dscore.views.traces import dots_by_place

_MOST_PAIRS_JOINED = 60


def estimation_figure(result: Bootstrap, style: Style, statistic: str, axis: str) -> go.Figure:
    """`statistic` names each group's estimate, and `axis` the contrast."""
    estimand = result.estimand
    shows_values = len(result.group_summaries[0].dots) > 0
    height = (estimand.value or "Value") if shows_values else statistic
    figure = new_figure("The data and the estimate", estimand.by or "Column", height)
    if shows_values:
        _add_dots(figure, result)
    # An SD or a variance is not a position on the values' axis, so it gets no mark there.
    if estimand.statistic not in ("sd", "variance"):
        for index, group in enumerate(result.group_summaries):
            _add_estimate(figure, index, group, statistic, as_bar=not shows_values)
    _add_contrast(figure, result)
    return figure.update_layout(
        showlegend=False,
        xaxis=ticks((group.label for group in result.group_summaries), 20)
        | {"domain": [0, 0.62], "range": [-0.6, 1.6]},
        yaxis={"tickformat": "~%" if estimand.statistic == "proportion" else None},
        xaxis2={"domain": [0.7, 1], "anchor": "y2", "range": [-0.3, 1.1], "visible": False},
        yaxis2=axis_look(axis, 45)
        | {
            "anchor": "x2",
            "side": "right",
            "tickformat": None if style is alike else "~%",
            "showgrid": False,
        },
    )


def _add_dots(figure: go.Figure, result: Bootstrap) -> None:
    first, second = (group.dots for group in result.group_summaries)
    joined = result.estimand.paired and len(first) <= _MOST_PAIRS_JOINED
    if joined:
        figure.add_scatter(
            x=np.tile([0, 1, np.nan], len(first)),
            y=np.column_stack([first, second, np.full(len(first), np.nan)]).ravel(),
            mode="lines",
            line={"color": faded(REFERENCE, 0.5), "width": 1},
            hoverinfo="skip",
        )
    figure.add_trace(dots_by_place([first, second], spread=0 if joined else 0.56, upright=True))


def _add_estimate(
    figure: go.Figure, index: int, group: GroupSummary, statistic: str, *, as_bar: bool
) -> None:
    if group.estimate is None:
        return
    hover = {"name": plain(statistic, 25), "hoverinfo": "y+name"}
    if as_bar:
        marker = {"color": faded(colour(index), 0.7)}
        figure.add_bar(x=[index], y=[group.estimate], width=0.6, marker=marker, **hover)
    else:
        x, line = [index - 0.38, index + 0.38], {"color": MARK, "width": 3}
        figure.add_scatter(x=x, y=[group.estimate] * 2, mode="lines", line=line, **hover)


def _add_contrast(figure: go.Figure, result: Bootstrap) -> None:
    edges, counts = result.histogram.edges, result.histogram.counts
    panel = {"xaxis": "x2", "yaxis": "y2"}
    figure.add_scatter(
        x=np.concatenate([[0], np.repeat(counts / counts.max(), 2), [0]]),
        y=np.repeat(edges, 2),
        mode="none",
        fill="toself",
        fillcolor=faded(REFERENCE, 0.35),
        hoverinfo="skip",
        **panel,
    )
    if result.null_value is not None and null_is_near(result.null_value, result.histogram):
        dashed = {"color": REFERENCE, "dash": "dash"}
        y = [result.null_value] * 2
        figure.add_scatter(x=[-0.3, 1.1], y=y, mode="lines", line=dashed, hoverinfo="y", **panel)
    ends, line = drawn_ends(result.inference, result.histogram), {"color": MARK, "width": 3}
    figure.add_scatter(x=[0, 0], y=ends, mode="lines", line=line, hoverinfo="y", **panel)
    marker = {"color": MARK, "size": 10}
    figure.add_scatter(x=[0], y=[result.estimate], marker=marker, hoverinfo="y", **panel)
