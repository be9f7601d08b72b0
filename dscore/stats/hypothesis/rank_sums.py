"""Ranks with ties, and the distributions of their sums.

By hand, as SciPy's exact rank tests ignore ties, and it gives no Hodges-Lehmann interval.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import scipy

from dscore.core.arrays import Floats, Integers, Interval
from dscore.core.options import Alternative
from dscore.core.pool import run_each
from dscore.stats.hypothesis.null_distributions import (
    NullDistribution,
    as_far_out,
    discrete_null,
    t_null,
)
from dscore.stats.intervals import fisher_z_interval, sided
from dscore.stats.moments import dot
from dscore.stats.ranks import count_runs, mid_ranks
from dscore.stats.welch import satterthwaite_dof

_EXACT_BELOW = 50


@dataclass(frozen=True)
class RankStatistic:
    """Two samples' values ranked together."""

    statistic: float  # Mann-Whitney's U, or Wilcoxon's V
    runs: Floats  # how often each distinct value occurs
    first_size: int | None  # of the first group; None for signed ranks
    rank_biserial: float
    standard_error: float  # of the rank-biserial r, from each value's share of wins
    dof: float

    @property
    def count(self) -> int:
        return int(self.runs.sum())

    @property
    def exact(self) -> bool:
        first = self.first_size or 0
        return max(first, self.count - first) < _EXACT_BELOW

    def null_moments(self, ties: float) -> tuple[float, float]:
        """The statistic's mean and SD under the null hypothesis, given the `tie_term`."""
        n, first = self.count, self.first_size
        if first is None:
            return n * (n + 1) / 4, math.sqrt(n * (n + 1) * (2 * n + 1) / 24 - ties / 48)
        pairs = first * (n - first)
        return pairs / 2, math.sqrt(pairs / 12 * (n + 1 - ties / (n * (n - 1))))


def tie_term(runs: Floats | Integers) -> float:
    """The sum of t³ - t over runs of t tied values."""
    tied = runs[runs > 1].astype(np.float64)
    return float(np.sum(tied * tied * tied - tied))


def rank_groups(first: Floats, second: Floats) -> RankStatistic:
    """Of two sorted samples. The error is Brunner and Munzel's, which needs no equal spreads."""
    from dscore.stats.hypothesis.sorted_merge import running_counts

    counts, m, n = running_counts(first, second, 0.0, 0.0), len(first), len(second)
    runs = np.diff(counts)
    # Twice the number of each sample's values that lie below a value, with ties counting half.
    below = counts[:, 1:] + counts[:, :-1]
    u = dot(runs[0], below[1]) / 2
    # Centred and squared in place, these give the variance of each sample's placements.
    below -= [[2 * (m - u / n)], [2 * u / m]]
    below *= below
    variances = [
        dot(runs[own], below[1 - own]) / (other**2 * size * max(1, size - 1))
        for own, (size, other) in enumerate([(m, n), (n, m)])
    ]
    dof = satterthwaite_dof(variances, (max(1, m - 1), max(1, n - 1))) if any(variances) else 1
    return RankStatistic(
        u, runs[0] + runs[1], m, 2 * u / (m * n) - 1, math.sqrt(sum(variances)), dof
    )


def rank_signs(gaps: Floats, atol: float, rtol: float) -> RankStatistic:
    """Of sorted differences other than 0. Sizes tie as in `running_counts`."""
    from dscore.stats.hypothesis.sorted_merge import running_counts

    zero, count = int(np.searchsorted(gaps, 0)), len(gaps)
    counts = running_counts(gaps[zero:], -gaps[:zero][::-1], atol, rtol)
    (ups, downs), (up, down) = np.diff(counts), counts[:, 1:] + counts[:, :-1]
    v = (dot(ups, up) + dot(ups, down) + count - zero) / 2
    # How many differences would make a positive sum with each, doubled and with ties counting half.
    with_ups, with_downs = 2 * (count - zero) + down, 2 * (count - zero) - up
    centre = (dot(ups, with_ups) + dot(downs, with_downs)) / count
    squares = dot(ups, (with_ups - centre) ** 2) + dot(downs, (with_downs - centre) ** 2)
    error = 2 * math.sqrt(squares / (count * max(1, count - 1))) / count
    return RankStatistic(
        v, ups + downs, None, 4 * v / (count * (count + 1)) - 1, error, max(1, count - 1)
    )


