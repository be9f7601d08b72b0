"""A tree drawn on its side. Each node has a line to itself, so labels cannot overlap."""

import textwrap

import plotly.graph_objects as go

from dscore.learn.trees.nodes import Node
from dscore.learn.trees.rules import TreeDrawing
from dscore.views.formats import counted, number, percent
from dscore.views.theme import DATA, MARK, REFERENCE, colour, faded, labels, new_figure, plain
from dscore.views.trees.wording import MEASURES

_LINE_PIXELS = 50
_BAR_LENGTH = 0.26  # of the figure's width, as are the next two
_WIDEST_STEP = 0.06
_LAST_COLUMN = 0.18  # leaves a phone room for the labels
_HEADING_WIDTH = 40  # characters that fit there
_HEADING_PIXELS = 16
_MOST_CLASSES_HOVERED = 8


def tree_figure(drawing: TreeDrawing, title: str) -> go.Figure:
    """A click on a node's dot gives its number as `customdata`."""
    nodes = _top_to_bottom(drawing.nodes)
    step = min(_WIDEST_STEP, _LAST_COLUMN / max(1, *(node.depth for node in nodes)))
    places = {node.number: (node.depth * step, line) for line, node in enumerate(nodes)}
    xs, ys = zip(*places.values(), strict=True)
    legend = 24 * (1 + len(drawing.classes) // 9) if drawing.classes else 0
    wrapped = max(len(_heading(node)) for node in nodes) - 1
    height = (_LINE_PIXELS + _HEADING_PIXELS * wrapped) * len(nodes) + 75 + legend
    figure = new_figure(title, "", "", height=height)

    for on_path, hue, width in ((False, faded(REFERENCE, 0.7), 1.5), (True, MARK, 3)):
        corners: list[tuple[float | None, float | None]] = []
        for node in nodes:
            if node.parent is not None and (node.number in drawing.path) == on_path:
                (x0, y0), (x1, y1) = places[node.parent], places[node.number]
                corners += [(x0, y0), (x0, y1), (x1, y1), (None, None)]
        if not corners:
            continue
        figure.add_scatter(
            x=[x for x, _ in corners],
            y=[y for _, y in corners],
            mode="lines",
            line={"color": hue, "width": width},
            hoverinfo="skip",
            showlegend=False,
        )
    _add_bars(figure, drawing, nodes, [x + 0.012 for x in xs])
    figure.add_scatter(
        x=[x + 0.012 for x in xs],
        y=[y - 0.41 for y in ys],
        text=[_label(drawing, node) for node in nodes],
        mode="text",
        textposition="middle right",
        textfont={"size": 12},
        hoverinfo="skip",
        showlegend=False,
    )
    figure.add_scatter(
        x=xs,
        y=ys,
        mode="markers",
        marker={
            "size": [13 if _is_folded(node) else 10 for node in nodes],
            "symbol": [_symbol(node) for node in nodes],
            "color": [MARK if node.number in drawing.path else REFERENCE for node in nodes],
        },
        unselected={"marker": {"opacity": 1}},
        customdata=[node.number for node in nodes],
        hovertext=[_details(drawing, node) for node in nodes],
        hoverinfo="text",
        showlegend=False,
    )
    figure.update_xaxes(visible=False, range=[-0.02, 1])
    figure.update_yaxes(visible=False, range=[len(nodes) - 0.7, -0.85])
    return figure.update_layout(barmode="overlay", hovermode="closest", hoverdistance=150)


def has_folded_nodes(drawing: TreeDrawing) -> bool:
    return any(map(_is_folded, drawing.nodes))


def _top_to_bottom(nodes: list[Node]) -> list[Node]:
    """A node sits between its two branches."""
    children: dict[int | None, list[Node]] = {}
    for node in nodes:
        children.setdefault(node.parent, []).append(node)
    ordered, waiting = [], [(nodes[0], False)]
    while waiting:
        node, unfolded = waiting.pop()
        if unfolded or node.number not in children:
            ordered.append(node)
        else:
            upper, lower = children[node.number]
            waiting += [(lower, False), (node, True), (upper, False)]
    return ordered


def _add_bars(
    figure: go.Figure, drawing: TreeDrawing, nodes: list[Node], starts: list[float]
) -> None:
    """The class mix, or where the node's mean lies between the lowest and the highest."""
    parts: list[tuple[str, str, list[float]]] = [
        (name, colour(index), [node.counts[index] / node.count for node in nodes])
        for index, name in enumerate(labels(drawing.classes))
    ]
    if not parts:
        means = [float(node.prediction) for node in nodes]
        low, span = min(means), (max(means) - min(means)) or 1
        filled = [0.03 + 0.97 * (mean - low) / span for mean in means]
        parts = [("", DATA, filled), ("", faded(REFERENCE), [1 - share for share in filled])]
    for name, hue, shares in parts:
        figure.add_bar(
            x=[round(_BAR_LENGTH * share, 5) for share in shares],
            base=[round(start, 5) for start in starts],
            orientation="h",
            width=0.17,
            marker={"color": hue},
            unselected={"marker": {"opacity": 1}},
            name=name,
            showlegend=bool(name),
            hoverinfo="skip",
        )
        starts = [start + _BAR_LENGTH * share for start, share in zip(starts, shares, strict=True)]


def _label(drawing: TreeDrawing, node: Node) -> str:
    if drawing.classes:
        share = node.counts[drawing.classes.index(node.prediction)] / node.count
        facts = [f"{plain(node.prediction, 16)}: {percent(share, 0)} of {node.count:,}"]
        facts.append(f"{MEASURES[drawing.measure]} {node.impurity:.2f}")
        facts += [] if node.gain is None else [f"gain {node.gain:.3f}"]
    else:
        facts = [f"mean {number(float(node.prediction))} of {node.count:,}"]
        facts.append(f"SD {number(node.impurity**0.5)}")
        if node.gain is not None and node.impurity:
            facts.append(f"explains {percent(node.gain / node.impurity, 0)}")
    heading = "<br>".join(plain(line, _HEADING_WIDTH) for line in _heading(node))
    return f'<b>{heading}</b><br><span style="font-size:11px">{" · ".join(facts)}</span>'


def _heading(node: Node) -> list[str]:
    return textwrap.wrap(
        str(node.condition or "All rows"), _HEADING_WIDTH, max_lines=2, placeholder="…"
    )


def _details(drawing: TreeDrawing, node: Node) -> str:
    lines = [f"<b>{plain(node.condition or 'All rows', 120)}</b>", counted(node.count, "row")]
    mix = sorted(zip(node.counts, drawing.classes, strict=True), key=lambda pair: -pair[0])
    lines += [f"{plain(name)}: {count:,}" for count, name in mix[:_MOST_CLASSES_HOVERED] if count]
    state = "A leaf" if node.is_leaf else "Splits further" if _is_folded(node) else "A split"
    return "<br>".join([*lines, f"{state} (node {node.number})"])


def _is_folded(node: Node) -> bool:
    return not node.is_leaf and node.gain is None


def _symbol(node: Node) -> str:
    return "square" if node.is_leaf else "cross" if _is_folded(node) else "circle"
