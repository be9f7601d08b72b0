"""Which test to recommend, where that depends on the data."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from dscore.stats.groups import choose_levels
from dscore.stats.testing import assumptions, samples
from dscore.stats.testing.anovas import factor_cells
from dscore.stats.testing.counts import count_levels, expected_counts
from dscore.table.columns import Level, levels, numbers


def counts_are_small(
    data: pd.DataFrame,
    rows: str,
    columns: str,
    count: str | None,
    groups: Sequence[Level] | None = None,
) -> bool:
    """Whether the chi-squared approximation is too rough for this table."""
    counts = count_levels(data, [choose_levels(data, rows, groups), levels(data, columns)], count)
    return assumptions.too_sparse(expected_counts(counts.cells))


def spreads_are_unknown(
    data: pd.DataFrame, value: str, by: str, groups: Sequence[Level] | None, second_by: str | None
) -> bool:
    """Whether the groups are too small for Welch's ANOVA, which needs each one's own spread."""
    if second_by is None:
        parts = samples.independent_samples(data, value, by, groups, 0.95)[0]
    else:
        parts = list(factor_cells(data, value, by, second_by).values())
    return not all(p.variance for p in parts) or bool(assumptions.small_group_cautions(parts))


def has_wild_values(data: pd.DataFrame, name: str) -> bool:
    """Whether an outlier or a long tail would decide a straight-line correlation."""
    values = numbers(data, name)
    present = values[~np.isnan(values)]
    if len(present) < 3:
        return False
    sample = samples.sample_of(present, name)
    return assumptions.outlier(sample) is not None or abs(sample.skew) > 2
