"""Other palettes. Each of the theme's colours gives way to the one in the same place."""

import re
from typing import Any, Literal

import numpy as np

from dscore.views.chart_spec import Spec
from dscore.views.theme import DIVERGING, PALETTE, SEQUENTIAL, colour

Palette = Literal["standard", "bright", "muted", "greyscale"]
Rgb = tuple[int, ...]

# The two in colour are Paul Tol's. All leave the theme's eighth, a grey for references, as it is.
_PALETTES = {
    "bright": ("#4477AA", "#CCBB44", "#228833", "#AA3377", "#66CCEE", "#EE6677", "#BBBBBB"),
    "muted": ("#44AA99", "#DDCC77", "#117733", "#AA4499", "#88CCEE", "#CC6677", "#999933"),
    "greyscale": ("#5C5C5C", "#A8A8A8", "#7C7C7C", "#C0C0C0", "#6A6A6A", "#545454", "#989898"),
}
# Greys are hard to tell apart, so what the legend names also differs in form.
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
_SYMBOLS = ("circle", "square", "triangle-up", "diamond", "x", "triangle-down", "cross")
_HATCHES = ("", "/", ".", "\\", "x", "-", "|", "+")
# In grey the two ends of a diverging scale would look alike, and hide the sign.
# This one stays light enough for the text in its cells.
_LIGHT_TO_DARK = [[0, "rgba(110,110,110,0.02)"], [1, "rgba(110,110,110,0.7)"]]
_COLOUR = re.compile(r"#([0-9A-Fa-f]{6})|rgba?\((\d+), ?(\d+), ?(\d+)(?:, ?([\d.]+))?\)")
_MOST_GROUPS = 64


def recolour(spec: Spec, palette: Palette) -> None:
    if palette == "standard":
        return
    if palette == "greyscale":
        _vary_forms(spec["data"])
    swaps = dict(zip(map(_rgb, PALETTE), map(_rgb, _PALETTES[palette]), strict=False))

    def swapped(found: re.Match[str]) -> str:
        old = _rgb(found[0])
        new = swaps.get(old) or (_grey(old) if palette == "greyscale" else old)
        return f"rgba({','.join(map(str, new))},{found[5] or 1})"

    def changed(name: str, value: Any) -> Any:
        """Only properties that hold colours are touched, since a label may look like one."""
        if isinstance(value, dict):
            return {key: changed(key, part) for key, part in value.items()}
        if name == "colorscale" and palette == "greyscale" and _is_heat(value):
            return _LIGHT_TO_DARK
        if isinstance(value, list | tuple) and ("color" in name or _holds_parts(value)):
            return [changed(name, each) for each in value]
        return _COLOUR.sub(swapped, value) if "color" in name and isinstance(value, str) else value

    spec |= changed("", spec)


def _holds_parts(values: list[Any] | tuple[Any, ...]) -> bool:
    return bool(values) and isinstance(values[0], dict)


def _is_heat(scale: Any) -> bool:
    return isinstance(scale, list) and scale in (DIVERGING, SEQUENTIAL)


def _rgb(text: str) -> Rgb:
    found = _COLOUR.fullmatch(text)
    if not found:
        return ()
    return tuple(bytes.fromhex(found[1])) if found[1] else tuple(map(int, found.group(2, 3, 4)))


def _grey(rgb: Rgb) -> Rgb:
    red, green, blue = rgb
    return (round(0.299 * red + 0.587 * green + 0.114 * blue),) * 3


def _vary_forms(traces: list[Spec]) -> None:
    """By colour, so that a group has the same form in every panel."""
    places = {_rgb(colour(place)): place for place in range(_MOST_GROUPS)}

    def place_of(trace: Spec) -> int | None:
        hue = trace.get("line", {}).get("color") or trace.get("marker", {}).get("color")
        return places.get(_rgb(hue)) if isinstance(hue, str) else None

    named = [place_of(trace) for trace in traces if trace.get("name")]
    in_legend = [place for place in dict.fromkeys(named) if place is not None]
    for trace in traces:
        if (place := place_of(trace)) is None or place not in in_legend:
            continue
        turn = in_legend.index(place)
        if trace["type"] == "bar":
            hatch = {"shape": _HATCHES[turn % len(_HATCHES)], "fillmode": "overlay"}
            trace.setdefault("marker", {}).setdefault("pattern", hatch)
        elif trace["type"] in ("scatter", "scattergl"):
            trace.setdefault("line", {}).setdefault("dash", _DASHES[turn % len(_DASHES)])
            marker = trace.setdefault("marker", {})
            if set(np.ravel(marker.get("symbol", "circle"))) == {"circle"}:
                marker["symbol"] = _SYMBOLS[turn % len(_SYMBOLS)]
