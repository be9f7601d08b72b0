"""The confusion matrix as a figure."""

import plotly.graph_objects as go

from dscore.learn.confusion import Confusion
from dscore.views.formats import percent
from dscore.views.theme import SEQUENTIAL, new_figure, ticks
from dscore.views.traces import cell_labels

_MOST_CLASSES_WITH_SHARES = 6
_MOST_CLASSES_WITH_COUNTS = 30


def confusion_figure(confusion: Confusion, title: str, positive: object = None) -> go.Figure:
    """Cells are shaded by their share of the actual class, so that a rare class is seen too.

    Of two classes, the `positive` one comes second.
    """
    size = len(confusion.classes)
    step = -1 if size == 2 and confusion.classes[0] == positive else 1
    counts, shares = confusion.counts[::step, ::step], confusion.shares[::step, ::step]
    figure = new_figure(title, "Predicted", "Actual", height=min(760, max(300, 170 + 22 * size)))
    figure.add_heatmap(
        z=shares.round(4),
        customdata=counts,
        hovertemplate="Actual %{y}, predicted %{x}: %{customdata:,} rows (%{z:.1%})<extra></extra>",
        colorscale=SEQUENTIAL,
        zmin=0,
        zmax=1.3,  # pale enough to write on
        showscale=False,
        xgap=2,
        ygap=2,
    )
    if size <= _MOST_CLASSES_WITH_COUNTS:
        texts = [
            [_cell(*cell, size) for cell in zip(*row, strict=True)]
            for row in zip(counts, shares, strict=True)
        ]
        figure.add_trace(cell_labels(texts, 14 if size <= _MOST_CLASSES_WITH_SHARES else 10))
    axis = ticks(confusion.classes[::step]) | {"fixedrange": True}
    figure.update_xaxes(axis, range=[-0.5, size - 0.5])
    return figure.update_yaxes(axis, range=[size - 0.5, -0.5])


def _cell(count: int, share: float, classes: int) -> str:
    if classes <= _MOST_CLASSES_WITH_SHARES:
        return f"<b>{count:,}</b> ({percent(share, 0)})" if count else "0"
    return f"{count:,}" if count else ""
