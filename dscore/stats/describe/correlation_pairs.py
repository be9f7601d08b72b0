"""What each pair in a matrix of correlations must allow for, within a budget of work."""

from collections.abc import Sequence

import numpy as np

from dscore.core.arrays import Floats
from dscore.stats.correlation import CorrelationMethod
from dscore.stats.correlation_inference import robust_z_variance
from dscore.stats.ranks import ranks_of
from dscore.stats.serial_correlation import (
    SerialCorrelation,
    Timeline,
    serial_in_correlation,
    serial_in_mean,
)
from dscore.table.columns import some_rows

_MOST_ROWS = 20_000  # enough to gauge a variance; all rows would take a pass for every pair
_MOST_SERIAL_CELLS = 20_000_000  # rows times pairs: a few seconds' work


def z_variances(
    columns: Sequence[Floats], pairs: Sequence[tuple[int, int]], method: CorrelationMethod
) -> list[float]:
    """Each pair's `robust_z_variance`, from a fixed sample of the rows of a long table."""
    rows = some_rows(len(columns[0]), _MOST_ROWS)
    sampled = [ranks_of(own[rows]) if method == "spearman" else own[rows] for own in columns]
    variances = []
    for i, j in pairs:
        x, y = sampled[i], sampled[j]
        if not (both := ~np.isnan(x + y)).all():
            x, y = (ranks_of(v[both]) if method == "spearman" else v[both] for v in (x, y))
        variances.append(robust_z_variance(x, y, method) if len(x) else 0.0)
    return variances


def serial_correlations(
    timeline: Timeline | None,
    columns: Sequence[Floats],
    pairs: Sequence[tuple[int, int]],
    method: CorrelationMethod,
) -> list[SerialCorrelation | None]:
    """Over the budget, a pair gets the allowance of its less dependent column, an upper bound."""
    if timeline is None:
        return [None] * len(pairs)
    scores = [ranks_of(own) for own in columns] if method == "spearman" else columns
    if len(timeline.rows) * len(pairs) <= _MOST_SERIAL_CELLS:
        return [serial_in_correlation(timeline, scores[i], scores[j]) for i, j in pairs]
    alone = [serial_in_mean(timeline, own) for own in scores]
    both = ([found for found in (alone[i], alone[j]) if found] for i, j in pairs)
    return [max(two, key=lambda x: x.effective_size) if len(two) == 2 else None for two in both]
