"""A shape in words and as a figure."""

import plotly.graph_objects as go

from dscore.stats.distributions.shape import NORMAL_TOLERANCE, Shape, ShapeKind
from dscore.views.formats import number
from dscore.views.theme import MODEL, new_figure
from dscore.views.traces import curve, histogram_bars

# The verb, and what follows it.
_SHAPE_WORDS: dict[ShapeKind, tuple[str, str]] = {
    "normal": ("is", "close to normal"),
    "two_peaks": ("has", "two peaks or more"),
    "piled": ("is", "piled on a few values"),
    "outliers": ("is", "close to normal but for a few far values"),
    "right_skew": ("is", "skewed to the right"),
    "left_skew": ("is", "skewed to the left"),
    "heavy_tails": ("has", "heavier tails than a normal curve"),
    "flat": ("is", "flatter than a normal curve, with short tails"),
}

DISTANCE = f"""Distance from normal is how far the sorted values typically lie, in standard \
deviations, from where a normal distribution would put them. Up to {NORMAL_TOLERANCE} counts as \
close enough, and so does any distance that a normal sample of this size could show by chance. \
Skew and tails (excess kurtosis) are both 0 for a normal curve."""


def shape_words(shape: Shape, *, still: bool = False) -> str:
    """To follow a column's name: "is skewed to the right"."""
    verb, rest = _SHAPE_WORDS[shape.kind]
    if still:
        verb = "is still" if verb == "is" else "still has"
    return f"{verb} {rest}"


def subject(value: str, by: str | None) -> str:
    return f"'{value}'" if by is None else f"Within the groups of '{by}', '{value}'"


def axis_title(value: str, by: str | None) -> str:
    return value if by is None else f"{value}, less its group's mean"


def two_places(value: float) -> str:
    return number(round(value, 2)) if abs(value) >= 100 else f"{round(value, 2) + 0.0:.2f}"


def shape_figure(shape: Shape, title: str, x: str, y: str = "Rows") -> go.Figure:
    """The histogram under the normal curve of the same mean and SD."""
    figure = new_figure(title, x, y, height=320).update_layout(showlegend=False)
    figure.add_trace(histogram_bars(shape.histogram))
    return figure.add_trace(curve(*shape.curve, "Normal curve", MODEL))
