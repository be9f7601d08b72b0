"""Turns a column's values into bin codes, once, so that no node has to sort them."""

import numpy as np

from dscore.core.arrays import Flags, Floats, Integers
from dscore.core.jit import kernel

BLANK = 0  # the code of a missing value; the bins of real values count up from 1
BYTE_BINS = 255


def exact_codes(values: Floats) -> tuple[Integers, int]:
    """A bin for each distinct value. Also returns how many there are."""
    distinct, ranks = np.unique(values, return_inverse=True)
    blank = np.isnan(values)
    return np.where(blank, BLANK, ranks + 1), len(distinct) - int(blank.any())


@kernel
def byte_codes(values: Floats, ordered: Floats, codes: Integers, mixed: Flags) -> int:
    """Fill `codes` with at most 255 bins of about equal counts. `ordered` is the sorted values.

    Flags in `mixed` the codes that stand for several distinct values. Returns the number of bins.
    """
    present = len(ordered)
    while present and np.isnan(ordered[present - 1]):
        present -= 1
    distinct = min(present, 1)
    for place in range(1, present):
        distinct += ordered[place] != ordered[place - 1]
    coarse = distinct > BYTE_BINS

    tops = np.full(BYTE_BINS + 1, np.inf)  # each bin's highest value
    bins, start = 0, 0
    while start < present:
        share = max(1, (present - start) // (BYTE_BINS - bins)) if coarse else 1
        top = ordered[start + share - 1]
        end = start + np.searchsorted(ordered[start:present], top, side="right")
        # A very common value, such as a zero, gets a bin to itself.
        if end - start > 2 * share and ordered[start] < top and bins < BYTE_BINS - 1:
            end = start + np.searchsorted(ordered[start:present], top, side="left")
        tops[bins], mixed[bins + 1] = ordered[end - 1], ordered[start] < ordered[end - 1]
        bins, start = bins + 1, end

    for row in range(len(values)):
        value, below = values[row], np.uint64(0)
        for step in (128, 64, 32, 16, 8, 4, 2, 1):  # a binary search with no branch to mispredict
            below += np.uint64(step * (tops[below + np.uint64(step - 1)] < value))
        codes[row] = BLANK if np.isnan(value) else below + np.uint64(1)
    return bins
