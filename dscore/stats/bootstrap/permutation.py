"""Permutation tests on arrays of finite values. Importing this loads Numba.

When the data can be rearranged in few enough ways, all of them are tried and p is exact. A
two-sided p counts the arrangements whose statistic is at least as far from zero.

SciPy's `permutation_test` builds each arrangement in memory, and is too slow to click through.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from dscore.core.arrays import Floats, Integers
from dscore.core.errors import InputError
from dscore.core.options import Alternative, check_choice, check_resamples, check_seed
from dscore.stats.bootstrap import permutation_kernels, subset_sums
from dscore.stats.bootstrap.chunks import run_resamples
from dscore.stats.groups import EPSILON, varies
from dscore.stats.welch import welch_f

MOST_ENUMERATED = 200_000  # covers 10 against 10, 17 pairs, and a correlation of 8 rows


@dataclass(frozen=True)
class Permutations:
    statistic: float
    p_value: float
    exact: bool
    p_error: float  # the Monte Carlo standard error of p; 0 when exact
    replicates: Floats = field(repr=False)  # finite, but huge where every group is constant


def permute_two_groups(
    first: Floats, second: Floats, *, alternative: Alternative, resamples: int, seed: int
) -> Permutations:
    """Welch's t for the first mean minus the second."""
    return _permute_welch([first, second], alternative, resamples, seed, signed=True)


def permute_groups(groups: Sequence[Floats], *, resamples: int, seed: int) -> Permutations:
    """Welch's F for two or more groups."""
    return _permute_welch(groups, "greater", resamples, seed, signed=False)


