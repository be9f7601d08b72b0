"""Ranks with ties, and the distributions of their sums."""

import math
from collections.abc import Sequence

import numpy as np
import scipy

from dscore.arrays import Floats, Integers, Interval
from dscore.options import Alternative
from dscore.pool import run_on_threads
from dscore.stats.testing.intervals import sided
from dscore.stats.testing.nulls import Null, as_far_out, discrete_null, t_null

EXACT_BELOW = 50


def midranks(ordered: Floats, noise: Floats | float = 0.0) -> tuple[Floats, float]:
    """Ranks of sorted values, and the sum of t³ - t over ties. Gaps within `noise` are ties."""
    starts = np.flatnonzero(np.append(True, np.diff(ordered) > noise))
    runs = np.diff(starts, append=len(ordered))
    tied = runs[runs > 1].astype(np.float64)
    return np.repeat(starts + (runs + 1) / 2, runs), float(np.sum(tied * tied * tied - tied))


def ranks_of(values: Floats) -> Floats:
    order = np.argsort(values)
    ranks = np.empty(len(values))
    ranks[order] = midranks(values[order])[0]
    return ranks


def pooled_ranks(parts: Sequence[Floats]) -> tuple[Floats, Floats, float]:
    """For sorted samples: each one's sum of ranks, all the ranks, and the tie term."""
    pooled = np.concatenate(parts)
    # A stable sort merges runs that are already in order.
    order = np.argsort(pooled, kind="stable")
    ranks, ties = midranks(pooled[order])
    owners = np.repeat(np.arange(len(parts)), list(map(len, parts)))[order]
    return np.asarray(np.bincount(owners, ranks), dtype=np.float64), ranks, ties


def subset_sum_counts(scores: Integers, size: int | None) -> Floats:
    """How many subsets of `scores` add up to 0, 1, 2 ...: those of `size` items, or all."""
    counts = np.zeros((1 if size is None else size + 1, int(scores.sum()) + 1))
    counts[0, 0], reach = 1, 1
    grown, source = (slice(None),) * 2 if size is None else (slice(1, None), slice(-1))
    for score in scores.tolist():
        counts[grown, score : reach + score] += counts[source, :reach]
        reach += score
    return np.asarray(counts[-1])


def exact_null(
    ranks: Floats, size: int | None, observed: float, alternative: Alternative
) -> tuple[float, Null]:
    """Mann-Whitney's U for `size` of these ranks, or with no size, Wilcoxon's signed-rank sum."""
    counts = subset_sum_counts(np.rint(2 * ranks).astype(np.int64), size)
    sums = np.arange(len(counts)) / 2 - (0 if size is None else size * (size + 1) / 2)
    centre = ranks.sum() / 2 if size is None else size * (len(ranks) - size) / 2
    return discrete_null(sums, counts, as_far_out(sums, observed, centre, alternative), observed)


def normal_null(
    observed: float, centre: float, sd: float, alternative: Alternative
) -> tuple[float, Null]:
    """With the continuity correction."""
    towards = {"two_sided": np.sign(observed - centre), "greater": 1, "less": -1}[alternative]
    p_value, null = t_null((observed - centre - towards / 2) / sd, math.inf, alternative)
    return p_value, Null(centre + sd * null.x, null.height / sd, null.tail / sd, observed, False)


def critical_rank(count: int, size: int | None, share: float, *, exact: bool) -> int:
    """How far in from either end of the sorted pairs an interval's limit lies; 0 if none can.

    It is found as if there were no ties, which can only widen the interval.
    """
    if exact:
        counts = subset_sum_counts(np.arange(1, count + 1), size)
        chances = np.cumsum(counts[np.argmax(counts > 0) :]) / counts.sum()
        return int(np.searchsorted(chances, share * (1 - 1e-12)))
    if size is None:
        pairs, variance = count * (count + 1) / 2, count * (count + 1) * (2 * count + 1) / 24
    else:
        pairs, variance = size * (count - size), size * (count - size) * (count + 1) / 12
    return max(0, math.floor(pairs / 2 + 0.5 + scipy.special.ndtri(share) * math.sqrt(variance)))


def median_of_sums(
    first: Floats, second: Floats | None, critical: int, alternative: Alternative
) -> tuple[float, Interval | None]:
    """Hodges and Lehmann's estimate and interval, over all pairs of sorted values.

    With no `second`, the pairs are those within `first`, each value with itself included.
    """
    from dscore.stats.testing.pair_sums import smallest_sum

    other = first if second is None else second
    total = len(first) * (len(first) + 1) // 2 if second is None else len(first) * len(second)
    edge = min(total, max(1, critical))
    wanted = [(total + 1) // 2, total // 2 + 1, edge, total + 1 - edge]
    ranks = sorted(set(wanted))

    def find(_: None, rank: int) -> float:
        return smallest_sum(first, other, rank, triangle=second is None)

    found = dict(zip(ranks, run_on_threads(find, None, ranks), strict=True))
    lower, upper, low, high = (found[rank] for rank in wanted)
    return (lower + upper) / 2, sided(low, high, alternative) if critical else None
