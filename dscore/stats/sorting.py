"""Sorting a long column of numbers, at much the same speed on every processor."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

WORTH_A_KERNEL = 50_000  # on fewer values, loading Numba would cost more than any sort


def in_order(values: NDArray[Any]) -> NDArray[Any]:
    """As `np.sort`, which takes six times as long on AMD's Zen 4 as on the models either side."""
    if len(values) < WORTH_A_KERNEL or values.dtype not in (np.float64, np.int64, np.uint64):
        return np.sort(values)
    from dscore.stats.radix_sort import radix_sorted

    return radix_sorted(values)
