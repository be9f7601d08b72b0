"""Distinct values, their counts and their ranks."""

import numpy as np

from dscore.core.arrays import Floats, Integers


def count_runs(ordered: Floats) -> tuple[Floats, Integers]:
    """The distinct values among sorted ones, and how often each occurs."""
    starts = np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1]))[: len(ordered)]
    return ordered[starts], np.diff(starts, append=len(ordered))


def mid_ranks(counts: Integers) -> Floats:
    """The rank, from 1, of each distinct value: ties share the average of their places."""
    ranks: Floats = np.cumsum(counts) - (counts - 1) / 2
    return ranks
