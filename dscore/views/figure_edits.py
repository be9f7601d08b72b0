"""What a user changed about a result's figures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from plotly.graph_objects import Figure

from dscore.views.theme import plain
from dscore.views.view import View


@dataclass(frozen=True)
class FigureEdits:
    """Stored in recipes. None leaves a thing as the view drew it."""

    title: str | None = None


def edited_view(view: View, edits: Sequence[FigureEdits]) -> View:
    """`edits` go by the position of the figure. The view may be cached, so it stays as it is."""
    if not edits:
        return view
    changed = [_edited(figure, each) for figure, each in zip(view.figures, edits, strict=False)]
    return replace(view, figures=[*changed, *view.figures[len(changed) :]])


def _edited(figure: Figure, edits: FigureEdits) -> Figure:
    if edits.title is None:
        return figure
    return Figure(figure).update_layout(title_text=plain(edits.title, 90))