def permute_signs(
    differences: Floats, *, magnitude: float, alternative: Alternative, resamples: int, seed: int
) -> Permutations:
    """The mean difference under sign flips, which orders them just as the paired t does.

    `magnitude` is the largest size of what was subtracted: it sets what is rounding noise.
    """
    _check(alternative, resamples, seed)
    nonzero = differences[np.abs(differences) > 4 * EPSILON * magnitude]
    if not len(nonzero):
        raise InputError("There is no variation: every difference is zero.")
    total = float(nonzero.sum())
    exact = len(nonzero) <= math.log2(max(resamples, MOST_ENUMERATED))
    if exact:
        flipped = np.zeros(1)
        for difference in nonzero:
            flipped = np.concatenate([flipped, flipped + difference])
    else:
        shared = (subset_sums.padded(nonzero), len(nonzero), -1, seed)
        flipped = run_resamples(_subset_sums, shared, resamples, len(nonzero) // 8)[:, 0]
    sums, pairs = total - 2 * flipped, len(differences)
    tolerance = 8 * EPSILON * (magnitude * math.sqrt(len(nonzero)) + np.abs(nonzero).sum())
    p_value, p_error = _p_value(total, sums, tolerance, alternative, exact)
    return Permutations(total / pairs, p_value, exact, p_error, sums / pairs)


def permute_correlation(
    x: Floats, y: Floats, *, alternative: Alternative, resamples: int, seed: int
) -> Permutations:
    """Pearson's r when y is shuffled. Pass ranks for Spearman's."""
    _check(alternative, resamples, seed)
    if len(x) < 3 or not varies(x) or not varies(y):
        raise InputError("A correlation needs at least 3 rows, and variation in both columns.")
    (x, x_tolerance), (y, y_tolerance) = _standardised(x), _standardised(y)
    count = _arrangement_count([1] * min(len(x), 20), resamples)
    if count:
        products = permutation_kernels.enumerated_products(x, y, count)
    else:
        products = run_resamples(_shuffled_products, (x, y, seed), resamples, len(x))
    observed, replicates = float(np.clip((x * y).mean(), -1, 1)), products / len(x)
    tolerance = x_tolerance + y_tolerance + EPSILON * len(x) * abs(observed)
    p_value, p_error = _p_value(observed, replicates, tolerance, alternative, bool(count))
    return Permutations(observed, p_value, bool(count), p_error, replicates)


def _permute_welch(
    groups: Sequence[Floats], alternative: Alternative, resamples: int, seed: int, *, signed: bool
) -> Permutations:
    _check(alternative, resamples, seed)
    if len(groups) < 2 or min(map(len, groups)) < 2:
        raise InputError("This needs at least two groups, with at least 2 values in each.")
    if not any(map(varies, groups)):
        raise InputError("There is no variation within the groups, so they cannot be compared.")
    # The largest group goes last, where it takes whatever the others leave.
    ordered = sorted(groups, key=len)
    sizes = np.array([len(group) for group in ordered])
    values, tolerance = _standardised(np.concatenate(ordered))
    count = _arrangement_count(sizes.tolist(), resamples)
    enumerated = _welch(permutation_kernels.enumerated_moments(values, sizes, count or 1), sizes)
    if count:
        roots = enumerated
    elif len(groups) == 2:
        roots = _welch(_split_moments(values, sizes, resamples, seed), sizes)
    else:
        cost = len(values) + 50 * len(sizes)
        roots = run_resamples(_shuffled_welch, (values, sizes, seed), resamples, cost)
    roots = np.append(enumerated[0], roots)
    if len(groups[0]) > len(groups[1]):
        roots = -roots
    # Compare on the scale of a correlation, t / sqrt(t^2 + n). It keeps the order, and rounding
    # error stays small there even where a variance near zero makes t huge.
    bounded = (roots if signed else np.abs(roots)) / np.sqrt(roots**2 + len(values))
    tolerance += EPSILON * len(values) * abs(bounded[0])
    p_value, p_error = _p_value(bounded[0], bounded[1:], tolerance, alternative, bool(count))
    statistics = roots if signed else roots**2
    return Permutations(float(statistics[0]), p_value, bool(count), p_error, statistics[1:])


def _welch(moments: Floats, sizes: Integers) -> Floats:
    """The square root of Welch's F, signed so that for two groups it is Welch's t."""
    means = moments[:, 0]
    f, _ = welch_f(means, np.maximum(moments[:, 1], EPSILON**2), sizes)
    return np.asarray(np.copysign(np.sqrt(f), means[:, 0] - means[:, 1]))


def _split_moments(values: Floats, sizes: Integers, resamples: int, seed: int) -> Floats:
    """Both groups' means and variances in random splits, from the sums of the smaller group."""
    shared = (subset_sums.padded(values), len(values), int(sizes[0]), seed)
    smaller = run_resamples(_subset_sums, shared, resamples, len(values) // 4)
    sums = np.stack([smaller, [values.sum(), (values**2).sum()] - smaller], axis=2)
    means = sums[:, 0] / sizes
    return np.stack([means, (sums[:, 1] - sums[:, 0] * means) / (sizes - 1)], axis=1)


def _subset_sums(shared: tuple[Floats, int, int, int], chunk: range) -> Floats:
    return subset_sums.subset_sums(*shared, chunk.start, chunk.stop)


def _shuffled_welch(shared: tuple[Floats, Integers, int], chunk: range) -> Floats:
    return _welch(permutation_kernels.shuffled_moments(*shared, chunk.start, chunk.stop), shared[1])


def _shuffled_products(shared: tuple[Floats, Floats, int], chunk: range) -> Floats:
    return permutation_kernels.shuffled_products(*shared, chunk.start, chunk.stop)


def _standardised(values: Floats) -> tuple[Floats, float]:
    """Values with mean 0 and variance 1, and how far rounding can move a mean of them."""
    centred = values - values.mean()
    centred -= centred.mean()
    spread = math.sqrt((centred**2).mean())
    stored = float(np.abs(values).max()) / (spread * math.sqrt(len(values)))
    return centred / spread, EPSILON * (32 + 4 * stored)


def _arrangement_count(sizes: Sequence[int], resamples: int) -> int:
    """The number of ways to fill groups of these ascending sizes, or 0 if too many to try."""
    count, rows = 1, sizes[-1]
    for size in sizes[:-1]:
        for taken in range(1, size + 1):
            rows += 1
            count = count * rows // taken
            if count > max(resamples, MOST_ENUMERATED):
                return 0
    return count


def _p_value(
    observed: float, replicates: Floats, tolerance: float, alternative: Alternative, exact: bool
) -> tuple[float, float]:
    """The p-value and its error. A replicate within `tolerance` of `observed` ties with it."""
    if alternative == "two_sided":
        observed, replicates = abs(observed), np.abs(replicates)
    elif alternative == "less":
        observed, replicates = -observed, -replicates
    extreme = int(np.count_nonzero(replicates >= observed - tolerance))
    if exact:
        return extreme / len(replicates), 0.0
    # The data's own arrangement counts as one more, so p is never 0.
    p_value = (extreme + 1) / (len(replicates) + 1)
    return p_value, math.sqrt(p_value * (1 - p_value) / len(replicates))


def _check(alternative: Alternative, resamples: int, seed: int) -> None:
    check_choice("alternative", alternative, Alternative)
    check_resamples(resamples)
    check_seed(seed)
