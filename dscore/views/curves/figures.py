"""The figures that more than one view of the curves draws."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from dscore.learn.confusion import Confusion
from dscore.learn.curves.cumulative_gains import Lift
from dscore.learn.curves.operating_points import OperatingPoint
from dscore.learn.curves.roc_curve import BandedCurve, Roc
from dscore.learn.curves.scores import ScoreContext
from dscore.views import traces
from dscore.views.confusion import confusion_figure
from dscore.views.curves.wording import rest, title_of
from dscore.views.theme import MARK, PALETTE, REFERENCE, new_figure

AXIS_TITLES = {
    "rows": "Share of rows, highest scores first",
    "false_positive_rate": "False-positive rate",
}
_MOST_BANDS = 2  # more would hide the curves, so only the first score then has one
_MODEL_PLACES = {"forest": 0, "tree": 1, "linear": 2, "boosting": 3}


def colour_of(context: ScoreContext, name: str) -> str:
    """A model always has the same colour, and columns take those that are left."""
    if name in context.models:
        return PALETTE[_MODEL_PLACES[name]]
    taken = {PALETTE[_MODEL_PLACES[model]] for model in context.models}
    free = [colour for colour in PALETTE if colour not in taken]
    return free[context.names.index(name) - len(context.models)]


def titled(title: str, context: ScoreContext) -> str:
    return title if context.part == "rows" else f"{title}, on {context.part}"


def share_figure(title: str, x: str, y: str, *, y_is_share: bool = True) -> go.Figure:
    figure = new_figure(title, x, y, height=380)
    shares = {"range": [-0.015, 1.015], "tickformat": ".0%", "hoverformat": ".1%"}
    figure.update_xaxes(**shares)
    figure.update_yaxes(**(shares if y_is_share else {"hoverformat": ",.3~r"}))
    return figure


def add_lines(figure: go.Figure, lines: Sequence[BandedCurve], context: ScoreContext) -> None:
    for line in lines[: _MOST_BANDS if len(lines) <= _MOST_BANDS else 1]:
        known = ~np.isnan(line.band[0])
        colour = colour_of(context, line.name)
        low, high = line.band[:, known]
        figure.add_trace(traces.band(line.band_x[known], low, high, "", colour))
    for line in lines:
        name, colour = title_of(context, line.name), colour_of(context, line.name)
        figure.add_trace(traces.curve(line.x, line.y, name, colour))


def add_reference(figure: go.Figure, name: str, left: float, right: float) -> None:
    """A straight line across the figure."""
    ends = np.array([0.0, 1.0]), np.array([left, right])
    figure.add_trace(traces.curve(*ends, name, REFERENCE, dash="dash", width=1.5))


def add_marker(figure: go.Figure, x: float, y: float) -> None:
    marker = {
        "color": MARK,
        "size": 12,
        "symbol": "diamond",
        "line": {"color": "white", "width": 1},
    }
    figure.add_scatter(x=[x], y=[y], mode="markers", marker=marker, name="Threshold")


def roc_axes(title: str) -> go.Figure:
    figure = share_figure(title, "False-positive rate", "True-positive rate (sensitivity)")
    add_reference(figure, "Chance", 0, 1)
    return figure


def roc_figure(result: Roc) -> go.Figure:
    figure = roc_axes(titled("ROC curve", result.context))
    add_lines(figure, result.lines, result.context)
    return figure


def lift_lines(result: Lift, value: str, low: str, high: str) -> list[BandedCurve]:
    lines = []
    for name, table in result.tables.items():
        x, y = table["fraction"].to_numpy(), table[value].to_numpy()
        lines.append(BandedCurve(name, x, y, x, table[[low, high]].to_numpy().T))
    return lines


def lift_figure(result: Lift) -> go.Figure:
    rival = "Random order" if result.against is None else title_of(result.context, result.against)
    title = titled("Lift curve", result.context)
    figure = share_figure(title, AXIS_TITLES[result.over], "Lift", y_is_share=False)
    add_reference(figure, rival, 1, 1)
    add_lines(figure, lift_lines(result, "lift", "low", "high"), result.context)
    # A band can be very wide over the first few rows, which must not flatten the curves.
    top = max(table["lift"].fillna(1).max() for table in result.tables.values())
    band_top = max(table["high"].fillna(1).max() for table in result.tables.values())
    return figure.update_yaxes(range=[0, 1.05 * min(band_top, 1.6 * top)])


def decisions_figure(decisions: OperatingPoint, context: ScoreContext) -> go.Figure:
    counts = [
        [decisions.hits, decisions.misses],
        [decisions.false_alarms, decisions.correct_rejections],
    ]
    confusion = Confusion([context.positive, rest(context)], np.array(counts))
    return confusion_figure(confusion, "Confusion matrix at the threshold", context.positive)
