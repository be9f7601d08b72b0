"""What the data says about which test to recommend."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd

from dscore.stats.hypothesis import assumptions, measurements
from dscore.stats.hypothesis.anovas import factor_cells
from dscore.stats.hypothesis.counts import expected_counts, two_way_counts
from dscore.stats.hypothesis.repeated_measures import levels_and_changes, match_by_group
from dscore.table.columns import Level, column, numbers

_SUBJECTS_LOOKED_AT = 200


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


def suitable_anova(
    data: pd.DataFrame, value: str, by: str, groups: Sequence[Level] | None, second_by: str | None
) -> Literal["welch", "small_groups", "classic"]:
    """Only a group of one value, which has no spread, calls for assuming that all are equal."""
    if second_by is None:
        parts = measurements.independent_samples(data, value, by, groups, 0.95)[0]
    else:
        parts = list(factor_cells(data, value, by, second_by).values())
    if min(part.size for part in parts) < 2:
        return "classic"
    unsure = not all(part.variance for part in parts) or assumptions.small_group_cautions(parts)
    return "small_groups" if unsure and second_by is None else "welch"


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


def roles(data: pd.DataFrame, subject: str, names: Sequence[str]) -> tuple[list[str], list[str]]:
    """Those of `names` that tell a subject's rows apart, and those that stay the same."""
    who = column(data, subject)
    some = who.isin(who.head(100 * _SUBJECTS_LOOKED_AT).dropna().unique()[:_SUBJECTS_LOOKED_AT])
    names = [name for name in names if name != subject]
    rows = data.loc[some.to_numpy(), [subject, *names]].groupby(subject, observed=True)
    distinct, sizes = rows.nunique(), rows.size()
    within = [name for name in names if sizes.max() > 1 and (distinct[name] == sizes).mean() > 0.9]
    return within, [name for name in names if distinct[name].max() == 1]
