"""Which of the groups in a figure differ significantly, for the brackets that an edit can add."""

from collections.abc import Mapping
from typing import Any, Literal

from plotly.graph_objects import Figure

from dscore.stats.hypothesis.result import HypothesisTest, is_significant
from dscore.views.editing.brackets import offer_brackets
from dscore.views.wording import level_name


def with_follow_ups(
    figure: Figure,
    result: HypothesisTest,
    groups_on: Literal["x", "y"],
    places: Mapping[Any, float],
) -> Figure:
    """`places` says where each row of the summary is drawn."""
    if (pairs := _compared(result)) is None:
        return figure
    at = {_written(row): place for row, place in places.items()}
    drawn = [(at[a], at[b], p) for a, b, p in pairs if a in at and b in at]
    significant = [pair for pair in drawn if is_significant(pair[2], result.confidence)]
    return offer_brackets(figure, groups_on, significant) if drawn else figure


def _compared(result: HypothesisTest) -> list[tuple[Any, Any, float]] | None:
    pairs, rows = result.follow_ups, result.summary.index
    if pairs is None:
        # Two groups need no follow-up, as long as the test asks whether they differ.
        is_difference = result.estimate is not None and result.margin is None
        if len(rows) == 2 and is_difference and not result.null_value:
            return [(_written(rows[0]), _written(rows[1]), result.p_value)]
        return None
    # With two factors, a bracket can join the groups within one condition.
    crossed = rows.nlevels > 1
    pairs = pairs[pairs["kind"] == "simple_effect"] if crossed else pairs[pairs["within"] == ""]
    columns = (pairs[name] for name in ("within", "first", "second", "p_adjusted"))
    return [
        (_written((a, within) if crossed else a), _written((b, within) if crossed else b), p)
        for within, a, b, p in zip(*columns, strict=True)
    ]


def _written(row: Any) -> tuple[str, ...]:
    """Follow-ups hold some levels as text."""
    return tuple(map(level_name, row if isinstance(row, tuple) else (row,)))
