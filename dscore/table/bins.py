"""Bins of equal count."""

import numpy as np

from dscore.core.arrays import Floats, Integers


def equal_count_cuts(ordered: Floats | Integers, bins: int) -> Integers:
    """The positions among sorted values at which each bin after the first starts.

    Ties stay together, and a value that fills a bin gets one of its own.
    """
    wanted = np.arange(1, bins) * len(ordered) // bins
    before = np.searchsorted(ordered, ordered[wanted], "left")
    after = np.searchsorted(ordered, ordered[wanted], "right")
    fills_a_bin = after - before > len(ordered) / bins
    is_before = wanted - before <= after - wanted
    cuts = np.union1d(before[is_before | fills_a_bin], after[~is_before | fills_a_bin])
    inside: Integers = cuts[(cuts > 0) & (cuts < len(ordered))]
    return inside
