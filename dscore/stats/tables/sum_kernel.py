"""Sums by cell in one pass, which is several times quicker than a `bincount` for each."""

import numpy as np

from dscore.core.arrays import Floats, Integers
from dscore.core.jit import borrowing


@borrowing
def add_rows(cells: Integers, values: Floats, weights: Floats, sums: Floats) -> None:
    """Add each row into `sums`, which has a row per cell and a column per field of `CellSums`.

    Values are measured from their cell's first, so that squares of large values lose no digits.
    Without `weights`, which is then empty, only the first five columns are filled.
    """
    weighted = len(weights) > 0
    for row in range(len(cells)):
        if cells[row] < 0 or (weighted and np.isnan(weights[row])):
            continue
        cell, value = np.uint32(cells[row]), values[row]
        if np.isnan(value):
            sums[cell, 1] += 1
            continue
        if sums[cell, 0] == 0:
            sums[cell, 2] = value
        offset = value - sums[cell, 2]
        sums[cell, 0] += 1
        if weighted:
            weight = weights[row]
            sums[cell, 3] += weight * offset
            sums[cell, 4] += weight * offset * offset
            sums[cell, 5] += weight
            sums[cell, 6] += weight * weight
            sums[cell, 7] += weight * weight * offset
            sums[cell, 8] += weight * weight * offset * offset
        else:
            sums[cell, 3] += offset
            sums[cell, 4] += offset * offset