def rank_biserial_interval(
    ranked: RankStatistic, confidence: float, alternative: Alternative
) -> Interval | None:
    if abs(ranked.rank_biserial) == 1 or not ranked.standard_error:
        return None
    error = ranked.standard_error / (1 - ranked.rank_biserial**2)
    return fisher_z_interval(ranked.rank_biserial, error, confidence, alternative, ranked.dof)


def ranks_by_sample(parts: Sequence[Floats]) -> list[Floats]:
    """For sorted samples: each value's rank among them all."""
    pooled = np.concatenate(parts)
    # A stable sort merges runs that are already in order.
    order = np.argsort(pooled, kind="stable")
    runs, ranks = count_runs(pooled[order])[1], np.empty(len(pooled))
    ranks[order] = np.repeat(mid_ranks(runs), runs)
    return np.split(ranks, np.cumsum([len(part) for part in parts[:-1]]))


def subset_sum_counts(scores: Integers, size: int | None) -> Floats:
    """How many subsets of `scores` add up to 0, 1, 2 ...: those of `size` items, or all."""
    counts = np.zeros((1 if size is None else size + 1, int(scores.sum()) + 1))
    counts[0, 0], reach = 1, 1
    grown, source = (slice(None),) * 2 if size is None else (slice(1, None), slice(-1))
    for score in scores.tolist():
        counts[grown, score : reach + score] += counts[source, :reach]
        reach += score
    return np.asarray(counts[-1])


def rank_null(ranked: RankStatistic, alternative: Alternative) -> tuple[float, NullDistribution]:
    """Exact given the ties for small samples; otherwise normal, with the continuity correction."""
    observed, size = ranked.statistic, ranked.first_size
    centre, sd = ranked.null_moments(tie_term(ranked.runs))
    if ranked.exact:
        runs = ranked.runs.astype(np.int64)
        # Doubled, since tied values share ranks that end in a half.
        counts = subset_sum_counts(np.repeat(2 * mid_ranks(runs), runs).astype(np.int64), size)
        sums = np.arange(len(counts)) / 2 - (0 if size is None else size * (size + 1) / 2)
        extreme = as_far_out(sums, observed, centre, alternative)
        return discrete_null(sums, counts, extreme, observed)
    towards = {"two_sided": np.sign(observed - centre), "greater": 1, "less": -1}[alternative]
    p_value, z = t_null((observed - centre - towards / 2) / sd, math.inf, alternative)
    return p_value, NullDistribution(centre + sd * z.x, z.height / sd, z.tail / sd, observed, False)


def critical_rank(ranked: RankStatistic, share: float) -> int:
    """How far in from either end of the sorted pairs an interval's limit lies; 0 if none can.

    It is found as if there were no ties, which can only widen the interval.
    """
    if ranked.exact:
        counts = subset_sum_counts(np.arange(1, ranked.count + 1), ranked.first_size)
        chances = np.cumsum(counts[np.argmax(counts > 0) :]) / counts.sum()
        return int(np.searchsorted(chances, share * (1 - 1e-12)))
    centre, sd = ranked.null_moments(ties=0)
    return max(0, math.floor(centre + 0.5 + scipy.special.ndtri(share) * sd))


def median_of_sums(
    first: Floats, second: Floats | None, critical: int, alternative: Alternative
) -> tuple[float, Interval | None]:
    """Hodges and Lehmann's estimate and interval, over all pairs of sorted values.

    With no `second`, the pairs are those within `first`, each value with itself included.
    """
    from dscore.stats.hypothesis.pairwise_sums import smallest_sum

    other = first if second is None else second
    total = len(first) * (len(first) + 1) // 2 if second is None else len(first) * len(second)
    edge = min(total, max(1, critical))
    wanted = [(total + 1) // 2, total // 2 + 1, edge, total + 1 - edge]
    ranks = sorted(set(wanted))

    find = partial(smallest_sum, first, other, triangle=second is None)
    found = dict(zip(ranks, run_each(find, ranks, len(first) + len(other)), strict=True))
    lower, upper, low, high = (found[rank] for rank in wanted)
    return (lower + upper) / 2, sided(low, high, alternative) if critical else None
