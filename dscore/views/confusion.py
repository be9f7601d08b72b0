"""The confusion matrix as a figure."""

import plotly.graph_objects as go

from dscore.learn.confusion import Confusion
from dscore.views.formats import percent
from dscore.views.theme import SEQUENTIAL, new_figure, plain

_MOST_CLASSES_WITH_SHARES = 6
_MOST_CLASSES_WITH_COUNTS = 30


def confusion_figure(confusion: Confusion, title: str = "Confusion matrix") -> go.Figure:
    """Cells are shaded by their share of the actual class, so that a rare class is seen too."""
    names = [plain(name, 24) for name in confusion.classes]
    size, places = len(names), list(range(len(names)))
    figure = new_figure(title, "Predicted", "Actual", height=min(760, max(300, 170 + 22 * size)))
    shares = confusion.shares
    figure.add_heatmap(
        z=shares.round(4),
        customdata=confusion.counts,
        hovertemplate="Actual %{y}, predicted %{x}: %{customdata:,} rows (%{z:.1%})<extra></extra>",
        colorscale=SEQUENTIAL,
        zmin=0,
        zmax=1.3,  # pale enough to write on
        showscale=False,
        xgap=2,
        ygap=2,
    )
    if size <= _MOST_CLASSES_WITH_COUNTS:
        # A heatmap's own text ignores the page's theme, and this follows it.
        figure.add_scatter(
            x=places * size,
            y=[actual for actual in places for _ in places],
            text=[
                _cell(*cell, size) for cell in zip(confusion.counts.flat, shares.flat, strict=True)
            ],
            mode="text",
            textfont={"size": 14 if size <= _MOST_CLASSES_WITH_SHARES else 10},
            hoverinfo="skip",
            showlegend=False,
        )
    ticks = {"tickvals": places, "ticktext": names, "showgrid": False, "fixedrange": True}
    figure.update_xaxes(**ticks, range=[-0.5, size - 0.5])
    figure.update_yaxes(**ticks, range=[size - 0.5, -0.5])
    return figure


def _cell(count: int, share: float, classes: int) -> str:
    if classes <= _MOST_CLASSES_WITH_SHARES:
        return f"<b>{count:,}</b> ({percent(share, 0)})" if count else "0"
    return f"{count:,}" if count else ""
