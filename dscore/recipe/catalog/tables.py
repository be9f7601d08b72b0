"""The tables of the Charts & Tables page, and the step that keeps a scale's score."""

from collections.abc import Sequence

import dscore
from dscore.recipe.catalog.entry import Entry
from dscore.recipe.catalog.steps import StepEntry
from dscore.table.columns import listed
from dscore.views.tables.cross_table import crosstab_view
from dscore.views.tables.sample_table import table_one_view
from dscore.views.tables.summaries import pivot_view, summary_view
from dscore.views.tables.surveys import ratings_view, reliability_view, ticks_view


def _scale_score(
    name: str, columns: list[str], reverse: Sequence[str] = (), statistic: str = "mean", **_: object
) -> str:
    reversing = f", reversing {listed(list(reverse), 4)}" if reverse else ""
    return f"Add '{name}', the {statistic} of {listed(columns, 4)}{reversing}"


ANALYSES = [
    Entry(dscore.pivot, pivot_view, "Pivot table"),
    Entry(dscore.summarize, summary_view, "Summary by group"),
    Entry(dscore.crosstab, crosstab_view, "Cross-tab"),
    Entry(dscore.table_one, table_one_view, "Table 1"),
    Entry(dscore.rating_items, ratings_view, "Rating items"),
    Entry(dscore.scale_reliability, reliability_view, "Scale reliability"),
    Entry(dscore.ticked_options, ticks_view, "Tick all that apply"),
]
STEPS = [StepEntry(dscore.scale_score, _scale_score, ())]
