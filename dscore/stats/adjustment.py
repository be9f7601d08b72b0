"""Adjusting p-values for the number of tests."""

from typing import Literal

import numpy as np

from dscore.core.arrays import Floats
from dscore.core.options import check_choice

Adjustment = Literal["holm", "benjamini_hochberg", "none"]


def adjust(p_values: Floats, method: Adjustment) -> Floats:
    """As R's `p.adjust`. A NaN stays NaN and does not count as a test.

    By hand, as SciPy lacks Holm's method, and statsmodels is a heavy import for four lines.
    """
    check_choice("adjustment", method, Adjustment)
    adjusted = np.array(p_values, dtype=np.float64)
    order = np.argsort(adjusted)[: np.count_nonzero(~np.isnan(adjusted))]
    ordered, ranks = adjusted[order], np.arange(1, len(order) + 1)
    if method == "holm":
        adjusted[order] = np.maximum.accumulate(ordered * ranks[::-1])
    elif method == "benjamini_hochberg":
        adjusted[order] = np.minimum.accumulate((ordered * len(order) / ranks)[::-1])[::-1]
    return np.minimum(adjusted, 1)
