"""Brackets that join the groups whose follow-up comparison is significant."""

from collections.abc import Iterable
from html import escape
from typing import Literal

from plotly.graph_objects import Figure

from dscore.views import formats
from dscore.views.chart_spec import Spec
from dscore.views.theme import REFERENCE

Brackets = Literal["none", "stars", "p-values"]
Pair = tuple[float, float, float]  # two places on the axis of groups, and their adjusted p-value

MOST_BRACKETS = 21  # every pair of seven groups
STARS = {"***": 0.001, "**": 0.01, "*": 0.05}

_TIER, _ALL_TIERS = 0.075, 0.55  # as shares of the plot


def offer_brackets(figure: Figure, groups_on: Literal["x", "y"], pairs: Iterable[Pair]) -> Figure:
    """Note in the figure which pairs differ significantly. Only an edit draws them."""
    found = [[float(min(a, b)), float(max(a, b)), float(p)] for a, b, p in pairs]
    return figure.update_layout(meta={"groups_on": groups_on, "significant": found})


def significant_pairs(spec: Spec) -> list[Pair] | None:
    """None if the figure is not one of groups that were compared."""
    meta = spec["layout"].get("meta")
    return meta.get("significant") if isinstance(meta, dict) else None


def draw_brackets(spec: Spec, style: Brackets) -> None:
    """They stand beside the plot, so that no range hides them. It is all of them or none."""
    pairs, layout = significant_pairs(spec), spec["layout"]
    if style == "none" or not pairs or len(pairs) > MOST_BRACKETS:
        return
    groups = layout["meta"]["groups_on"]
    values = "x" if groups == "y" else "y"
    tiers = _tiers(pairs)
    step = min(_TIER, _ALL_TIERS / len(tiers))
    edge = 1 - step * (len(tiers) + 0.3)
    layout[f"{values}axis"]["domain"] = [0, edge]
    frame = {f"{groups}ref": groups, f"{values}ref": "paper"}
    shapes, labels = list(layout.get("shapes", ())), list(layout.get("annotations", ()))
    for number, tier in enumerate(tiers):
        bar = edge + step * (number + 0.4)
        foot = bar - step / 5
        for first, second, p in tier:
            gap = min(0.04, (second - first) / 25)  # between two that meet at a group
            start, end = first + gap, second - gap
            corners = [(start, foot), (start, bar), (end, bar), (end, foot)]
            points = (f"{a},{b}" if groups == "x" else f"{b},{a}" for a, b in corners)
            line = {"color": REFERENCE, "width": 1.3}
            shapes.append(frame | {"type": "path", "path": "M" + "L".join(points), "line": line})
            labels.append(
                frame
                | {groups: (first + second) / 2, values: bar, "text": _label(p, style)}
                | {f"{values}anchor": "left" if values == "x" else "bottom", "borderpad": 0}
                | {"textangle": 90 if values == "x" else 0, "showarrow": False}
                | {"font": {"color": "#767676", "size": 14 if style == "stars" else 11}}
            )
    layout |= {"shapes": shapes, "annotations": labels}


def _tiers(pairs: list[Pair]) -> list[list[Pair]]:
    """The shortest go nearest to the data, and those that do not overlap share a tier."""
    tiers: list[list[Pair]] = []
    for pair in sorted(pairs, key=lambda pair: (pair[1] - pair[0], pair[0])):
        free = (t for t in tiers if all(pair[0] >= b or pair[1] <= a for a, b, _ in t))
        if (tier := next(free, None)) is None:
            tiers.append([pair])
        else:
            tier.append(pair)
    return tiers


def _label(p: float, style: Brackets) -> str:
    stars = next((stars for stars, level in STARS.items() if p < level), "")
    return stars if stars and style == "stars" else escape(formats.p_value(p))
