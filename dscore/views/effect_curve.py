"""A model's prediction against one predictor: partial dependence, or adjusted predictions."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dscore.core.arrays import Floats
from dscore.views.theme import REFERENCE, colour, faded, labels, new_figure, ticks
from dscore.views.traces import band, whiskers


def effect_figure(
    table: pd.DataFrame,
    title: str,
    x: str,
    y: str,
    *,
    by_level: bool,
    is_share: bool = False,
    curves: Floats | None = None,
    curves_name: str = "Single rows",
) -> go.Figure:
    """`table` has `value` and `estimate`, and may have `low` and `high`.

    `curves` are those of single rows, by row and value. Levels get dots, and numbers a line.
    With a column `group`, each group has the same values, and gets its own colour.
    """
    figure = new_figure(title, x, y, height=420)
    groups = [("Mean prediction", table)]
    if "group" in table:
        groups = [(str(name), rows) for name, rows in table.groupby("group", sort=False)]
    values = groups[0][1]["value"]
    places: Any = np.arange(len(values)) if by_level else values.to_numpy()
    if curves is not None:
        # One trace draws them all: a blank after each row breaks the line.
        figure.add_scatter(
            x=np.tile(np.append(places, places[-1]), len(curves)),
            y=np.column_stack([curves, np.full(len(curves), np.nan)]).ravel(),
            mode="lines",
            line={"color": faded(REFERENCE, 0.3), "width": 1},
            hoverinfo="skip",
            name=curves_name,
        )
    names = labels(name for name, _ in groups)
    for index, (_, rows) in enumerate(groups):
        hue, has_ends = colour(index), "low" in rows
        if has_ends and not by_level:
            figure.add_trace(band(places, rows["low"].to_numpy(), rows["high"].to_numpy(), "", hue))
        aside = 0.4 * (index + 0.5) / len(groups) - 0.2  # so that whiskers do not overlap
        figure.add_scatter(
            x=places + aside if by_level else places,
            y=rows["estimate"].to_numpy(),
            error_y=whiskers(rows, "estimate") if has_ends and by_level else None,
            mode="markers" if by_level else "lines+markers",
            line={"color": hue, "width": 3},
            marker={"color": hue, "size": 11 if by_level else 5},
            name=names[index],
        )
    if by_level:
        figure.update_xaxes(ticks(values), range=[-0.5, len(values) - 0.5])
    return figure.update_yaxes(tickformat=".1~%" if is_share else None)
