"""Ranks and normal scores."""

import numpy as np
import scipy

from dscore.core.arrays import Floats, Integers


def count_runs(ordered: Floats) -> tuple[Floats, Integers]:
    """The distinct values among sorted ones, and how often each occurs."""
    starts = np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1]))[: len(ordered)]
    return ordered[starts], np.diff(starts, append=len(ordered))


def mid_ranks(counts: Integers) -> Floats:
    """The rank, from 1, of each distinct value: ties share the average of their places."""
    ranks: Floats = np.cumsum(counts) - (counts - 1) / 2
    return ranks


def dense_ranks(values: Floats) -> Integers:
    """Each row's place, from 1, among the distinct values. A blank gets 0."""
    blank = np.isnan(values)
    # A NaN would send the sort down a path many times slower.
    order = np.argsort(np.where(blank, np.inf, values))[: len(values) - np.count_nonzero(blank)]
    counts = count_runs(values[order])[1]
    dense = np.zeros(len(values), dtype=np.int32)
    dense[order] = np.repeat(np.arange(1, len(counts) + 1, dtype=np.int32), counts)
    return dense


def ranks_from_dense(dense: Integers) -> Floats:
    """Mid-ranks from dense ranks, or from any subset of them, with no second sort."""
    return np.append(np.nan, mid_ranks(np.bincount(dense)[1:]))[dense]


def ranks_of(values: Floats) -> Floats:
    """Each row's mid-rank; blanks stay blank. Quicker than SciPy's `rankdata`."""
    return ranks_from_dense(dense_ranks(values))


def scores_of_ranks(ranks: Floats | Integers, size: int) -> Floats:
    """Where these ranks are expected among `size` standard normal values (Blom's formula)."""
    scores: Floats = scipy.special.ndtri((ranks - 0.375) / (size + 0.25))
    return scores


def normal_scores(size: int) -> Floats:
    """The scores of all ranks from 1 to `size`. The upper half mirrors the lower."""
    lower = scores_of_ranks(np.arange(1.0, size // 2 + 1), size)
    return np.concatenate([lower, np.zeros(size % 2), -lower[::-1]])
