"""A figure of one or more panels, which takes traces drawn upright and can turn them sideways."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go

from dscore.core.arrays import Floats
from dscore.views.theme import REFERENCE, axis_look, new_figure, plain

Axis = dict[str, Any]

_ACROSS = 2  # more panels side by side could not be read on a phone
_GAP, _HEADING = 0.04, 34  # between panels: a share of the width, and pixels
_FRAME = 150  # pixels for the title, the axis and the legend


@dataclass(frozen=True)
class Panel:
    row: int
    column: int
    heading: str
    x_title: str
    y_title: str


def wrapped(headings: Sequence[str], x_title: str, y_title: str) -> list[Panel]:
    return [Panel(*divmod(at, _ACROSS), text, x_title, y_title) for at, text in enumerate(headings)]


class Canvas:
    """All panels share their scales. In a `matrix`, only those of a row or of a column do."""

    def __init__(
        self,
        title: str,
        panels: Sequence[Panel],
        x: Axis,
        y: Axis,
        *,
        height: int | None = None,
        sideways: bool = False,
        matrix: bool = False,
    ) -> None:
        self.sideways = sideways
        self._traces: list[Any] = []
        self._in_legend: set[str] = set()
        rows, columns = (max(getattr(p, side) for p in panels) + 1 for side in ("row", "column"))
        room = rows * (height or (310 if rows == 1 else 190)) + (rows - 1) * _HEADING
        self.figure = new_figure(title, "", "", height=room + _FRAME)
        layout: dict[str, Any] = {"annotations": [], "margin": {"t": 44 + 20 * (len(panels) > 1)}}
        for place, panel in enumerate(panels):
            is_lowest = not any(p.column == panel.column and p.row > panel.row for p in panels)
            titles = [panel.x_title, panel.y_title][:: -1 if sideways else 1]
            longest = 60 if len(panels) == 1 else 48 // max(columns, 2)
            across = axis_look(titles[0] if is_lowest else "", longest) | {"showgrid": sideways}
            up = axis_look(titles[1] if panel.column == 0 else "", longest)
            across |= (y if sideways else x) | {"showticklabels": is_lowest}
            up |= (x if sideways else y) | {"showticklabels": panel.column == 0}
            left, right = _span(panel.column, columns, _GAP)
            bottom, top = _span(rows - 1 - panel.row, rows, _HEADING / room)
            own = _suffix(place)
            across |= {"domain": [left, right], "anchor": f"y{own}", "ticks": ""}
            up |= {"domain": [bottom, top], "anchor": f"x{own}", "ticks": ""}
            for axis, letter, side in (across, "x", "column"), (up, "y", "row"):
                alike = [getattr(p, side) == getattr(panel, side) for p in panels]
                if (first := alike.index(True) if matrix else 0) != place:
                    axis["matches"] = letter + _suffix(first)
            layout |= {f"xaxis{own}": across, f"yaxis{own}": up}
            if panel.heading:
                layout["annotations"].append(_heading(panel.heading, left, top))
        self.figure.update_layout(layout, legend={"itemsizing": "constant"})
        if columns > _ACROSS:
            self.figure.update_xaxes(title_font_size=10).update_yaxes(title_font_size=10)

    def add(self, panel: int, trace: Any, group: str | None = None) -> None:
        """A `group` has one entry in the legend, which hides or shows all its traces."""
        for name in "x", "y":
            if isinstance(trace[name], np.ndarray) and trace[name].dtype.kind == "f":
                trace[name] = shortened(trace[name])
        if self.sideways:
            trace.x, trace.y = trace.y, trace.x
            if trace.type in ("bar", "box"):
                trace.orientation = "h"
            if "error_y" in trace and (whiskers := trace.error_y.to_plotly_json()):
                trace.error_x, trace.error_y = whiskers, None
        trace.xaxis, trace.yaxis = f"x{_suffix(panel)}", f"y{_suffix(panel)}"
        trace.showlegend = bool(trace.name) and trace.name not in self._in_legend
        trace.legendgroup = group
        self._in_legend.add(trace.name)
        self._traces.append(trace)

    def finished(self, **layout: Any) -> go.Figure:
        return self.figure.add_traces(self._traces).update_layout(layout)


def shortened(values: Floats) -> Floats:
    """With the digits that a screen can show, since a figure travels as text."""
    known = values[np.isfinite(values)]
    if not len(known) or not (width := float(np.ptp(known))):
        return values
    digits = 6 + max(0, math.floor(math.log10(np.abs(known).max() / width)))
    return np.array([float(f"{v:.{digits}g}") for v in values.flat]).reshape(values.shape)


def _suffix(panel: int) -> str:
    return str(panel + 1) if panel else ""


def _span(place: int, count: int, gap: float) -> tuple[float, float]:
    size = (1 - gap * (count - 1)) / count
    return place * (size + gap), min(1.0, place * (size + gap) + size)


def _heading(text: str, left: float, top: float) -> dict[str, Any]:
    return {
        "text": plain(text, 26),
        "x": left,
        "y": top,
        "xref": "paper",
        "yref": "paper",
        "xanchor": "left",
        "yanchor": "bottom",
        "showarrow": False,
        "font": {"size": 13, "weight": 700, "color": REFERENCE},
    }
