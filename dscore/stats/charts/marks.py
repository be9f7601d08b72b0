"""The marks that a chart can be drawn with, and which of them fit which kinds of column."""

from typing import Literal

from dscore.table.inference.kinds import MANY
from dscore.table.inference.profile import ColumnProfile

Mark = Literal[
    "histogram",
    "density",
    "ecdf",
    "box",
    "violin",
    "points",
    "bars",
    "stacked",
    "line",
    "heatmap",
    "scatter",
    "smooth",
    "pairs",
]

# The marks by the summary that they draw.
OVERLAID: tuple[Mark, ...] = ("histogram", "density", "ecdf")
SHAPES: tuple[Mark, ...] = ("box", "violin", *OVERLAID)
ESTIMATES: tuple[Mark, ...] = ("points", "bars", "stacked", "line", "heatmap")
RELATIONS: tuple[Mark, ...] = ("scatter", "smooth", "pairs")

_MOST_STEPS = 53  # the weeks of a year
_FEW_CODES = 5  # so few numbers may well be names, which a line should not join


def is_number(column: ColumnProfile) -> bool:
    return column.kind in ("number", "duration")


def has_steps(column: ColumnProfile, rows: int) -> bool:
    """Whether a number's values are few enough to be groups, as hours, doses and years are."""
    if not is_number(column):
        return False
    if column.role in ("time", "occasion"):
        return column.distinct <= MANY
    return column.distinct <= min(_MOST_STEPS, rows / 8)


def fitting_marks(x: ColumnProfile, y: ColumnProfile | None, rows: int) -> list[Mark]:
    """The best comes first. Only the order depends on how many values the columns have."""
    is_run = has_steps(x, rows) and (x.distinct > _FEW_CODES or x.role in ("time", "occasion"))
    in_order = x.kind == "date" or is_run
    is_measured = is_number(x) and not has_steps(x, rows)
    marks: list[Mark]
    if y is None:
        if is_number(x):
            return [*OVERLAID, "box", "violin", "bars", "stacked", "line"]
        return ["line", "bars", "stacked"] if in_order else ["bars", "stacked", "points"]
    if is_number(y):
        marks = ["points", "box", "violin", "bars", "stacked", "line", "heatmap"]
        if is_number(x):
            marks = ["scatter", "smooth", *marks, "pairs"]
        elif x.kind != "date":
            marks += OVERLAID
        best: Mark = "line" if in_order else "scatter" if is_measured else "points"
    else:
        marks = [*ESTIMATES, *(SHAPES if is_number(x) else ())]
        if y.distinct <= 2:
            best = "line" if in_order or is_measured else "points"
        else:
            best = "box" if is_measured else "stacked"
    return list(dict.fromkeys([best, *marks]))
