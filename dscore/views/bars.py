"""Named bars from the top down, with their intervals."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dscore.views.labels import real_name
from dscore.views.theme import faded, new_figure, plain, ticks
from dscore.views.traces import whiskers

MOST_BARS = 25


def bar_figure(title: str, x: str, y: str, names: Sequence[object]) -> go.Figure:
    """An empty line for each name."""
    figure = new_figure(title, x, y, height=170 + 24 * max(len(names), 4))
    margin = 0.5 + max(0, 3 - len(names)) / 2  # or a lone bar would fill the figure
    return figure.update_layout(
        xaxis={"showgrid": True, "zeroline": True, "exponentformat": "power"},
        yaxis=ticks(names) | {"range": [len(names) - 1 + margin, -margin]},
        barmode="overlay",
        showlegend=True,
    )


def add_bars(
    figure: go.Figure, rows: pd.DataFrame, value: str, among: object, name: str, colour: str
) -> None:
    """Bars of `value` for the rows flagged in `among`, with whiskers if they have `low` and `high`.

    A bar's `customdata` starts with its row's name, so that a click can tell which it was.
    """
    lines = np.flatnonzero(np.broadcast_to(np.asarray(among), len(rows)))
    if not len(lines):
        return
    rows = rows.iloc[lines]
    ends = [rows[end] for end in ("low", "high") if end in rows]
    span = " (%{customdata[1]:.3~g} to %{customdata[2]:.3~g})" if ends else ""
    figure.add_bar(
        x=rows[value].to_numpy(),
        y=lines.tolist(),
        orientation="h",
        width=0.7,
        error_x=whiskers(rows, value) if ends else None,
        customdata=list(zip(map(real_name, rows.index), *ends, strict=True)),
        hovertemplate=f"%{{x:.3~g}}{span}<extra></extra>",
        marker={"color": faded(colour, 0.75)},
        name=plain(name),
        showlegend=bool(name),
    )


def top_title(subject: str, count: int) -> str:
    return subject + (f" (the first {MOST_BARS} of {count:,})" if count > MOST_BARS else "")
