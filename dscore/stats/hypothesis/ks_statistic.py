"""The largest gap between two samples' CDFs, and the chance of one as large."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy

from dscore.core.arrays import Floats, Integers
from dscore.core.options import Alternative
from dscore.core.pool import run_chunks
from dscore.core.randomness import random_state
from dscore.stats.hypothesis.null_distributions import NullDistribution, curve, resampled_null
from dscore.stats.hypothesis.random_tables import random_tables
from dscore.stats.summaries import CdfDistance, ecdf

KS_RESAMPLES = 1_999

_MOST_EXACT_CELLS = 500_000
_FEW_VALUES = 200
_SHUFFLES_PER_CHUNK = 2_000


@dataclass(frozen=True)
class KsStatistic:
    counts: Floats  # as `running_counts` gives them
    place: int  # in `counts`
    size: float  # D


@dataclass(frozen=True)
class KsPValue:
    p_value: float
    null: NullDistribution | None
    exact: bool = False
    resamples: int | None = None
    conservative: bool = False


def ks_statistic(first: Floats, second: Floats, alternative: Alternative) -> KsStatistic:
    """Between two sorted samples. "greater" looks only where the first holds larger values."""
    from dscore.stats.hypothesis.sorted_merge import running_counts

    counts, m, n = running_counts(first, second, 0.0, 0.0), len(first), len(second)
    differences = _oriented(counts[0, 1:] * n - counts[1, 1:] * m, alternative)
    place = int(differences.argmax())
    return KsStatistic(counts, place + 1, abs(float(differences[place])) / (m * n))


def draw_gap(first: Floats, second: Floats, gap: KsStatistic) -> CdfDistance:
    i, j = map(int, gap.counts[:, gap.place])
    at = float(max([*first[:i][-1:], *second[:j][-1:]]))
    return CdfDistance(ecdf(first), ecdf(second), at, (i / len(first), j / len(second)))


def ks_p_value(
    gap: KsStatistic, alternative: Alternative, resamples: int, seed: int, *, drawn: bool
) -> KsPValue:
    """The chance of this gap or a larger one, if the values were shuffled between the samples."""
    (m, n), d = map(int, gap.counts[:, -1]), gap.size
    if m * n <= _MOST_EXACT_CELLS:
        return _exact_p_value(m, n, gap, alternative, drawn)
    size = m * n / (m + n)
    limit = float(limit_tail(size, alternative)(np.array(d)))
    null = limit_null(size, d, alternative) if drawn else None
    # Ties can only lower the p-value, so a small one needs no more work.
    if limit < 2 / resamples:
        return KsPValue(limit, null)
    runs = np.diff(gap.counts[0] + gap.counts[1])
    if len(runs) >= _FEW_VALUES:
        return KsPValue(limit, null, conservative=bool(runs.max() > 0.1 * (m + n)))
    step = _SHUFFLES_PER_CHUNK
    chunks = [range(start, min(resamples, start + step)) for start in range(0, resamples, step)]
    shared = runs.astype(np.int64), m, alternative, seed
    gaps = np.concatenate(list(run_chunks(_shuffled_gaps, shared, chunks)))
    p_value = (1 + np.count_nonzero(gaps >= round(d * m * n))) / (1 + resamples)
    return KsPValue(float(p_value), resampled_null(gaps / (m * n), d, "greater"), False, resamples)


def limit_tail(size: float, alternative: Alternative) -> Callable[[Floats], Floats]:
    if alternative == "two_sided":
        return lambda d: scipy.special.kolmogorov(math.sqrt(size) * d)
    return lambda d: np.exp(-2 * size * d**2)


def limit_null(size: float, d: float, alternative: Alternative) -> NullDistribution:
    tail = limit_tail(size, alternative)
    return curve(lambda x: 1 - tail(x), (0, min(1, 2 / math.sqrt(size))), d, (-math.inf, d))


def _oriented(differences: Floats, alternative: Alternative) -> Floats:
    """The first CDF minus the second, signed so that larger values favour `alternative`."""
    if alternative == "two_sided":
        return np.abs(differences)
    return differences if alternative == "less" else -differences


def _shuffled_gaps(shared: tuple[Integers, int, Alternative, int], chunk: range) -> Floats:
    runs, m, alternative, seed = shared
    sizes = np.array([m, runs.sum() - m])
    draws = random_tables(sizes, runs, len(chunk), random_state(seed, chunk.start))[:, 0]
    differences = draws.cumsum(axis=1) * float(runs.sum()) - runs.cumsum() * m
    return np.asarray(_oriented(differences, alternative).max(axis=1))


def _exact_p_value(
    m: int, n: int, gap: KsStatistic, alternative: Alternative, drawn: bool
) -> KsPValue:
    from dscore.stats.hypothesis.ks_exact import ks_tail_chances

    run_ends = np.zeros(m + n + 1, dtype=np.bool_)
    run_ends[gap.counts.sum(axis=0).astype(np.int64)] = True
    observed, unit = round(gap.size * m * n), math.gcd(m, n)
    widest = min(m * n, 2 * math.sqrt(m * n * (m + n)))
    width = unit * math.ceil(widest / 30 / unit)
    # Bars are laid out from the observed gap, so that none straddles it.
    starts = np.arange(observed % width - width, int(widest) + 2 * width, width)
    gaps = np.append(observed, starts) if drawn else np.array([observed])
    sizes = (n, m) if alternative == "greater" else (m, n)
    chances = np.minimum(1, ks_tail_chances(*sizes, run_ends, gaps, alternative == "two_sided"))
    if not drawn:
        return KsPValue(float(chances[0]), None, exact=True)
    heights, middles = -np.diff(chances[1:]), (starts[:-1] + (width - unit) / 2) / (m * n)
    null = NullDistribution(
        middles, heights, heights * (starts[:-1] >= observed), gap.size, bars=True
    )
    return KsPValue(float(chances[0]), null, exact=True)
