"""A model's prediction against one predictor: partial dependence, or adjusted predictions."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dscore.core.arrays import Floats
from dscore.views.theme import DATA, REFERENCE, faded, new_figure, ticks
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
) -> go.Figure:
    """`table` has `value` and `estimate`, and may have `low` and `high`.

    `curves` are those of single rows, by row and value. Levels get dots, and numbers a line.
    """
    figure, has_ends = new_figure(title, x, y, height=420), "low" in table
    places: Any = np.arange(len(table)) if by_level else table["value"].to_numpy()
    if curves is not None:
        # One trace draws them all: a blank after each row breaks the line.
        figure.add_scatter(
            x=np.tile(np.append(places, places[-1]), len(curves)),
            y=np.column_stack([curves, np.full(len(curves), np.nan)]).ravel(),
            mode="lines",
            line={"color": faded(REFERENCE, 0.3), "width": 1},
            hoverinfo="skip",
            name="Single rows",
        )
    if has_ends and not by_level:
        figure.add_trace(band(places, table["low"].to_numpy(), table["high"].to_numpy(), "", DATA))
    figure.add_scatter(
        x=places,
        y=table["estimate"].to_numpy(),
        error_y=whiskers(table, "estimate") if has_ends and by_level else None,
        mode="markers" if by_level else "lines+markers",
        line={"color": DATA, "width": 3},
        marker={"color": DATA, "size": 11 if by_level else 5},
        name="Mean prediction",
    )
    if by_level:
        figure.update_xaxes(ticks(table["value"]), range=[-0.5, len(table) - 0.5])
    return figure.update_yaxes(tickformat=".1~%" if is_share else None)
