"""The labels and ranges of a figure's axes."""

import math
import re
from dataclasses import dataclass
from datetime import date
from typing import Literal

import numpy as np
import pandas as pd

from dscore.core.errors import InputError
from dscore.views.chart_spec import Spec
from dscore.views.theme import plain

AxisName = Literal["x", "y", "second y"]
Scale = Literal["names", "number", "share", "log", "date"]

LONGEST_TEXT = 200
_LARGEST_END = 1e300
_DATES = (-8.5e12, 8.5e12)  # the years 1700 to 2239, in milliseconds


@dataclass(frozen=True)
class AxisEdits:
    """None leaves a thing as it was drawn. On an axis of dates, ends are Unix milliseconds."""

    label: str | None = None
    low: float | None = None
    high: float | None = None

    def __post_init__(self) -> None:
        check_text(self.label)
        if not all(end is None or abs(end) < _LARGEST_END for end in (self.low, self.high)):
            raise InputError("An axis must end at an ordinary number.")
        if self.low is not None and self.high is not None and self.low >= self.high:
            raise InputError("An axis must start below its end.")


@dataclass(frozen=True)
class Axis:
    """One axis as a reader sees it. In a figure of several panels, each has a part of it."""

    parts: list[Spec]
    label: str
    scale: Scale

    def takes(self, end: float | None) -> bool:
        if end is None or self.scale == "names":
            return False
        if self.scale == "date":
            return _DATES[0] < end < _DATES[1]
        return end > 0 or self.scale != "log"


def check_text(text: str | None) -> None:
    if text and len(text) > LONGEST_TEXT:
        raise InputError(f"Text in a figure can have up to {LONGEST_TEXT} characters.")


def title_of(part: Spec) -> str:
    return str(part.get("title", {}).get("text") or "")


def axes_of(spec: Spec) -> dict[AxisName, Axis]:
    across, up = (_visible_parts(spec["layout"], letter) for letter in "xy")
    second = [part for part in up[1:] if part.get("side") == "right"]
    first = [part for part in up if not any(part is other for other in second)]
    found: dict[AxisName, list[Spec]] = {"x": across, "y": first, "second y": second}
    return {
        name: Axis(parts, next(filter(None, map(title_of, parts)), ""), _scale(spec, name, parts))
        for name, parts in found.items()
        if parts
    }


def edit_axis(axis: Axis, edits: AxisEdits) -> None:
    if edits.label is not None:
        titled = [part for part in axis.parts if axis.label and title_of(part) == axis.label]
        for part in titled or axis.parts[:1]:
            part.setdefault("title", {})["text"] = plain(edits.label, LONGEST_TEXT)
    ends = [_plotted(axis, end) for end in (edits.low, edits.high)]
    if ends == [None, None]:
        return
    for part in axis.parts:
        drawn = part.get("range") or (None, None)
        low, high = (old if new is None else new for old, new in zip(drawn, ends, strict=True))
        if isinstance(low, int | float) and isinstance(high, int | float) and low >= high:
            low, high = ends  # the end that was drawn would turn the axis round
        if low is None or high is None:
            part.pop("range", None)
            fixed = {"maxallowed": high} if low is None else {"minallowed": low}
            part |= {"autorange": True, "autorangeoptions": fixed}
        else:
            part |= {"autorange": False, "range": [low, high]}


def _plotted(axis: Axis, end: float | None) -> float | str | None:
    if end is None or not axis.takes(end):
        return None
    if axis.scale == "date":
        return pd.Timestamp(round(end), unit="ms").isoformat()
    return math.log10(end) if axis.scale == "log" else end


def _visible_parts(layout: Spec, letter: str) -> list[Spec]:
    names = sorted(name for name in layout if re.fullmatch(rf"{letter}axis\d*", name))
    return [layout[name] for name in names if layout[name].get("visible") is not False]


def _scale(spec: Spec, name: AxisName, parts: list[Spec]) -> Scale:
    part = parts[0]
    if part.get("type") == "log":
        return "log"
    values = (trace.get(name[-1]) for trace in spec["data"])
    firsts = [each[0] for each in values if each is not None and len(each)]
    if part.get("type") == "date" or any(isinstance(x, date | np.datetime64) for x in firsts):
        return "date"
    if part.get("ticktext") is not None or any(isinstance(first, str) for first in firsts):
        return "names"
    return "share" if str(part.get("tickformat")).endswith("%") else "number"
