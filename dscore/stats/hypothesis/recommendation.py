"""What the data says about which test to recommend."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from dscore.stats.hypothesis import assumptions, measurements
from dscore.stats.hypothesis.anovas import factor_cells
from dscore.stats.hypothesis.counts import expected_counts, two_way_counts
from dscore.stats.hypothesis.repeated_measures import levels_and_changes, match_by_group
from dscore.table.columns import Level, numbers


def counts_are_small(
    data: pd.DataFrame,
    rows: str,
    columns: str,
    groups: Sequence[Level] | None,
    positive: Level | None,
    count: str | None,
) -> bool:
    """Whether the chi-squared approximation is too rough for this table."""
    counts = two_way_counts(data, rows, columns, groups, positive, count)
    return assumptions.too_sparse(expected_counts(counts.cells))


def has_single_value_cell(data: pd.DataFrame, value: str, by: str, second_by: str) -> bool:
    """Such a cell has no spread, so a two-way ANOVA must assume that all spreads are equal."""
    return min(cell.size for cell in factor_cells(data, value, by, second_by).values()) < 2


def suits_classic_mixed_anova(data: pd.DataFrame, **layout: Any) -> bool:
    """Whether the groups are alike in size and spread.

    `layout` holds the options of `mixed_anova` that say where the values are.
    """
    wanted = ("between_groups", "columns", "value", "by", "groups", "subject")
    parts = match_by_group(data, layout["between"], *map(layout.get, wanted))
    levels, changes = levels_and_changes([part.values for part in parts.values()])
    sizes = [sample.size for sample in levels]
    alike = not (assumptions.spreads_differ(levels) or assumptions.spreads_differ(changes))
    return alike and max(sizes) <= 1.25 * min(sizes)


def has_extreme_values(data: pd.DataFrame, name: str) -> bool:
    """Whether an outlier or a long tail would decide a straight-line correlation."""
    values = numbers(data, name)
    present = values[~np.isnan(values)]
    if len(present) < 3:
        return False
    sample = measurements.sample_of(present, name)
    return assumptions.outlier(sample) is not None or abs(sample.skew) > 2
