"""What a user changed about a result's figures. Recipes store it, so it is untrusted input."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from plotly.graph_objects import Figure

from dscore.core.errors import InputError
from dscore.views.chart_spec import Spec, copied_spec
from dscore.views.editing.axes import (
    LONGEST_TEXT,
    AxisEdits,
    AxisName,
    axes_of,
    check_text,
    edit_axis,
    title_of,
)
from dscore.views.editing.brackets import Brackets, draw_brackets
from dscore.views.editing.palettes import Palette, recolour
from dscore.views.theme import FONT_SIZE, plain, wrapped
from dscore.views.view import View

Legend = Literal["below", "right", "inside", "hidden"]

FONT_SIZES = range(8, 25)

_TITLE_LETTERS = 50  # as many as fit a phone, or half a page
_UPRIGHT = {"orientation": "v", "xref": "paper", "yref": "paper", "y": 1, "yanchor": "top"}
_LEGEND_PLACES = {
    "right": _UPRIGHT | {"x": 1.02, "xanchor": "left"},
    "inside": _UPRIGHT | {"x": 1, "xanchor": "right"},
}


@dataclass(frozen=True)
class FigureEdits:
    """Each default leaves a thing as the view drew it. An empty text removes it."""

    figure: str  # which one, from `figure_ids`
    title: str | None = None
    axes: dict[AxisName, AxisEdits] = field(default_factory=dict)
    legend: Legend = "below"
    legend_title: str | None = None
    legend_names: dict[str, str] = field(default_factory=dict)  # by the keys of `legend_entries`
    palette: Palette = "standard"
    font_size: int = FONT_SIZE
    brackets: Brackets = "none"

    def __post_init__(self) -> None:
        for text in (self.figure, self.title, self.legend_title, *self.legend_names.values()):
            check_text(text)
        if self.font_size not in FONT_SIZES:
            raise InputError(f"A font size must be from {FONT_SIZES[0]} to {FONT_SIZES[-1]}.")


def figure_ids(view: View) -> list[str]:
    """A figure is known by its title and axis labels, so that its edits never land on another.

    Its position would not do, since next week's file may add a figure or choose another column.
    Numbers in the title are left out: they follow the data.
    """
    ids, seen = [], Counter[str]()
    for figure in view.figures:
        layout = figure.layout.to_plotly_json()
        labels = [axis.label for axis in axes_of({"data": [], "layout": layout}).values()]
        words = repr([re.sub(r"-?\b\d[\d.,]*", "", title_of(layout)), labels])
        seen[words] += 1
        ids.append(_digest(f"{words}{seen[words]}"))
    return ids


def edited_view(view: View, edits: Sequence[FigureEdits]) -> View:
    """The view may be cached, so it and its figures stay as they are."""
    if not edits:
        return view
    by_id = {each.figure: each for each in edits}
    figures = [
        edited_figure(figure, by_id[name]) if name in by_id else figure
        for figure, name in zip(view.figures, figure_ids(view), strict=True)
    ]
    return replace(view, figures=figures)


def edited_figure(figure: Figure, edits: FigureEdits) -> Figure:
    spec = copied_spec(figure)
    for name, axis in axes_of(spec).items():
        edit_axis(axis, edits.axes.get(name, AxisEdits()))
    _edit_legend(spec, edits)
    draw_brackets(spec, edits.brackets)
    recolour(spec, edits.palette)
    _scale_fonts(spec, edits.font_size / FONT_SIZE)
    _edit_title(spec["layout"], edits)
    # Checking every property again would take longer than drawing the page.
    return Figure(spec["data"], spec["layout"] | {"template": {}}, _validate=False)


def legend_entries(spec: Spec) -> dict[str, str]:
    """What the legend names, by digest, so that an edit does not quote a level of the data."""
    named = [each for each in _legend_items(spec) if each.get("showlegend") is not False]
    is_shown = spec["layout"].get("showlegend") is not False
    return {_digest(each["name"]): each["name"] for each in named if is_shown}


def _edit_title(layout: Spec, edits: FigureEdits) -> None:
    title, margin, scale = layout["title"], layout["margin"], edits.font_size / FONT_SIZE
    margin["t"] = round(margin["t"] * max(1, scale))
    if edits.title is not None:
        title["text"] = wrapped(edits.title, _TITLE_LETTERS / scale)
        if breaks := title["text"].count("<br>"):
            line = 1.3 * title["font"]["size"]
            margin["t"] += round(breaks * line)
            layout["height"] += round(breaks * line)
            title |= {"yref": "container", "yanchor": "top", "y": 1 - 1.3 * line / layout["height"]}


def _legend_items(spec: Spec) -> list[Spec]:
    return [each for each in (*spec["data"], *spec["layout"].get("shapes", ())) if each.get("name")]


def _edit_legend(spec: Spec, edits: FigureEdits) -> None:
    layout = spec["layout"]
    for item in _legend_items(spec):
        if (name := edits.legend_names.get(_digest(item["name"]))) is not None:
            item["name"] = plain(name, LONGEST_TEXT)
            if not name:
                item["showlegend"] = False
    if edits.legend_title is not None:
        layout["legend"]["title"] = {"text": plain(edits.legend_title, LONGEST_TEXT)}
    if edits.legend == "hidden":
        layout["showlegend"] = False
    layout["legend"] |= _LEGEND_PLACES.get(edits.legend, {})


def _scale_fonts(part: Any, factor: float) -> None:
    if isinstance(part, list | tuple) and part and isinstance(part[0], dict):
        for each in part:
            _scale_fonts(each, factor)
    elif isinstance(part, dict):
        for name, value in part.items():
            if name.endswith("font") and "size" in value:
                value["size"] = value["size"] * factor
            else:
                _scale_fonts(value, factor)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
