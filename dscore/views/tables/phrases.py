"""What the tables share in words: periods, blanks, weights and headings."""

from collections.abc import Iterable, Mapping

import pandas as pd

from dscore.stats.tables.grouping import unused_name
from dscore.stats.tables.periods import Period
from dscore.views.formats import rows_used
from dscore.views.wording import joined, level_name, quoted

WEIGHTS_METHOD = (
    "With weights, each row stands for as many people as its weight, and intervals and tests are "
    "design-based, for a sample with no strata or clusters."
)

_PERIOD_PATTERNS = {
    "hour": "%Y-%m-%d %H:00",
    "day": "%Y-%m-%d",
    "week": "Week of %Y-%m-%d",
    "month": "%Y-%m",
    "year": "%Y",
}


def group_text(label: object, period: Period | None = None) -> str:
    if not isinstance(label, pd.Timestamp):
        return level_name(label)
    if period == "quarter":
        return f"{label.year} Q{label.quarter}"
    if period is None:
        return str(label).removesuffix(" 00:00:00")
    return label.strftime(_PERIOD_PATTERNS[period])


def rows_notes(
    n_used: int, n_excluded: int, missing: Mapping[str, int], weights: str | None, unit: str = "row"
) -> list[str]:
    blanks = joined([f"{count:,} in {quoted(name)}" for name, count in missing.items()], 6)
    notes = [rows_used(n_used, n_excluded, unit=unit), *([f"Blanks: {blanks}."] if blanks else [])]
    return notes + weights_note(weights)


def weights_note(weights: str | None) -> list[str]:
    return [f"Weighted by {quoted(weights)}; numbers of rows are not."] if weights else []


def sentence(text: str, weights: str | None) -> str:
    """A headline says that it is weighted, since it is quoted without the notes."""
    return f"{text}, weighted by {quoted(weights)}." if weights else f"{text}."


def method(*paragraphs: str, weights: str | None) -> str:
    return "\n\n".join([*paragraphs, *([WEIGHTS_METHOD] if weights else [])])


def distinct(headings: Iterable[object]) -> list[str]:
    """Users' names and levels may equal each other, or a heading of ours."""
    found: list[str] = []
    for heading in headings:
        found.append(unused_name(str(heading), found))
    return found


def side_by_side(columns: Iterable[tuple[object, Iterable[object]]]) -> pd.DataFrame:
    """A table from pairs of a heading and its cells."""
    headings, cells = zip(*columns, strict=True)
    return pd.DataFrame(dict(zip(distinct(headings), map(list, cells), strict=True)))
