"""Where a chart's groups lie on its axes, and which colours and panels they get."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from dscore.stats.charts.groups import Groups
from dscore.stats.charts.result import Chart
from dscore.views.charts.canvas import Axis, Canvas, wrapped
from dscore.views.charts.naming import MARK_NAMES, full_label, group_labels
from dscore.views.theme import DATA, REFERENCE, colour, labels, plain, ticks
from dscore.views.wording import capital, joined

_MOST_TICKS = 8  # on an axis whose labels can be told from their neighbours
_LETTERS_ACROSS, _LONGEST_TITLE = 36, 48  # what a phone has room for


@dataclass(frozen=True)
class Series:
    """The cells of one colour in one panel. Their index is their place in the summary."""

    cells: pd.DataFrame
    panel: int
    place: int  # among the colours
    name: str  # plain; empty without colours
    hue: str


def each_series(chart: Chart) -> Iterator[Series]:
    colours, cells = chart.groups.get("colour"), chart.summary.cells
    names = labels(group_labels(colours)) if colours else [""]
    panels = {facet: panel for panel, facet in enumerate(facets_drawn(chart))}
    keys: Any
    for keys, own in cells.groupby(["colour", "facet"]):
        place, facet = map(int, keys)
        # The rest, or else the blanks, are grey.
        is_grey = colours is not None and colours.named <= place == len(names) - 1
        hue = REFERENCE if is_grey else colour(place) if colours else DATA
        yield Series(own, panels[facet], place, names[place], hue)


def facets_drawn(chart: Chart) -> list[int]:
    return sorted(chart.summary.cells["facet"].unique().tolist())


def canvas_for(
    chart: Chart, subject: str, titles: tuple[str, str], x: Axis, y: Axis, **looks: Any
) -> Canvas:
    """`subject` starts the title, which goes on to name the groups."""
    facets, colours = chart.groups.get("facet"), chart.groups.get("colour")
    headings = [full_label(facets, at) if facets else "" for at in facets_drawn(chart)]
    by = joined([str(each.name) for each in chart.groups.values()])
    fuller = [f"{subject} by {by}" if by else subject, subject]
    title = next((each for each in fuller if len(each) <= _LONGEST_TITLE), MARK_NAMES[chart.mark])
    canvas = Canvas(capital(title), wrapped(headings, *titles), x, y, **looks)
    if colours and chart.mark != "heatmap":
        legend = {"title": {"text": plain(colours.name, 24)}, "traceorder": "normal"}
        canvas.figure.update_layout(legend=legend)
    return canvas


def number_axis(log: bool, *, shares: bool = False) -> Axis:
    axis: Axis = {"exponentformat": "SI", "minexponent": 5, "separatethousands": True}
    axis |= {"type": "log", "minorloglabels": "complete", "nticks": 6} if log else {}
    return axis | {"tickformat": ".3~%"} if shares else axis


def place_axis(groups: Groups, *, downwards: bool = False) -> Axis:
    """Groups at 0, 1, 2 and so on."""
    axis: Axis = ticks(group_labels(groups), 22)
    count = len(groups.labels)
    if groups.is_continuous:
        every = -(-count // (3 * _MOST_TICKS if downwards else _MOST_TICKS))
        axis |= {name: axis[name][::every] for name in ("tickvals", "ticktext")}
    ends = [-0.5, count - 0.5]
    return axis | {"range": ends[::-1] if downwards else ends}


def needs_turning(chart: Chart) -> bool:
    """Whether the names across are too many or too long to lie side by side."""
    across = chart.groups.get("across")
    if across is None or across.is_continuous:
        return False
    letters = len(across.labels) * (1 + max(map(len, group_labels(across))))
    return letters * min(2, len(facets_drawn(chart))) > _LETTERS_ACROSS


def turned_height(chart: Chart, *, stacked: bool = False) -> int:
    """A panel's height when each group has a line of its own."""
    across, colours = chart.groups.get("across"), chart.groups.get("colour")
    side_by_side = len(colours.labels) if colours and not stacked else 1
    lines = len(across.labels) if across else 1
    return int(np.clip(lines * max(24, 8 + 10 * side_by_side), 150, max(900, 16 * lines)))


def dodge(chart: Chart, series: Series) -> tuple[float, float]:
    """How far a colour sits from its group's place, and the width that it has."""
    count = len(chart.groups["colour"].labels) if "colour" in chart.groups else 1
    width = 0.8 / count
    return (series.place - (count - 1) / 2) * width, width
