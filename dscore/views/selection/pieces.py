"""Bars with intervals, and the wording that the views of feature selection share."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dscore.table.columns import listed
from dscore.views.formats import counted, level
from dscore.views.theme import REFERENCE, faded, new_figure, plain

MOST_BARS = 25
ADJUSTMENTS = {"holm": "Holm", "benjamini_hochberg": "Benjamini-Hochberg", "none": "None"}

_LONGEST_NAME = 32


def bar_figure(title: str, x: str, y: str, names: Sequence[object]) -> go.Figure:
    """A line for each name, from the top down. Lines are numbered, as two names may print alike."""
    figure = new_figure(title, x, y, height=170 + 24 * max(len(names), 4))
    figure.update_yaxes(
        tickvals=list(range(len(names))),
        ticktext=[plain(name, _LONGEST_NAME) for name in names],
        range=[len(names) - 0.5, -0.5],
        showgrid=False,
    )
    figure.update_xaxes(showgrid=True, zeroline=True, exponentformat="power")
    return figure.update_layout(barmode="overlay", showlegend=True)


def add_bars(
    figure: go.Figure, rows: pd.DataFrame, value: str, among: object, name: str, colour: str
) -> None:
    """Bars of `value` with whiskers from `low` to `high`, for the rows flagged in `among`.

    A bar's `customdata` starts with its row's name, so that a click can tell which it was.
    """
    lines = np.flatnonzero(np.broadcast_to(np.asarray(among), len(rows)))
    if not len(lines):
        return
    rows = rows.iloc[lines]
    figure.add_bar(
        x=rows[value].to_numpy(),
        y=lines.tolist(),
        orientation="h",
        width=0.7,
        error_x=whiskers(rows, value),
        customdata=list(zip(map(str, rows.index), rows["low"], rows["high"], strict=True)),
        hovertemplate="%{x:.3~g} (%{customdata[1]:.3~g} to %{customdata[2]:.3~g})<extra></extra>",
        marker={"color": faded(colour, 0.75)},
        name=plain(name),
    )


def whiskers(rows: pd.DataFrame, value: str) -> dict[str, object]:
    return {
        "array": (rows["high"] - rows[value]).to_numpy(),
        "arrayminus": (rows[value] - rows["low"]).to_numpy(),
        "color": REFERENCE,
        "thickness": 1.5,
        "width": 3,
    }


def headed(
    rows: pd.DataFrame, headings: dict[str, str], confidence: float, index: str | None = None
) -> pd.DataFrame:
    """The columns named in `headings`, under those headings, led by the index if it is named."""
    ends = {"low": f"{level(confidence)} low", "high": f"{level(confidence)} high"}
    shown = rows[list(headings)].rename(columns=headings | ends)
    return shown.rename_axis(index).reset_index() if index else shown


def top_title(subject: str, count: int) -> str:
    return subject + (f" (the first {MOST_BARS} of {count:,})" if count > MOST_BARS else "")


def row_notes(n_used: int, n_excluded: int, sampled: bool, left_out: Sequence[str]) -> list[str]:
    rows = counted(n_used, "row")
    if sampled:
        notes = [f"A random {rows} of {n_used + n_excluded:,} used."]
    else:
        notes = [f"{rows} used" + (f"; {n_excluded:,} have no target." if n_excluded else ".")]
    if left_out:
        notes.append(f"Left out as ID, free text or constant: {listed(list(left_out), 5)}.")
    return notes
